"""After a head start: what did this text change, and is any of that more than luck?

Two halves of a text that share a start agree on neighbours whatever the text says. They even agree
on how words move, as both unlearn the same things. So each half is trained twice, once with its
words shuffled, and only the difference counts as a word's move. If the order of the words means
nothing, that difference is as likely to point one way as the opposite way.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.cosines import unit
from w2v_core.measures.retraining import checkable, halves, retrain, sample, shuffled
from w2v_core.steps import Progress, Steps, as_part
from w2v_core.training.head_start import is_borrowed, lenders
from w2v_core.training.run import Run
from w2v_core.vectors import highest

LUCK = 0.05  # a move is confirmed if its match in the other half is among this share of the best
GOOD, ROUGH = 3.0, 2.0  # times chance
GOOD_WORDS = 60  # confirmed
BEYOND_LUCK = 1e-4  # the chance of so many being confirmed by luck, were words independent
FEWEST_WORDS = 10  # of the map's, for there to be a check at all
ENOUGH_TO_FAIL = 100  # with fewer, a real text often shows nothing either


@dataclass(frozen=True, eq=False)
class MoveVerdict:
    words: Ints  # the ids of the map's words
    guessed: Ints  # of those that the start lacks
    held: Ints  # of those whose move both halves confirm
    tested: int  # how many were used often enough to try

    @property
    def chance(self) -> float:
        """How many moves would be confirmed by luck."""
        return LUCK * self.tested

    @property
    def times_chance(self) -> float:
        return len(self.held) / self.chance if self.chance else 0.0

    @property
    def grade(self) -> Literal["good", "rough", "poor"]:
        from scipy.special import bdtrc  # the upper tail of the binomial distribution

        if self.times_chance < ROUGH or bdtrc(len(self.held) - 1, self.tested, LUCK) > BEYOND_LUCK:
            return "poor"
        return "good" if self.times_chance >= GOOD and len(self.held) >= GOOD_WORDS else "rough"

    @property
    def too_short(self) -> bool:
        return self.grade == "poor" and self.tested < ENOUGH_TO_FAIL

    @property
    def faded(self) -> Ints:
        """A borrowed word has the start to stand on, unless the text has proved to be noise."""
        is_noise = self.grade == "poor" and not self.too_short
        return np.setdiff1d(self.words if is_noise else self.guessed, self.held)

    @property
    def sentence(self) -> str:
        if self.too_short:
            return (
                "Read this map as borrowed, and not as evidence about this text: "
                "too few words recur in it to check what it changed."
            )
        agree = "separate halves of it agree on how words move"
        often = f"{self.times_chance:.1f} times as often as chance"
        return {
            "good": f"This text has clearly changed the borrowed map: {agree} {often}.",
            "rough": f"Treat what this text changed as a rough sketch: {agree} {often}, "
            f"but for only {len(self.held)} words.",
            "poor": f"Do not trust this map as a picture of this text: {agree} little or no more "
            "often than chance.",
        }[self.grade]


def judge_moves(run: Run) -> Steps[MoveVerdict]:
    words = run.corpus.map_words
    guessed = words[~is_borrowed(run.corpus.words, run.settings.start)[words]]
    yield Progress(0.0, "Splitting the text")
    parts = halves(sample(run.corpus))
    ids = checkable(words, parts)
    on_map = np.isin(ids, words)
    if on_map.sum() < FEWEST_WORDS:
        return MoveVerdict(words, guessed, held=words[:0], tested=0)
    moves = []
    for n, part in enumerate(parts):
        moves.append((yield from as_part(_moves(run, part, ids, 2 * n + 1), n / 2, (n + 1) / 2)))
    cosines = moves[0] @ moves[1].T
    as_good = np.mean(cosines >= cosines.diagonal()[:, None], axis=1)
    return MoveVerdict(words, guessed, ids[on_map & (as_good <= LUCK)], int(on_map.sum()))


def _moves(run: Run, half: Corpus, ids: Ints, seed_step: int) -> Steps[Floats]:
    """The way that each word ends up from where the same words in random order leave it."""
    noise = shuffled(half, run.settings.seed + seed_step)
    real = yield from as_part(retrain(run, half, seed_step), 0, 0.5)
    control = yield from as_part(retrain(run, noise, seed_step + 1), 0.5, 1)
    moves = real.latest.rows(ids, "average") - control.latest.rows(ids, "average")
    return unit(moves - moves.mean(axis=0))


class Move(NamedTuple):
    id: int
    distance: float  # from where it started, in lengths of a typical vector
    before: Ints  # its nearest words on the map
    after: Ints


def furthest_moved(run: Run, count: int, among: Ints | None = None, near: int = 3) -> list[Move]:
    """The borrowed words of the map that moved furthest, or those of them that are in `among`.

    Words that borrowed from one word, such as "jane" and "jane's", began together and say nothing
    about each other. So only one of them is listed, and none is given as another's neighbour.
    """
    ids = run.corpus.map_words
    lent = [set(found) for found in lenders([run.corpus.words[i] for i in ids], run.settings.start)]
    borrowed = np.array([bool(found) for found in lent])
    first, last = (snapshot.rows(ids, "average") for snapshot in (run.snapshots[0], run.latest))
    first, last = first - first.mean(axis=0), last - last.mean(axis=0)
    # Not the angle: that would pick the start's commonest words, whose vectors are short.
    distances = np.linalg.norm(last - first, axis=1) / np.median(np.linalg.norm(first, axis=1))
    wanted = borrowed & np.isin(ids, ids if among is None else among)

    def neighbours(rows: Floats, place: int, allowed: np.ndarray) -> Ints:
        return ids[allowed][highest(unit(rows[allowed]) @ rows[place], near)]

    moves: list[Move] = []
    for i in np.argsort(-distances, kind="stable"):
        if wanted[i] and len(moves) < count:
            others = np.array([lent[i].isdisjoint(found) for found in lent])
            before, after = neighbours(first, i, others & borrowed), neighbours(last, i, others)
            moves.append(Move(int(ids[i]), float(distances[i]), before, after))
            wanted &= others
    return moves
