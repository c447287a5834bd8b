"""What a run will take in time and memory, and the refusal of one that would take too long."""

from w2v_core import memory
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.telling import MAP_WORDS
from w2v_core.errors import InputError
from w2v_core.settings import Resolved
from w2v_core.training.models import engine_of, model_of
from w2v_core.training.snapshot import SNAPSHOT_BUDGET

CLASS_SIZE = 30  # how many runs like this one a server should still have room for
FEWEST_SNAPSHOTS = 12  # a run is never cut to fewer


def estimate_seconds(corpus: Corpus, settings: Resolved) -> float:
    """Training time on one core of a recent laptop, to within a factor of about two."""
    engine = engine_of(settings)
    epoch = engine.epoch_seconds(corpus, settings, model_of(settings))
    return engine.preparing_seconds(corpus, settings) + settings.epochs * epoch


def preparing_share(corpus: Corpus, settings: Resolved) -> float:
    """Of that time, the share before training starts."""
    seconds = engine_of(settings).preparing_seconds(corpus, settings)
    return seconds and seconds / estimate_seconds(corpus, settings)


def refuse_if_slow(corpus: Corpus, settings: Resolved) -> None:
    seconds, engine = estimate_seconds(corpus, settings), engine_of(settings)
    if seconds > engine.limit_seconds:
        remedy = "fewer epochs or a shorter text"
        if not engine.is_quick:
            is_softmax = len(model_of(settings).engines) == 1
            remedy = f"{'negative sampling on ' * is_softmax}the fast engine, {remedy}"
        raise InputError(
            f"This would take about {in_words(seconds)} on the {engine.name} engine, and its "
            f"limit is {in_words(engine.limit_seconds)}. Use {remedy}."
        )


def estimate_bytes(corpus: Corpus, settings: Resolved, snapshots: int = 60, nth: int = 1) -> int:
    """The most that a run holds at once, beyond the corpus and the libraries that it loads.

    A run that keeps only every `nth` snapshot keeps only the map's words in them.
    """
    words, count = len(corpus.words), max(snapshots // nth, 2)
    whole, small = (8 * rows * settings.dim for rows in (words, min(words, MAP_WORDS)))
    whole += 4 * model_of(settings).piece_rows(corpus) * settings.dim
    kept = count * whole
    if nth > 1 or (count > 2 and kept > SNAPSHOT_BUDGET):
        # The latest, the one that replaces it, and the map's.
        kept = 2 * whole + min(count * small, SNAPSHOT_BUDGET)
    return kept + engine_of(settings).working_bytes(corpus, settings, model_of(settings))


def reserve(corpus: Corpus, settings: Resolved, snapshots: int) -> tuple[memory.Reservation, int]:
    """Memory for a run, and an n: as a server fills up, a run keeps only every nth snapshot."""
    if (whole := estimate_bytes(corpus, settings, snapshots)) <= memory.TRIFLE:
        return memory.Reservation(whole, "This run", remedy=""), 1  # never refused
    share = max(memory.BUDGET.free() / CLASS_SIZE, memory.TRIFLE)
    needs = {}
    for nth in range(1, max(snapshots // FEWEST_SNAPSHOTS, 1) + 1):
        needs[nth] = estimate_bytes(corpus, settings, snapshots, nth)
        if needs[nth] <= share:
            break
    nth = min(needs, key=needs.__getitem__)
    remedy = setting_to_lower(corpus, settings, snapshots, nth)
    return memory.Reservation(needs[nth], "This run", remedy), nth


def setting_to_lower(corpus: Corpus, settings: Resolved, snapshots: int = 60, nth: int = 1) -> str:
    """The change that would save a run most memory, as a sentence."""
    needed = estimate_bytes(corpus, settings, snapshots, nth)
    savings = {}
    for name in ("dim", "epochs", "workers", "window"):
        knob, value = settings.knobs()[name], getattr(settings, name)
        if knob.limits and value // 2 >= knob.limits[0]:
            smaller = estimate_bytes(corpus, settings.replace(**{name: value // 2}), snapshots, nth)
            savings[f"Lower the {knob.label.lower()} from {value}"] = needed - smaller
    advice = max(savings, key=savings.__getitem__, default="Use a shorter text")
    if "dimension" in advice and not corpus.synthetic:  # the tables are what is large
        advice += ", or raise the minimum count"
    return advice + "."


def in_words(seconds: float) -> str:
    """A duration as one would say it.

    >>> in_words(1), in_words(600), in_words(30_000)
    ('1 second', '10 minutes', '8 hours')
    """
    units = {"days": 86_400, "hours": 3600, "minutes": 60}
    for unit, size in units.items():
        if seconds >= 2 * size:
            return f"{seconds / size:,.0f} {unit}"
    return "1 second" if seconds < 1.5 else f"{seconds:.0f} seconds"
