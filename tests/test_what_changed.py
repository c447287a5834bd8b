"""The line that says what a slider did, and the tour's pull and push."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.metrics.pairwise import cosine_similarity

from w2v_core.corpus import builtin
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.training.run import Run
from w2v_ui.playground.tour import guesses_round_a_step
from w2v_ui.playground.what_changed import describe

GRAMMAR = finish(builtin.load("grammar", Settings()))


def run(corpus=GRAMMAR, **settings):
    return finish(Run(corpus, Settings(**settings), snapshots=2).steps())


@pytest.mark.parametrize("seed", range(1, 5))
def test_the_line_names_what_a_slider_did_and_takes_no_luck_for_a_change(seed):
    def lead(before, **settings):
        return describe(before, run(seed=seed, **settings), "centre")[0]

    wide = run(seed=seed)
    assert lead(wide, window=1) == "Window 8 → 1: topics blur and roles sharpen."
    assert lead(wide, k=0) == "Negatives (k) 5 → 0: the words collapse."
    assert lead(run()) == f"Seed 0 → {seed}: little changes."
    assert describe(wide, wide, "centre") is None


def test_a_slider_is_not_blamed_for_a_collapse_that_came_before():
    lead, _ = describe(run(k=0), run(k=0, exponent=0.0), "centre")
    assert lead == "Noise exponent 0.75 → 0: the words stay collapsed."


def test_a_real_texts_line_counts_the_neighbours_that_stay():
    rows = np.random.default_rng(0).integers(60, size=(400, 8))
    corpus = Corpus.from_sentences("text", [[f"w{n}" for n in row] for row in rows])
    before, after = run(corpus, window=1), run(corpus, window=5)
    old, new = (
        np.argsort(-cosine_similarity(each.latest.centre[corpus.map_words]))[:, 1:11]
        for each in (before, after)
    )
    kept = np.mean([len({*a} & {*b}) for a, b in zip(old, new, strict=True)])
    assert f"keep {kept:.1f} of their 10" in describe(before, after, "centre")[0]


def test_the_tours_step_is_gradient_descent_on_a_copy():
    trained, others = run(), np.array([20, 30, 40])
    v, u = trained.latest.centre[10].copy(), trained.latest.context[others]
    moves = trained.settings.learning_rate * ([1, 0, 0] - expit(u @ v))
    expected = expit([u @ v, (u + np.outer(moves, v)) @ (v + moves @ u)])
    assert guesses_round_a_step(trained, 10, others) == pytest.approx(expected, abs=2e-3)
    assert np.array_equal(trained.latest.centre[10], v)
