"""The fast engine's hand-derived step, held to torch's autograd."""

import numpy as np
import pytest
import torch

from w2v_core.training.fast import sgd_step
from w2v_core.training.kernel import train_windows
from w2v_core.training.layout import Model, Scratch
from w2v_core.training.models import NegativeSampling


def random_tables(dim, scale=1.0, seed=0):
    tables = np.random.default_rng(seed).normal(size=(2, 60, dim)) * scale / dim**0.25
    return tables.astype(np.float32)


def autograd_step(tables, inputs, targets, negatives, rate):
    """Both summed losses, and the tables after one step of gradient descent on their total."""
    model = NegativeSampling(*torch.tensor(tables, dtype=torch.float64))
    ids = (torch.tensor(ids, dtype=torch.long) for ids in (inputs, targets, negatives))
    losses = [mean * len(targets) for mean in model.loss(*ids)]
    sum(losses).backward()
    gradients = np.stack([model.centre.weight.grad, model.context.weight.grad])
    return [loss.item() for loss in losses], tables - rate * gradients


@pytest.mark.parametrize("dim", [2, 8, 13, 100, 300])
@pytest.mark.parametrize("k", [0, 1, 2, 3, 4, 5, 6, 8, 11, 25])
@pytest.mark.parametrize("centre", [7, [7, 3, 7, 50, 12]], ids=["skipgram", "cbow"])
def test_one_step_equals_autograd(dim, k, centre):
    tables, negatives = random_tables(dim), list(range(30, 30 + k))
    losses, expected = autograd_step(tables, [centre], [3], [negatives], rate=0.3)
    assert sgd_step(*tables, centre, 3, negatives, rate=0.3) == pytest.approx(losses, abs=5e-5)
    np.testing.assert_allclose(tables, expected, atol=1e-5)


@pytest.mark.parametrize(("k", "size"), [(1, 2), (3, 4), (5, 11), (5, 8), (14, 7), (25, 31)])
@pytest.mark.parametrize("cbow", [False, True])
def test_a_whole_window_follows_autograd_even_with_repeated_words(k, size, cbow):
    # Within a window each update sees those before it, which differs by the square of the rate.
    rate, middle, tables = 1e-3, size // 2, random_tables(20)
    random = np.random.default_rng(k)
    words, negatives = random.integers(6, size=size), random.integers(6, size=k).tolist()
    around = np.delete(words, middle).tolist()
    inputs = [around] if cbow else around
    targets = [words[middle]] * len(inputs)
    losses, expected = autograd_step(tables, inputs, targets, [negatives] * len(inputs), rate)

    model = Model.of(*tables, k, window=15, cbow=cbow)
    scratch = Scratch.of(model, size)
    scratch.words[:size], scratch.spans[middle], scratch.negatives[:k] = words, (0, size), negatives
    *found, pairs = train_windows(model, scratch, middle, middle + 1, np.float32(rate))

    moved = np.stack([model.centre[:, :20], model.context[:, :20]])
    assert pairs == len(inputs)
    assert found == pytest.approx(losses, rel=0.08)
    assert np.linalg.norm(moved - expected) < 0.08 * np.linalg.norm(expected - tables)
    assert not model.both[:, 20:].any()


@pytest.mark.parametrize("score", [-1e4, -90, -31, -7.3, -0.2, 0, 0.6, 4, 12, 31, 90, 1e4])
def test_the_loss_is_not_clipped_at_any_score(score):
    centre, context = np.float32([[1, 0]]), np.float32([[score, 0], [score, 0]])
    expected = np.logaddexp(0, -score), np.logaddexp(0, score)
    assert sgd_step(centre, context, 0, 0, [1], rate=0) == pytest.approx(expected, 2e-5, 2e-7)


def test_a_nan_shows_in_the_loss():
    centre, context = np.float32([[np.nan, 0]]), np.ones((2, 2), np.float32)
    assert np.isnan(sgd_step(centre, context, 0, 0, [1], rate=0)).all()
