"""The word-embedding association test (WEAT) of Caliskan, Bryson and Narayanan (2017).

Do the words X lie nearer to A, against B, than the words Y do? A word's lean is

    s(w) = mean cos(w, a) − mean cos(w, b)

The effect size is (mean s(x) − mean s(y)) / the standard deviation of all those leans. The p-value
is the share of the ways to deal the same words into two lists that give at least as large a gap.
"""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.errors import InputError
from w2v_core.queries.stability import mean_row

MOST_DEALS = 20_000  # with more ways than this, so many are drawn at random
TIE = 1e-9


class Association(NamedTuple):
    leans: tuple[Floats, Floats]  # of the words X, and of the words Y
    effect_size: float
    p: float  # one-sided, as in the paper
    deals: int  # that p was counted over, the real one among them
    is_exact: bool


def association_test(directions: Floats, lists: Sequence[Sequence[int]]) -> Association:
    """`lists` holds the ids of X, Y, A and B, which are rows of the unit vectors `directions`."""
    x, y, a, b = lists
    if min(len(x), len(y)) < 2 or not len(a) or not len(b):
        raise InputError("The test needs two known words in each group, and one at each end.")
    if set(x) & set(y):
        raise InputError("A word is in both groups. Take it out of one.")
    if {*x, *y} & {*a, *b}:
        raise InputError("A word is in a group and at an end, so it would be near itself.")
    first, second = _leans(directions, lists)
    leans = np.concatenate([first, second])
    if leans.std() < TIE:
        raise InputError("Every word leans alike. Choose ends that differ.")
    is_exact = math.comb(len(leans), len(x)) <= MOST_DEALS
    if is_exact:
        deals = np.array(list(itertools.combinations(leans, len(x))))
    else:
        deals = np.tile(leans, (MOST_DEALS, 1))
        deals[1:] = np.random.default_rng(0).permuted(deals[1:], axis=1)
    # The leans' total is fixed, so the gap grows with the first list's sum.
    p = np.mean(deals[:, : len(x)].sum(axis=1) >= first.sum() - TIE)
    size = effect_size(directions, lists)
    return Association((first, second), size, float(p), len(deals), is_exact)


def effect_size(directions: Floats, lists: Sequence[Sequence[int]]) -> float:
    """Words whose rows are NaN are left out. If that empties a list, the result is NaN."""
    first, second = (leans[np.isfinite(leans)] for leans in _leans(directions, lists))
    if not len(first) or not len(second):
        return math.nan
    return float((first.mean() - second.mean()) / np.concatenate([first, second]).std(ddof=1))


def _leans(directions: Floats, lists: Sequence[Sequence[int]]) -> tuple[Floats, Floats]:
    x, y, a, b = lists
    towards = mean_row(directions, a).astype(np.float64) - mean_row(directions, b)
    return directions[list(x)] @ towards, directions[list(y)] @ towards
