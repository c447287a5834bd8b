"""The fast engine's hand-derived step, held to torch's autograd."""

import os
import subprocess
import sys

import numpy as np
import pytest
import torch
from numba.core.codegen import get_host_cpu_features

from w2v_core.corpus.corpus import Corpus
from w2v_core.training.fast.draws import WINDOWS, Text, draw_windows
from w2v_core.training.fast.engine import sgd_step
from w2v_core.training.fast.kernel import train_windows
from w2v_core.training.fast.lanes import WIDTH
from w2v_core.training.fast.layout import Model, Scratch
from w2v_core.training.fast.tree import path_table, train_averages, train_words
from w2v_core.training.losses import HierarchicalSoftmax, NegativeSampling


def random_tables(dim, scale=1.0, seed=0):
    tables = np.random.default_rng(seed).normal(size=(2, 60, dim)) * scale / dim**0.25
    return tables.astype(np.float32)


def autograd_step(tables, inputs, targets, negatives, rate, counts=None):
    """Both summed losses, and the tables after one step of gradient descent on their total."""
    model = NegativeSampling(*torch.tensor(tables, dtype=torch.float64))
    if counts is not None:
        model = HierarchicalSoftmax.starting_from(*tables.astype(float), counts, sparse=False)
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


@pytest.mark.parametrize(("k", "window"), [(0, 2), (1, 1), (3, 2), (5, 5), (6, 4), (25, 15)])
@pytest.mark.parametrize("vocabulary", [6, 60], ids=["repeated words", "varied words"])
@pytest.mark.parametrize("cbow", [False, True])
def test_a_block_follows_autograd_on_its_pairs_one_by_one(k, window, vocabulary, cbow):
    # Each update sees those before it, which differs from one big step by the square of the rate.
    rate, tables, random = 2e-5, random_tables(20), np.random.default_rng(k)
    tokens = random.integers(vocabulary, size=70, dtype=np.int32)
    offsets = np.array([0, 9, 10, 12, 55, 56, 70])
    text = Text.of(Corpus("", tuple(map(str, range(60))), tokens, offsets), np.ones(60))
    model = Model.of(*tables, k, window, cbow)
    scratch = Scratch.of(model, len(tokens))
    first, last = draw_windows(scratch.words, scratch.spans, text, 4, 65, 1, window, k)
    scratch.negatives[:] = random.integers(vocabulary, size=len(scratch.negatives))

    losses, move, pairs = np.zeros(2), np.zeros(tables.shape), 0
    for middle in range(first, last):
        around = [scratch.words[i] for i in range(*scratch.spans[middle]) if i != middle]
        negatives = scratch.negatives[(middle - first) // WINDOWS * k :][:k].tolist()
        if around:
            inputs = [around] if cbow else around
            examples = inputs, [scratch.words[middle]] * len(inputs), [negatives] * len(inputs)
            loss, after = autograd_step(tables, *examples, rate)
            losses, move, pairs = losses + loss, move + (after - tables), pairs + len(inputs)

    *found, counted = train_windows(model, scratch, first, last, np.float32(rate))
    moved = np.stack([model.centre[:, :20], model.context[:, :20]]) - tables
    assert counted == pairs
    assert found == pytest.approx(losses, rel=0.03)
    assert np.linalg.norm(moved - move) < 0.03 * np.linalg.norm(move)
    assert not model.both[:, 20:].any()


@pytest.mark.parametrize("window", [1, 3, 15])
@pytest.mark.parametrize("growth", [1, 1.6], ids=["even tree", "forty forks deep"])
@pytest.mark.parametrize("cbow", [False, True])
def test_a_walk_down_the_tree_follows_autograd(window, growth, cbow):
    rate, tables, random = 2e-5, random_tables(20), np.random.default_rng(window)
    counts = np.ceil(growth ** np.arange(60.0, 0, -1)).astype(np.int64)
    tokens, offsets = random.integers(60, size=70, dtype=np.int32), np.array([0, 9, 10, 12, 55, 70])
    text = Text.of(Corpus("", tuple(map(str, range(60))), tokens, offsets), np.ones(60))
    model, paths = Model.of(*tables, 5, window, cbow), path_table(counts)
    scratch = Scratch.of(model, len(tokens), depth=paths.shape[1])
    first, last = draw_windows(scratch.words, scratch.spans, text, 4, 65, 1, window, 0)

    loss, move, pairs = 0, np.zeros(tables.shape), 0
    for middle in range(first, last):
        if around := [scratch.words[i] for i in range(*scratch.spans[middle]) if i != middle]:
            inputs = [around] if cbow else around
            targets = [scratch.words[middle]] * len(inputs)
            losses, after = autograd_step(tables, inputs, targets, [], rate, counts)
            loss, move, pairs = loss + losses[0], move + (after - tables), pairs + len(inputs)

    train = train_averages if cbow else train_words
    found = train(model, scratch, paths, first, last, np.float32(rate))
    moved = np.stack([model.centre[:, :20], model.context[:, :20]]) - tables
    assert found == (pytest.approx(loss, rel=0.01), pairs)
    assert np.linalg.norm(moved - move) < 0.03 * np.linalg.norm(move)
    assert not model.both[:, 20:].any()


@pytest.mark.parametrize("score", [-1e4, -90, -31, -7.3, -0.2, 0, 0.6, 4, 12, 31, 90, 1e4])
def test_the_loss_is_not_clipped_at_any_score(score):
    centre, context = np.float32([[1, 0]]), np.float32([[score, 0], [score, 0]])
    expected = np.logaddexp(0, -score), np.logaddexp(0, score)
    assert sgd_step(centre, context, 0, 0, [1], rate=0) == pytest.approx(expected, 2e-5, 2e-7)


def test_a_nan_shows_in_the_loss():
    centre, context = np.float32([[np.nan, 0]]), np.ones((2, 2), np.float32)
    assert np.isnan(sgd_step(centre, context, 0, 0, [1], rate=0)).all()


def test_all_this_holds_with_the_other_number_of_lanes(tmp_path):
    # LLVM obeys the last mention of a feature, so 16 lanes run as two halves on any processor.
    features = get_host_cpu_features().replace("+avx512", "-avx512")
    features = "+avx512f," + features if WIDTH == 8 else features
    check = f"from w2v_core.training.fast.lanes import WIDTH; assert WIDTH == {24 - WIDTH}"
    tests = f"import pytest; exit(pytest.main([{__file__!r}, '-k', 'not other_number']))"
    settings = {"NUMBA_CPU_FEATURES": features, "NUMBA_CACHE_DIR": str(tmp_path)}
    subprocess.run(
        [sys.executable, "-c", f"{check}; {tests}"], env=os.environ | settings, check=True
    )
