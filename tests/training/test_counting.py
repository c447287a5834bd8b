"""Counts and GloVe against plain loops, numpy's SVD, hand arithmetic and autograd."""

import math
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
import torch
from scipy.sparse import csr_array

from w2v_core.corpus.builtin.synthetic import grammar
from w2v_core.corpus.corpus import Corpus
from w2v_core.cosines import group_cosines
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.training.counting import pairs
from w2v_core.training.counting.cells import shuffled_cells, with_some_zeros
from w2v_core.training.counting.glove import GloVe, TorchFit
from w2v_core.training.counting.ppmi import cell, ppmi, svd
from w2v_core.training.counting.sizes import filled_cells
from w2v_core.training.fast.glove import FastFit
from w2v_core.training.models import resolve
from w2v_core.training.run import Run


def random_text(seed, words=30, sentences=40):
    random = np.random.default_rng(seed)
    lengths = random.integers(0, 12, sentences)
    return Corpus.from_sentences("", [list(map(str, random.zipf(1.3, n) % words)) for n in lengths])


def counted(corpus, window=4, by_distance=True):
    return finish(pairs.cooccurrences(corpus, window, by_distance))


@pytest.mark.parametrize("by_distance", [False, True])
@pytest.mark.parametrize("window", [1, 4, 15])
@pytest.mark.parametrize("at_once", [7, 30_000])
def test_the_counts_are_those_of_a_plain_loop(window, by_distance, at_once, monkeypatch):
    monkeypatch.setattr(pairs, "USES_AT_ONCE", at_once)
    corpus = random_text(window)
    expected = np.zeros((len(corpus.words),) * 2)
    for sentence in map(corpus.sentence, range(corpus.sentence_count)):
        for i, word in enumerate(sentence):
            for j, other in enumerate(sentence):
                if 0 < abs(i - j) <= window:
                    expected[word, other] += 1 / abs(i - j) if by_distance else 1
    counts = counted(corpus, window, by_distance)
    assert counts.toarray() == pytest.approx(expected)
    assert counts.nnz == np.count_nonzero(expected)


def test_the_number_of_cells_is_foreseen():
    corpus = random_text(0, words=3000, sentences=4000)
    assert filled_cells(corpus, 5) == pytest.approx(counted(corpus, 5).nnz, rel=0.1)


def test_ppmi_by_hand():
    counts = csr_array(np.float32([[0, 15, 1], [15, 66, 0], [1, 0, 0]]))  # rows of 16, 81 and 1
    chance = np.array([8, 27, 1]) / 36  # those, to the power 0.75
    table = ppmi(counts, smoothing=0.75)
    assert table[0, 1] == pytest.approx(math.log(15 / (16 * chance[1])), rel=1e-5)
    assert table[1, 0] == 0 > math.log(15 / (81 * chance[0]))
    worked = [[cell(counts, i, j, 0.75).ppmi for j in range(3)] for i in range(3)]
    assert table.toarray() == pytest.approx(np.array(worked), rel=1e-5)


@pytest.mark.parametrize(("words", "short_by"), [(30, 1e-5), (900, 0.02)])
def test_the_svd_explains_as_much_as_numpys(words, short_by):
    table = ppmi(counted(random_text(1, words, sentences=2000)), 0.75)
    dense, factors = table.toarray(), finish(svd(table, 10))
    squares = np.linalg.svd(dense, compute_uv=False) ** 2
    assert factors.explained.sum() == pytest.approx(
        squares[:10].sum() / squares.sum(), rel=short_by
    )
    left = np.sum((dense - factors.words @ factors.contexts.T) ** 2) / squares.sum()
    assert left == pytest.approx(1 - factors.explained.sum(), abs=1e-4)


def test_counts_stay_sparse():
    ids = np.random.default_rng(0).permutation(60_000).astype(np.int32) % 20_000
    corpus = Corpus("wide", tuple(map(str, range(20_000))), ids, np.arange(0, 60_001, 20))
    for model in "counts", "glove":
        tracemalloc.start()
        finish(Run(corpus, Settings(model=model, window=3, dim=8, epochs=1), 2).steps())
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert peak < 4 * 20_000**2 / 20


def test_gloves_loss_by_hand():
    model = GloVe(torch.tensor([[1.0, 2], [0, 1]]), torch.tensor([[3.0, 0], [1, 1]]), x_max=16)
    model.centre_bias.data[0], model.context_bias.data[1] = 0.5, -1
    loss = model.loss(torch.tensor([0, 1]), torch.tensor([1, 0]), torch.tensor([1.0, 20]))
    assert loss.item() == pytest.approx((3 + 0.5 - 1) ** 2 / 8 + math.log(20) ** 2)


def test_the_cells_are_half_of_the_table_with_each_pair_once():
    counts = counted(random_text(2, words=400, sentences=300))
    cells = finish(shuffled_cells(counts, x_max=3, seed=0))
    half = csr_array((np.exp(cells.logs), cells[:2]), counts.shape)
    assert half.nnz == len(cells.logs)
    assert half.toarray() == pytest.approx(np.tril(counts.toarray()), rel=1e-5)


def test_fitting_zeros_leaves_the_true_counts_alone():
    counts = counted(random_text(3, words=400, sentences=300), window=15)
    before, after = counts.toarray(), with_some_zeros(counts, seed=0).toarray()
    assert np.array_equal(after[before > 0], before[before > 0])
    assert np.array_equal(after, after.T)
    assert counts.nnz < np.count_nonzero(after) <= 3 * counts.nnz


@pytest.mark.parametrize("dim", [2, 14, 15, 100])
def test_the_fast_step_is_the_definitions_with_torchs_adagrad(dim):
    counts = counted(random_text(dim, words=10))
    cells = finish(shuffled_cells(counts, x_max=3, seed=0))
    start = np.random.default_rng(dim).normal(0, 0.3, (2, counts.shape[0], dim)).astype("f")
    one_at_a_time = np.tile(np.arange(len(cells.logs)), 3)[:, None] + [0, 1]
    fast, slow = (fit(*start, x_max=3, rate=0.1) for fit in (FastFit, TorchFit))
    losses = [fit.fit(cells, one_at_a_time) for fit in (fast, slow)]
    assert losses[0] == pytest.approx(losses[1], rel=1e-3, abs=1e-4)
    assert np.array(fast.tables()) == pytest.approx(np.array(slow.tables()), abs=1e-4)
    assert np.abs(fast.tables() - start).max() > 0.1


@pytest.mark.parametrize("seed", range(3))
def test_only_the_pairs_that_never_meet_tell_glove_of_grammars_topics(seed):
    corpus = grammar(Settings(corpus_seed=seed))
    gaps = []
    for fit_zeros in False, True:
        settings = Settings(model="glove", window=10, seed=seed, fit_zeros=fit_zeros)
        rows = finish(Run(corpus, settings, 2).steps()).vectors.matrix
        gaps.append(group_cosines(rows, corpus.groupings["topic"].labels).gap)
    assert gaps[0] < 0.1 and gaps[1] > 0.8


@pytest.mark.parametrize(("tokens", "fits_zeros"), [(2_000_000, True), (8_000_000, False)])
def test_a_text_as_long_as_the_speeches_is_still_too_short_for_published_glove(tokens, fits_zeros):
    corpus = replace(random_text(0), tokens=np.zeros(tokens, np.int32))
    assert resolve(Settings(model="glove"), corpus).fit_zeros is fits_zeros
