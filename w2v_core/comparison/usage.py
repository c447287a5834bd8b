"""Is a word used differently? How far apart are its mean contexts on the two sides?

    score = ‖mean on one side − mean on the other‖² ÷ what the documents' own scatter would give

The divisor is worked out for each side from the uses that it has, as in Welch's t-test. So a word
that is only rarer on one side, or a side that is only smaller, scores about 1 like any other.
"""

from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.comparison.contexts import runs, sums, thinned
from w2v_core.comparison.dealing import DEALS, LEVEL, REAL, Units, judge
from w2v_core.comparison.space import Space
from w2v_core.grouping import NO_GROUP
from w2v_core.steps import Progress, Steps

FEWEST_UNITS = 5  # use a word on each side, if it is to be tested
MOST_USES = 200  # of one word on one side; more would hardly move its mean
TURN = 10_000  # uses, between two reports of progress
SIDE_SAMPLE = 10_000  # uses, for what all contexts on a side have in common


class Difference(NamedTuple):
    word: str
    differs: bool  # beyond chance, after allowing for the number of words tested
    size: float  # the distance between its mean contexts, less what scatter alone adds
    p: float  # allowing for the number of words tested
    p_alone: float  # for a word that was chosen beforehand
    uses: tuple[int, int]
    is_name: bool


def used_differently(
    space: Space, units: Units, splits: Floats, ids: Ints, uses: Ints
) -> Steps[list[list[Difference]]]:
    """For the real split and the control, the words that can be tested, most different first.

    `uses` is the table of these words' counts on the two sides of both splits.
    """
    unit_of = units.of_sentence[space.contexts.sentence_of]
    side_of = np.append(units.groups, NO_GROUP)[unit_of].astype(np.int8)
    samples = [
        [thinned(places[side_of[places] == side], MOST_USES) for side in (0, 1)]
        for places in (space.by_word[word] for word in ids)
    ]
    sizes = np.array([len(first) + len(second) for first, second in samples], int)
    drift = _drift(space, samples)
    squares, expected = np.full((2, len(ids), DEALS + 2), np.nan, np.float32)
    for start, count in zip(*runs(np.cumsum(sizes) // TURN), strict=True):
        yield Progress(start / len(ids), "Dealing the documents at random")
        places = np.concatenate([part for both in samples[start : start + count] for part in both])
        rows = space.contexts.at(places)
        words = space.text.tokens[places].astype(np.int64)
        firsts, repeats = runs(words * len(splits) + unit_of[places])
        weights = np.sqrt(repeats, dtype=np.float32)  # nine uses in one document count as three
        means, owners = sums(rows, firsts) / weights[:, None] ** 2, unit_of[places[firsts]]
        for n, (first, held) in enumerate(zip(*runs(words[firsts]), strict=True), int(start)):
            its = slice(first, first + held)
            dealt = splits[owners[its]]
            own = without_drift(means[its], weights[its], dealt[:, REAL], drift)
            squares[n], expected[n] = gaps(own, weights[its], dealt)

    judged = judge(np.cbrt(squares / expected))  # the cube root of a χ² is nearly normal
    found = []
    for split in range(2):
        size, p = np.sqrt((squares - expected)[:, split].clip(0)), judged.p[:, split]
        columns = ids, size, p, judged.p_alone[:, split], uses[:, split], space.is_name[ids]
        order = judged.order(split, size)
        found.append(
            [
                Difference(space.text.words[i], p <= LEVEL, size, p, p_alone, tuple(n), is_name)
                for i, size, p, p_alone, n, is_name in zip(
                    *(column[order].tolist() for column in columns), strict=True
                )
            ]
        )
    return found


def gaps(means: Floats, weights: Floats, splits: Floats) -> tuple[Floats, Floats]:
    """For each split, the squared distance between its sides, and what scatter alone would give.

    `means` has one word's mean context in each unit that uses it.
    """
    total = weights.sum()
    residuals = (means - weights @ means / total) * weights[:, None]  # these add up to zero
    scatter = np.vecdot(residuals, residuals)
    count, second, its_scatter = np.stack([np.ones_like(weights), weights, scatter]) @ splits
    second[np.minimum(count, len(weights) - count) < FEWEST_UNITS] = np.nan
    first, moved = total - second, splits.T @ residuals
    squares = np.vecdot(moved, moved) * (1 / first + 1 / second) ** 2
    expected = (scatter.sum() - its_scatter) / first**2 + its_scatter / second**2
    return squares, expected.clip(1e-9)


def _drift(space: Space, samples: list[list[Ints]]) -> Floats:
    """How the contexts of all words differ, from the first side to the second."""
    means = np.zeros((2, space.landmarks.dim), np.float32)
    for side in (0, 1) if samples else ():
        shared = [thinned(both[side], min(map(len, both))) for both in samples]
        if len(places := thinned(np.concatenate(shared), SIDE_SAMPLE)):
            means[side] = space.contexts.at(places).mean(axis=0)
    return means[1] - means[0]


def without_drift(means: Floats, weights: Floats, second: Floats, drift: Floats) -> Floats:
    """Every word's contexts are older in an older text, which says nothing of this word.

    No more is taken away than the word has drifted, or a fixed formula would seem to have moved.
    """
    along, on_second = means @ drift * weights, weights @ second
    if not (drift.any() and second.any()) or second.all():
        return means
    moved = along @ second / on_second - along @ (1 - second) / (weights.sum() - on_second)
    return means - np.outer(second, np.clip(moved / (drift @ drift), 0, 1) * drift)
