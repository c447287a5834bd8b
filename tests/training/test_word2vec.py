"""Both engines against word2vec.py: the step exactly, and the outcome over seeds."""

import numpy as np
import pytest
import torch

from w2v_core import word2vec
from w2v_core.corpus.builtin import synthetic
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.training.fast.engine import sgd_step
from w2v_core.training.models import build_model
from w2v_core.training.run import Run

CORPUS = synthetic.grammar(Settings(sentences=200))
SHARED = {"dim": 16, "k": 5, "epochs": 10, "subsample": 0.01}
SEEDS = range(3)


def fast_step(v, u, centre, context, negatives, rate):
    return sum(sgd_step(v, u, centre, context, negatives, rate))


def torch_step(v, u, centre, context, negatives, rate):
    model = build_model(Settings(), None, v, u)
    loss = sum(model.loss(*(torch.tensor([ids]).long() for ids in (centre, context, negatives))))
    loss.backward()
    v -= rate * model.centre.weight.grad.numpy()
    u -= rate * model.context.weight.grad.numpy()
    return loss.item()


@pytest.mark.parametrize("step", [fast_step, torch_step])
@pytest.mark.parametrize("negatives", [[], [4], [4, 5, 6, 7, 8], [4, 4, 2]], ids=str)
def test_an_engine_takes_the_same_step(step, negatives):
    tables = np.random.default_rng(0).normal(0, 0.5, (2, 9, 13)).astype(np.float32)
    expected = tables.astype(float)
    # The fast engine moves a repeated word twice in turn, which differs by the square of the rate.
    rate = 0.2 if len({2, *negatives}) > len(negatives) else 0.002
    loss = word2vec.step(*expected, 1, 2, negatives, rate)
    assert step(*tables, 1, 2, negatives, rate) == pytest.approx(loss, abs=1e-4)
    np.testing.assert_allclose(tables, expected, atol=1e-5)


def cosines(vectors):
    directions = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return (directions @ directions.T)[np.triu_indices(len(vectors), 1)]


def plain_vectors(seed, window):
    sentences = [CORPUS.sentence_text(i).split() for i in range(CORPUS.sentence_count)]
    words, vectors = word2vec.train(sentences, seed=seed, window=window, **SHARED)
    return vectors[[words.index(word) for word in CORPUS.words]]


# The torch engine's radius is fixed, so it trains on the same pairs only at window 1.
@pytest.mark.parametrize(("engine", "rate", "window"), [("fast", 0.05, 3), ("torch", 0.02, 1)])
def test_an_engine_learns_the_same_map(engine, rate, window):
    settings = Settings(engine=engine, learning_rate=rate, window=window, **SHARED)
    runs = [finish(Run(CORPUS, settings.replace(seed=seed), 2).steps()) for seed in SEEDS]
    plain = np.mean([cosines(plain_vectors(seed, window)) for seed in SEEDS], axis=0)
    untrained, trained = (
        np.mean([cosines(run.snapshots[n].centre) for run in runs], axis=0) for n in (0, -1)
    )
    assert np.corrcoef(trained, plain)[0, 1] > 0.9 and np.corrcoef(untrained, plain)[0, 1] < 0.1
    assert np.mean(abs(trained - plain)) < 0.1
