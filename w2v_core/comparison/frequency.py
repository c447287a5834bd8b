"""Is a word used more on one side? That is another question than whether it is used differently.

The score is the root of Dunning's log-likelihood, judged by the same deals. Taken at face value it
would mark every word that one document happens to dwell on.
"""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.comparison.dealing import LEVEL, Units, judge
from w2v_core.comparison.space import Space
from w2v_core.grouping import NO_GROUP

if TYPE_CHECKING:
    from scipy.sparse import csr_array

PER = 100_000  # words
ADDED_USES = 3  # so that 0 against 4 does not rank above 2 against 400


class Keyness(NamedTuple):
    word: str
    differs: bool
    side: int  # that uses it more
    uses: tuple[int, int]
    rates: tuple[float, float]  # uses in PER words
    p: float
    is_name: bool


def count_table(space: Space, units: Units) -> "csr_array":
    """Entry [word, unit] counts uses."""
    from scipy.sparse import csr_array

    owners = units.of_sentence[space.contexts.sentence_of[np.concatenate(space.by_word)]]
    entries = np.float32(owners != NO_GROUP), owners.clip(0), np.cumsum([0, *space.text.counts])
    table = csr_array(entries, (len(space.text.words), len(units.groups)))
    table.sum_duplicates()
    table.eliminate_zeros()
    return table


def on_each_side(table: "csr_array", splits: Floats) -> Ints:
    """Entry [word, split, side]."""
    second = np.rint(table @ splits).astype(int)
    return np.stack([np.rint(table.sum(axis=1)).astype(int)[:, None] - second, second], axis=-1)


def log_likelihood(counts: Ints, totals: Ints) -> Floats:
    """G², over the last axis.

    >>> log_likelihood(np.array([[10, 0], [5, 5]]), np.array([100, 100])).round(2).tolist()
    [13.86, 0.0]
    """
    expected = counts.sum(axis=-1, keepdims=True) * totals / totals.sum(axis=-1, keepdims=True)
    return 2 * (counts * np.log(counts.clip(1) / expected.clip(1e-9))).sum(axis=-1).clip(0)


def used_more(
    space: Space, units: Units, splits: Floats, ids: Ints, uses: Ints
) -> list[list[Keyness]]:
    """For the real split and the control. Those beyond chance come first, most lopsided first."""
    second = units.lengths @ splits
    totals = np.column_stack([units.lengths.sum() - second, second])
    scores = np.sqrt(log_likelihood(uses, totals))
    judged = judge(scores / np.sqrt((scores**2).mean(axis=1, keepdims=True)).clip(1e-9))
    found = []
    for split in range(2):
        rates, p = PER * uses[:, split] / totals[split], judged.p[:, split]
        ratios = np.ptp(np.log(rates + PER * ADDED_USES / totals[split].min()), axis=1)
        order = judged.order(split, ratios)
        columns = ids, p, rates.argmax(axis=1), uses[:, split], rates, space.is_name[ids]
        found.append(
            [
                Keyness(space.text.words[i], p <= LEVEL, side, tuple(n), tuple(rate), p, is_name)
                for i, p, side, n, rate, is_name in zip(
                    *(column[order].tolist() for column in columns), strict=True
                )
            ]
        )
    return found
