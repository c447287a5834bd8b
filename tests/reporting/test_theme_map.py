import numpy as np
import pytest
from sklearn.manifold import TSNE

from w2v_core.cosines import unit
from w2v_core.maps.faithfulness import faithfulness
from w2v_core.maps.tsne import affinities, gradient, tsne
from w2v_core.reporting.word_clusters import every_words_cluster
from w2v_core.steps import finish
from w2v_core.vectors import Vectors

RANDOM = np.random.default_rng(0)
GROUPS = np.arange(150) % 6
ROWS = unit(RANDOM.normal(size=(6, 30))[GROUPS] + 0.8 * RANDOM.normal(size=(150, 30)))


def test_the_gradient_is_that_of_the_divergence():
    p, points = affinities(ROWS[:20]), RANDOM.normal(size=(20, 2))

    def divergence(y):
        w = 1 / (1 + np.square(y[:, None] - y).sum(axis=2))
        np.fill_diagonal(w, 0)
        return np.log(w.sum()) - (p * np.log(w + np.eye(len(y)))).sum()

    step = np.zeros_like(points)
    step[3, 1] = 1e-6
    slope = (divergence(points + step) - divergence(points - step)) / 2e-6
    assert gradient(p, points)[3, 1] == pytest.approx(slope, rel=1e-3)


def test_the_map_is_about_as_faithful_as_scikit_learns():
    theirs = TSNE(perplexity=25, max_iter=400, method="exact", random_state=0).fit_transform(ROWS)
    ours = finish(tsne(ROWS))
    assert faithfulness(ROWS, ours).kept.mean() > 0.9 * faithfulness(ROWS, theirs).kept.mean()


@pytest.mark.parametrize("rows", [np.ones((9, 4)), np.eye(7), np.repeat(np.eye(2), 5, axis=0)])
def test_words_that_are_all_alike_or_all_unlike_get_a_map(rows):
    assert np.isfinite(finish(tsne(rows))).all()


def test_words_off_the_map_join_the_cluster_of_their_kind():
    vectors = Vectors(tuple(f"w{n}x" for n in range(150)), ROWS.astype(np.float32))
    labels = every_words_cluster(vectors, np.arange(60), 6).labels
    assert len(set(zip(labels, GROUPS, strict=True))) == len(set(labels)) == 6
