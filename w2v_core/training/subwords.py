"""The definition of fastText, in torch (Bojanowski et al. 2017). The fast one is held to it.

It is skip-gram with negative sampling, with one change: a word's centre vector is not looked up,
but is the mean of a row of its own and a row for each of its pieces.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from w2v_core.arrays import Floats
from w2v_core.pieces import Spelling
from w2v_core.training.losses import NegativeSampling
from w2v_core.training.torch_engine import TorchEngine


class MeanOfPieces(nn.Module):
    """v_w = (z_w + Σ z_g) / (1 + |G_w|), where g goes over G_w, the pieces of the word w."""

    def __init__(self, spelling: Spelling, pieces: Tensor) -> None:
        super().__init__()
        self.pieces = nn.Parameter(pieces)  # (rows, dim)
        bags = spelling.bags  # word w has rows[starts[w]:starts[w + 1]]
        self.rows, self.starts = torch.tensor(bags.indices), torch.tensor(bags.indptr[:-1])
        self.shares = torch.tensor(bags.data, dtype=pieces.dtype)

    @property
    def weight(self) -> Tensor:
        """Every word's vector: (words, dim)."""
        return embedding_bag(
            self.rows, self.pieces, self.starts, mode="sum", per_sample_weights=self.shares
        )

    def forward(self, words: Tensor) -> Tensor:
        return self.weight[words]


class FastText(NegativeSampling):
    """The loss of negative sampling, with v the mean of a word's own row and its pieces' rows."""

    def __init__(self, spelling: Spelling, pieces: Tensor, context: Tensor) -> None:
        super().__init__(torch.empty(0, 0), context)
        self.centre = MeanOfPieces(spelling, pieces)


class TorchOnPieces(TorchEngine):
    def take_tables(self) -> tuple[Floats, ...]:
        pieces = self.model.get_parameter("centre.pieces")
        return *super().take_tables(), pieces.detach().numpy().copy()
