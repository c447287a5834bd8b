"""How far can a map be trusted? Train on each half of the text, and compare the neighbours.

Two seeds on the same text would not do: both learn the same accidents, even from shuffled words.
Only what is true of the text as a whole can turn up in two halves that share no sentence.
Halves that share a head start would agree anyway, so moves.py judges those.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus import sizes
from w2v_core.cosines import neighbour_places
from w2v_core.measures.clusters import directions
from w2v_core.measures.moves import MoveVerdict, judge_moves
from w2v_core.measures.retraining import checkable, halves, retrain, sample, with_room_to_retrain
from w2v_core.settings import MODEL, Settings
from w2v_core.start_file import RANDOM
from w2v_core.steps import Progress, Steps, as_part
from w2v_core.training.models import resolve
from w2v_core.training.run import Run

NEIGHBOURS = 10
FEWEST_WORDS = 40  # of the map's, for there to be a verdict at all
HOLDS = 0.38  # see `compare`; about one word in twenty gets below this by luck

GOOD, ROUGH = 4.0, 2.0  # times chance
GOOD_SHARE, GOOD_WORDS = 0.4, 60  # a good map also has this share, and this many, that hold

# As multiples of the automatic value. Subsampling skips more words as it gets smaller.
HARMLESS = {
    "dim": (0.26, np.inf),
    "epochs": (0.34, 4),
    "learning_rate": (0.26, 4),
    "subsample": (0.2, np.inf),
    "window": (0.26, np.inf),
}
HARMFUL_MIN_COUNT = 2.5


@dataclass(frozen=True, eq=False)
class Verdict:
    shared: float  # of a map word's ten nearest neighbours, how many both halves give, on average
    chance: float  # how many two random lists would share; 0 if there were too few words to try
    held: Ints  # the ids of the map's words whose neighbours hold
    faded: Ints  # the ids of the others
    thinned: str = ""  # how the user's settings left too few words to try, if they did

    @property
    def times_chance(self) -> float:
        return self.shared / self.chance if self.chance else 0.0

    @property
    def held_share(self) -> float:
        return len(self.held) / (len(self.held) + len(self.faded))

    @property
    def grade(self) -> Literal["good", "rough", "poor"]:
        enough_hold = self.held_share >= GOOD_SHARE and len(self.held) >= GOOD_WORDS
        if self.times_chance >= GOOD and enough_hold:
            return "good"
        return "rough" if self.times_chance >= ROUGH else "poor"

    @property
    def sentence(self) -> str:
        if self.thinned:
            return f"Do not trust this map: it has too few words to check. Your {self.thinned}."
        if not self.chance:
            return (
                "Do not trust this map: the text is too short or too repetitive. "
                "Too few words recur in different sentences to check it."
            )
        agree = "separate halves of the text agree on neighbours"
        often = f"{self.times_chance:.1f} times as often as chance"
        return {
            "good": f"You can trust this map, apart from its faded words: {agree} {often}.",
            "rough": f"Treat this map as a rough sketch: {agree} {often}, "
            f"and {1 - self.held_share:.0%} of its words are faded as unreliable.",
            "poor": f"Do not trust this map: {agree} little or no more often than chance.",
        }[self.grade]


def judge(run: Run) -> Steps[Verdict | MoveVerdict]:
    """The verdict on a run's text and settings. The run itself need not have finished."""
    if run.settings.start != RANDOM:
        return (yield from with_room_to_retrain(run, judge_moves(run)))
    return (yield from with_room_to_retrain(run, _judge_halves(run)))


def _judge_halves(run: Run) -> Steps[Verdict]:
    words = run.corpus.map_words
    text = sample(run.corpus)
    yield Progress(0.0, "Splitting the text")
    parts = halves(text)
    ids = checkable(words, parts)
    on_map = np.isin(ids, words)
    if on_map.sum() < FEWEST_WORDS:
        return Verdict(0.0, 0.0, held=words[:0], faded=words, thinned=high_min_count(run))
    places = []
    for n, part in enumerate(parts):
        half = yield from as_part(retrain(run, part, n + 1), n / 2, (n + 1) / 2)
        places.append(neighbour_places(directions(half.latest, ids))[on_map])
    shared, elsewhere = compare(*places)
    held = ids[on_map][elsewhere < HOLDS]
    chance = NEIGHBOURS**2 / (len(ids) - 1)
    return Verdict(float(shared.mean()), chance, held, faded=np.setdiff1d(words, held))


def suspects(run: Run) -> list[str]:
    """The user's settings that are far enough from the automatic ones to spoil a map."""
    used = run.settings
    usual = resolve(Settings(**used.values(MODEL)), run.corpus)
    found = []
    if used.k == 0 and run.model.draws_negatives:
        found.append("k is 0, so nothing pushes words apart")
    if used.mistake != "none":
        found.append("a deliberate mistake is switched on")
    if run.engine.uses_adam and run.chosen.epochs is None:
        found.append(f"the {used.engine} engine is slow, so it gets few epochs")
    for name, (low, high) in HARMLESS.items():
        value, automatic = getattr(used, name), getattr(usual, name)
        if value and automatic and not low < value / automatic < high:
            shown = [np.format_float_positional(number, trim="-") for number in (value, automatic)]
            label = Settings.knobs()[name].label.lower()
            found.append(f"{label} is {shown[0]}, where automatic is {shown[1]}")
    return [*found, reason] if (reason := high_min_count(run)) else found


def high_min_count(run: Run) -> str:
    """The fewer words are left, the more neighbours two halves share by chance alone."""
    receipt = getattr(run.corpus, "receipt", None)
    if receipt is None:
        return ""
    automatic = sizes.min_count(receipt.read - receipt.filtered)
    if receipt.min_count < HARMFUL_MIN_COUNT * automatic:
        return ""
    counts = receipt.stream.counts
    if np.count_nonzero(counts >= automatic) < FEWEST_WORDS:  # the text is too short either way
        return ""
    return f"minimum count is {receipt.min_count:,}, where automatic is {automatic}"


def compare(first: Ints, second: Ints) -> tuple[Ints, Floats]:
    """For each word: the neighbours that two tables of places share, and how far down one table
    puts the other's neighbours, from 0 (the top) to 1. Chance gives 0.5."""
    near_first, near_second = first < NEIGHBOURS, second < NEIGHBOURS
    total = np.sum(first * near_second + second * near_first, axis=1)
    last_place = first.shape[1] - 2
    return np.sum(near_first & near_second, axis=1), total / (2 * NEIGHBOURS * last_place)
