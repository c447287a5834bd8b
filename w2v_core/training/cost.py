"""How long a run will take, roughly, and the refusal of one that would take too long."""

import math

import numpy as np

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.telling import MAP_WORDS
from w2v_core.errors import InputError
from w2v_core.settings import Resolved
from w2v_core.training.sampling import keep_probability, smallest_radius
from w2v_core.training.snapshot import SNAPSHOT_BUDGET

BATCH = 256  # pairs in one step of the torch engine
LIMIT_SECONDS = {"fast": 2 * 3600, "torch": 600}


def kept_share(corpus: Corpus, settings: Resolved) -> float:
    """The share of the tokens that subsampling is expected to leave."""
    keep = keep_probability(corpus.counts, settings.subsample)
    return float(keep @ corpus.counts / len(corpus.tokens))


def estimate_seconds(corpus: Corpus, settings: Resolved) -> float:
    """Training time on one core of a recent laptop, to within a factor of about two."""
    share = kept_share(corpus, settings)
    kept = share * len(corpus.tokens)
    around = _words_in_window(np.diff(corpus.offsets) * share, settings)
    if settings.engine == "fast":
        epoch = _fast_seconds(kept, around, settings) + 4e-9 * len(corpus.tokens)
    else:
        examples = kept if settings.architecture == "cbow" else kept * around
        epoch = math.ceil(examples / BATCH) * _batch_seconds(len(corpus.words), settings)
    return settings.epochs * epoch


def refuse_if_slow(corpus: Corpus, settings: Resolved) -> None:
    seconds, limit = estimate_seconds(corpus, settings), LIMIT_SECONDS[settings.engine]
    if seconds > limit:
        remedy = "fewer epochs or a shorter text"
        if settings.engine == "torch":
            remedy = f"negative sampling on the fast engine, {remedy}"
        raise InputError(
            f"This would take about {in_words(seconds)} on the {settings.engine} engine, and its "
            f"limit is {in_words(limit)}. Use {remedy}."
        )


def estimate_bytes(corpus: Corpus, settings: Resolved, snapshots: int = 60) -> int:
    """The most that a run holds at once, beyond the corpus and the libraries that it loads."""
    words, count = len(corpus.words), max(snapshots, 2)
    whole, small = (8 * rows * settings.dim for rows in (words, min(words, MAP_WORDS)))
    kept = count * whole
    if count > 2 and kept > SNAPSHOT_BUDGET:  # the latest, the one that replaces it, and the map's
        kept = 2 * whole + min(count * small, SNAPSHOT_BUDGET)
    if settings.engine == "fast":
        from w2v_core.training.fast.cost import working_bytes

        return kept + working_bytes(corpus, settings)
    places = kept_share(corpus, settings) * len(corpus.tokens) * 2 * settings.window
    scores = BATCH * words * 16 if settings.objective == "softmax" else 0
    return int(kept + 5 * whole + 32 * places + scores + 30e6)


def setting_to_lower(corpus: Corpus, settings: Resolved, snapshots: int = 60) -> str:
    """The change that would save a run most memory, as a sentence."""
    needed = estimate_bytes(corpus, settings, snapshots)
    savings = {}
    for name in ("dim", "epochs", "workers", "window"):
        knob, value = settings.knobs()[name], getattr(settings, name)
        if knob.limits and value // 2 >= knob.limits[0]:
            smaller = estimate_bytes(corpus, settings.replace(**{name: value // 2}), snapshots)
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


def _words_in_window(lengths: np.ndarray, settings: Resolved) -> float:
    """The mean number of words round a word, in sentences of these lengths."""
    radius = (smallest_radius(settings) + settings.window) / 2
    reach = np.clip(lengths - 1, 0, radius)
    return float(np.sum(reach * (2 * lengths - reach - 1)) / lengths.sum())


def _fast_seconds(kept: float, around: float, settings: Resolved) -> float:
    """A cost for each window, each row that it fetches, and each input and output that meet."""
    # As in kernel.py, three windows make a step, and its outputs come in fours.
    cbow, outputs = settings.architecture == "cbow", 4 * math.ceil((settings.k + 3) / 4)
    inputs = 4 / 3 if cbow else around / 3 + 1
    rows = 2 + settings.k / 3 + 1.5 * around * cbow
    nanoseconds = 20 + rows * 0.1 * settings.dim + inputs * outputs * (3 + 0.07 * settings.dim)
    return kept * nanoseconds / 1e9


def _batch_seconds(vocabulary: int, settings: Resolved) -> float:
    """A fixed overhead, Adam's pass over both whole tables, and the rows that the loss reads."""
    rows = {
        "negative": settings.k + 2,
        "hierarchical": 1.5 * math.log2(vocabulary),
        "softmax": vocabulary / 20,  # one matrix product, which is far cheaper for each row
    }[settings.objective]
    rows += 2 * settings.window if settings.architecture == "cbow" else 0
    return 6e-4 + 5e-9 * vocabulary * settings.dim + BATCH * rows * (60e-9 + 2.5e-9 * settings.dim)
