import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA

from w2v_core.maps.projection import align, pca


@pytest.mark.parametrize("shape", [(40, 8), (8, 40)])
def test_pca_matches_scikit_learn(shape):
    rows = np.random.default_rng(0).normal(size=shape) * np.linspace(3, 1, shape[1]) + 5
    reference = PCA(3).fit(rows)
    points, shares = pca(rows, 3)
    assert np.abs(points) == pytest.approx(np.abs(reference.transform(rows)))
    assert shares == pytest.approx(reference.explained_variance_ratio_)


def test_a_stack_gives_what_its_tables_give_alone():
    stack = np.random.default_rng(0).normal(size=(3, 10, 4))
    assert pca(stack)[0][2] == pytest.approx(pca(stack[2])[0])


@pytest.mark.parametrize(("words", "dim"), [(2, 16), (3, 16), (4, 16), (20, 2)])
def test_few_words_or_dimensions_keep_every_distance(words, dim):
    rows = np.random.default_rng(0).normal(size=(words, dim))
    points, shares = pca(rows, 3)
    assert points.shape == (words, 3)
    assert pdist(points) == pytest.approx(pdist(rows))
    assert shares.sum() == pytest.approx(1)


def test_identical_words_give_a_point():
    points, shares = pca(np.ones((5, 4)))
    assert not points.any() and not shares.any()


def test_align_undoes_a_mirror_a_turn_and_a_shift():
    points = np.random.default_rng(0).normal(size=(12, 2))
    moved = points @ np.array([[0.6, 0.8], [0.8, -0.6]]) + 3
    assert align(moved, points) == pytest.approx(points)
