"""The definition of word2vec, in torch (Mikolov et al. 2013). The fast engine is tested against it.

Each word has two vectors: v, its row of the centre table, and u, its row of the context table.
Every `loss` returns the batch's mean in two parts, positive and negative; training lowers the sum.

>>> model = NegativeSampling(torch.zeros(3, 2), torch.zeros(3, 2))
>>> positive, negative = model.loss(torch.tensor([0]), torch.tensor([1]), torch.tensor([[2, 2]]))
>>> round(positive.item(), 3), round(negative.item(), 3)  # ln 2, and k times ln 2
(0.693, 1.386)
"""

from typing import Self

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, logsigmoid

from w2v_core.arrays import Floats, Ints
from w2v_core.training.huffman import huffman_paths


class TwoTables(nn.Module):
    def __init__(self, centre: Tensor, context: Tensor, sparse: bool = False) -> None:
        super().__init__()
        self.centre = nn.Embedding.from_pretrained(centre, freeze=False, sparse=sparse)
        self.context = nn.Embedding.from_pretrained(context, freeze=False, sparse=sparse)

    @classmethod
    def starting_from(cls, centre: Floats, context: Floats, counts: Ints, sparse: bool) -> Self:
        return cls(torch.tensor(centre), torch.tensor(context), sparse)

    def input_vector(self, inputs: Tensor) -> Tensor:
        """Skip-gram looks up one word. CBOW averages a row of words, in which -1 means no word."""
        if inputs.dim() == 1:
            return self.centre(inputs)
        present = (inputs >= 0).unsqueeze(-1)
        return (self.centre(inputs.clamp(min=0)) * present).sum(1) / present.sum(1)

    def loss(self, inputs: Tensor, targets: Tensor, negatives: Tensor) -> tuple[Tensor, Tensor]:
        raise NotImplementedError


class NegativeSampling(TwoTables):
    """−log σ(u_o·v) − Σ log σ(−u_n·v): tell the true word from k random ones."""

    def loss(self, inputs: Tensor, targets: Tensor, negatives: Tensor) -> tuple[Tensor, Tensor]:
        v = self.input_vector(inputs)  # (batch, dim)
        u_true = self.context(targets)  # (batch, dim)
        u_noise = self.context(negatives)  # (batch, k, dim)
        true_scores = (u_true * v).sum(-1)  # (batch,)
        noise_scores = (u_noise * v.unsqueeze(1)).sum(-1)  # (batch, k)
        positive = -logsigmoid(true_scores)
        negative = -logsigmoid(-noise_scores).sum(-1)
        return positive.mean(), negative.mean()


class NoMinus(TwoTables):
    """A deliberate mistake: without its minus sign, a negative is pulled in like a true word."""

    def loss(self, inputs: Tensor, targets: Tensor, negatives: Tensor) -> tuple[Tensor, Tensor]:
        v = self.input_vector(inputs)
        true_scores = (self.context(targets) * v).sum(-1)
        noise_scores = (self.context(negatives) * v.unsqueeze(1)).sum(-1)
        positive = -logsigmoid(true_scores) - logsigmoid(noise_scores).sum(-1)  # not −noise_scores
        return positive.mean(), torch.zeros(())


class FullSoftmax(TwoTables):
    """−log [exp(u_o·v) / Σ exp(u_w·v)], where the sum is over every word of the vocabulary."""

    def loss(self, inputs: Tensor, targets: Tensor, negatives: Tensor) -> tuple[Tensor, Tensor]:
        scores = self.input_vector(inputs) @ self.context.weight.T  # (batch, vocabulary)
        return cross_entropy(scores, targets.long()), torch.zeros(())


class HierarchicalSoftmax(TwoTables):
    """−Σ log σ(±u_node·v), over the left-or-right choices that lead down a tree to the true word.

    The rows of the context table belong to the tree's inner nodes, not to words.
    """

    nodes: Tensor
    turns: Tensor

    @classmethod
    def starting_from(cls, centre: Floats, context: Floats, counts: Ints, sparse: bool) -> Self:
        model = super().starting_from(centre, context, counts, sparse)
        model.nodes, model.turns = map(torch.from_numpy, huffman_paths(counts))
        return model

    def loss(self, inputs: Tensor, targets: Tensor, negatives: Tensor) -> tuple[Tensor, Tensor]:
        v = self.input_vector(inputs)
        turns = self.turns[targets]  # (batch, depth): +1, −1, or 0 beyond the end of the path
        scores = (self.context(self.nodes[targets]) * v.unsqueeze(1)).sum(-1)
        return -(logsigmoid(turns * scores) * (turns != 0)).sum(-1).mean(), torch.zeros(())


def with_one_table(model: TwoTables) -> TwoTables:
    """A deliberate mistake: a word's v and its u are one and the same vector."""
    model.context = model.centre
    return model
