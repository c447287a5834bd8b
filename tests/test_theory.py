import itertools
import math

import numpy as np
import pytest

from w2v_core.corpus.builtin.synthetic import grammar, topics
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.theory import optimum, pairs
from w2v_core.theory.optimum import find_optimum, loss_floor
from w2v_core.theory.pairs import count_pairs
from w2v_core.training.models import engine_of, resolve
from w2v_core.training.run import Run
from w2v_core.training.sampling import keep_probability, training_pairs

ABC = Corpus.from_sentences("abc", [["a", "b", "c"]])


def resolved(corpus, **values):
    return resolve(Settings(**{"subsample": 0, **values}), corpus)


def table(corpus, settings, ids=None):
    ids = np.arange(len(corpus.words)) if ids is None else np.array(ids)
    return finish(count_pairs(corpus, settings, ids))


def test_a_random_radius_halves_the_far_pair_and_a_fixed_window_does_not():
    assert table(ABC, resolved(ABC, window=2))[0, :3].tolist() == [0, 1, 0.5]
    assert table(ABC, resolved(ABC, window=2, engine="torch"))[0, :3].tolist() == [0, 1, 1]


def test_words_that_were_not_asked_for_share_the_last_row():
    assert table(ABC, resolved(ABC, window=1), [1]).tolist() == [[0, 2], [2, 0]]


def test_subsampled_pairs_equal_a_sum_over_every_outcome():
    corpus = Corpus.from_sentences("small", [list("abacaab"), list("ca"), ["b"]])
    settings = resolved(corpus, window=2, subsample=0.05)
    keep = keep_probability(corpus.counts, settings.subsample)
    expected = np.zeros((3, 3))
    for sentence in map(corpus.sentence, range(3)):
        for kept in itertools.product([True, False], repeat=len(sentence)):
            chance = np.where(kept, keep[sentence], 1 - keep[sentence]).prod()
            for (i, a), (j, b) in itertools.permutations(enumerate(sentence[list(kept)]), 2):
                expected[a, b] += chance * {1: 1, 2: 0.5}.get(abs(i - j), 0)
    assert table(corpus, settings)[:3, :3] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("engine", ["fast", "torch"])
@pytest.mark.parametrize("subsample", [0, 3e-3])
def test_the_counts_are_the_mean_of_what_the_engines_draw(engine, subsample):
    corpus = topics(Settings(skew=1.0))
    settings = resolved(corpus, engine=engine, subsample=subsample, window=3)
    drawn = np.zeros((20, 20))
    radius = engine_of(settings).smallest_radius(settings)
    for seed in range(40):
        np.add.at(drawn, training_pairs(corpus, settings, radius, seed), 1 / 40)
    assert np.abs(table(corpus, settings)[:20, :20] - drawn).sum() < 0.05 * drawn.sum()


@pytest.mark.parametrize("subsample", [0, 1e-2])
def test_blocks_do_not_cut_windows(monkeypatch, subsample):
    corpus = Corpus.from_sentences("line", [np.random.default_rng(0).choice(list("abcde"), 999)])
    settings = resolved(corpus, subsample=subsample, window=4)
    whole = table(corpus, settings)
    monkeypatch.setattr(pairs, "BLOCK", 200)
    assert table(corpus, settings) == pytest.approx(whole, rel=1e-4)


def test_a_long_text_is_sampled_and_scaled_back_up(monkeypatch):
    corpus = grammar(Settings())
    whole = table(corpus, resolved(corpus))
    monkeypatch.setattr(pairs, "BLOCK", 500)
    monkeypatch.setattr(pairs, "MOST_TOKENS", 5000)
    sampled = table(corpus, resolved(corpus))
    assert not np.allclose(sampled, whole)
    assert sampled.sum() == pytest.approx(whole.sum(), rel=0.01)


def test_scores_and_floor_match_hand_arithmetic():
    # The pairs are ab, ba, bc and cb, and each word is a third of the noise. With k = 3,
    # ab and cb are met once as true and once as noise; ba and bc once and twice.
    settings = resolved(ABC, window=1, k=3)
    scores = finish(find_optimum(ABC, settings)).scores
    assert (scores[0, 1], scores[1, 0]) == pytest.approx((0, math.log(1 / 2)))
    even, outnumbered = 2 * math.log(2), math.log(3) + 2 * math.log(3 / 2)
    assert loss_floor(ABC, settings) == pytest.approx((even + outnumbered) / 2)


@pytest.mark.parametrize("objective", ["softmax", "hierarchical"])
def test_a_softmax_floor_is_the_entropy(objective):
    # a and c are sure of their context. b, with half of the pairs, has a toss-up.
    floor = loss_floor(ABC, resolved(ABC, window=1, objective=objective))
    assert floor == pytest.approx(math.log(2) / 2)


def test_where_there_is_no_floor(monkeypatch):
    assert loss_floor(ABC, resolved(ABC, k=0)) == 0
    assert loss_floor(ABC, resolved(ABC, architecture="cbow")) is None
    assert loss_floor(ABC, resolved(ABC, mistake="no_minus")) is None
    monkeypatch.setattr(optimum, "MOST_WORDS", 2)
    assert loss_floor(ABC, resolved(ABC)) is None


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "values", [{}, {"k": 1, "window": 2}, {"exponent": 0.0}, {"subsample": 1e-2}], ids=str
)
def test_a_long_run_ends_just_above_the_floor(values, seed):
    corpus = grammar(Settings())
    run = finish(Run(corpus, Settings(epochs=60, dim=32, seed=seed, **values)).steps())
    floor = loss_floor(corpus, run.settings)
    assert floor < run.latest.loss < floor + 0.02 * (run.untrained_loss - floor)


@pytest.mark.parametrize("objective", ["negative", "softmax", "hierarchical"])
def test_so_does_the_torch_engine(objective):
    corpus = topics(Settings(skew=1.0, leakage=0.2))
    settings = Settings(engine="torch", objective=objective, epochs=15, learning_rate=0.01)
    run = finish(Run(corpus, settings, snapshots=20).steps())
    floor = loss_floor(corpus, run.settings)
    assert floor < run.latest.loss < floor + 0.1 * (run.untrained_loss - floor)
