from itertools import combinations

import numpy as np
import pytest
from sklearn.metrics.pairwise import cosine_similarity

from w2v_core.cosines import group_cosines, nearest, purity


@pytest.mark.parametrize("seed", range(5))
def test_group_cosines_equal_the_mean_over_every_pair(seed):
    random = np.random.default_rng(seed)
    rows, labels = random.normal(size=(30, 6)) + 0.5, random.integers(-1, 4, 30)
    cosine = cosine_similarity(rows)
    pairs = list(combinations(np.flatnonzero(labels >= 0), 2))
    same = np.mean([cosine[a, b] for a, b in pairs if labels[a] == labels[b]])
    different = np.mean([cosine[a, b] for a, b in pairs if labels[a] != labels[b]])
    assert group_cosines(rows, labels) == pytest.approx((same, different))


@pytest.mark.parametrize("labels", [[0, 0, 0], [0, 1, 2], [-1, -1, -1]])
def test_there_are_no_group_cosines_without_both_kinds_of_pair(labels):
    assert group_cosines(np.eye(3), np.array(labels)) is None


def test_neighbours_and_purity_on_a_circle():
    angles = np.radians([0, 10, 25, 90])
    rows = np.column_stack([np.cos(angles), np.sin(angles)]) * [[1], [9], [2], [5]]
    assert nearest(rows, 2).tolist() == [[1, 2], [0, 2], [1, 0], [2, 1]]
    assert purity(rows, np.array([0, 0, 1, 1]), count=1) == 0.75
