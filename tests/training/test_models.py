"""Each torch loss against hand arithmetic."""

from math import exp, log

import numpy as np
import pytest
import torch

from w2v_core.settings import Settings
from w2v_core.training.huffman import huffman_paths
from w2v_core.training.models import build_model

COUNTS = np.array([5, 2, 1])
CENTRE = np.float32([[1, 2], [3, 0], [0, 0]])
CONTEXT = np.float32([[1, 0], [0, 1], [-1, -1]])  # word 0 scores 1, 2 and −3 against these


def sigmoid(x):
    return 1 / (1 + exp(-x))


def losses(inputs=0, target=1, negatives=(0, 2), **settings):
    model = build_model(Settings(**settings), COUNTS, CENTRE, CONTEXT)
    ids = (torch.tensor([ids], dtype=torch.long) for ids in (inputs, target, negatives))
    return pytest.approx([part.item() for part in model.loss(*ids)], abs=1e-6)


def test_negative_sampling():
    assert losses() == [-log(sigmoid(2)), -log(sigmoid(-1)) - log(sigmoid(3))]


def test_no_negatives():
    assert losses(negatives=()) == [-log(sigmoid(2)), 0]


def test_cbow_averages_the_words_that_are_there():
    # The mean of (1, 2) and (3, 0) is (2, 1), which scores 2, 1 and −3.
    assert losses(inputs=[-1, 0, 1, -1]) == [-log(sigmoid(1)), -log(sigmoid(-2)) - log(sigmoid(3))]


def test_the_forgotten_minus():
    assert losses(mistake="no_minus") == [-log(sigmoid(2)) - log(sigmoid(1)) - log(sigmoid(-3)), 0]


def test_one_table_scores_centre_against_centre():
    assert losses(mistake="one_table") == [-log(sigmoid(3)), -log(sigmoid(-5)) - log(sigmoid(0))]


def test_full_softmax():
    assert losses(objective="softmax") == [-log(exp(2) / (exp(1) + exp(2) + exp(-3))), 0]


def test_hierarchical_softmax():
    # At the root (node 0) the rare words are to the left; at node 1, word 1 is to the right.
    assert losses(objective="hierarchical") == [-log(sigmoid(-1) * sigmoid(2)), 0]


@pytest.mark.parametrize("words", [2, 3, 17, 200])
def test_hierarchical_probabilities_sum_to_one(words):
    random = np.random.default_rng(words)
    counts, tables = random.integers(0, 999, words), random.normal(size=(2, words, 4))
    model = build_model(Settings(objective="hierarchical"), counts, *tables)
    each = [model.loss(torch.tensor([0]), torch.tensor([w]), None)[0].item() for w in range(words)]
    assert np.exp(-np.array(each)).sum() == pytest.approx(1)


def test_huffman_codes_are_as_short_as_the_entropy_allows():
    _, turns = huffman_paths(np.array([8, 4, 2, 1, 1]))
    assert np.count_nonzero(turns, axis=1).tolist() == [1, 2, 3, 4, 4]


def test_a_sparse_gradient_holds_only_the_rows_that_were_read():
    model = build_model(Settings(), COUNTS, CENTRE, CONTEXT, sparse=True)
    sum(model.loss(torch.tensor([0]), torch.tensor([1]), torch.tensor([[2]]))).backward()
    assert model.context.weight.grad.coalesce().indices().tolist() == [[1, 2]]
