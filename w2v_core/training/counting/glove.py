"""The definition of GloVe, in torch (Pennington, Socher and Manning 2014).

Two vectors and two biases are fitted to the log of each pair's count x. Pairs that never meet are
left out. A word's final vector is the sum of its two. The fast engine is tested against this.

>>> model = GloVe(torch.ones(2, 3), torch.ones(2, 3), x_max=10)
>>> round(model.loss(torch.tensor([0]), torch.tensor([1]), torch.tensor([1.0])).item(), 3)
1.6
>>> round((1 / 10) ** 0.75 * (3 - 0) ** 2, 3)  # the score is 3, and log 1 is 0
1.6
"""

import torch
from torch import Tensor, nn

from w2v_core.arrays import Floats, Ints
from w2v_core.training.counting.cells import BIAS_BOOST, WEIGHT_POWER, Cells


class GloVe(nn.Module):
    """min(1, (x / x_max)^0.75) · (v·u + b + c − log x)²"""

    def __init__(self, centre: Tensor, context: Tensor, x_max: float) -> None:
        super().__init__()
        self.centre, self.context = nn.Parameter(centre), nn.Parameter(context)
        self.centre_bias = nn.Parameter(torch.zeros(len(centre)))
        self.context_bias = nn.Parameter(torch.zeros(len(context)))
        self.x_max = x_max

    def loss(self, words: Tensor, contexts: Tensor, counts: Tensor) -> Tensor:
        scores = (self.centre[words] * self.context[contexts]).sum(-1)
        errors = scores + self.centre_bias[words] + self.context_bias[contexts] - counts.log()
        weights = (counts / self.x_max).clamp(max=1) ** WEIGHT_POWER
        return (weights * errors**2).sum()

    def optimisers(self, rate: float) -> list[torch.optim.Optimizer]:
        """AdaGrad as Stanford's program has it: each number's rate starts at `rate`, and falls as
        its squared gradients add up."""
        groups = {
            rate: [self.centre, self.context],
            rate * BIAS_BOOST: [self.centre_bias, self.context_bias],
        }
        return [
            torch.optim.Adagrad(group, lr=1, initial_accumulator_value=first**-2)
            for first, group in groups.items()
        ]


class TorchFit:
    """One step of AdaGrad for each block of cells."""

    def __init__(self, centre: Floats, context: Floats, x_max: float, rate: float) -> None:
        self.model = GloVe(torch.tensor(centre), torch.tensor(context), x_max)
        self.optimisers = self.model.optimisers(rate)

    def fit(self, cells: Cells, spans: Ints) -> list[float]:
        torch.set_num_threads(1)  # it holds for the calling thread only, which may have changed
        return [self._step(cells, slice(*span)) for span in spans]

    def tables(self) -> tuple[Floats, Floats]:
        return self.model.centre.detach().numpy(), self.model.context.detach().numpy()

    def _step(self, cells: Cells, block: slice) -> float:
        a, b, logs, _ = (torch.tensor(column[block]) for column in cells)
        mirror = a != b  # a cell stands for its mirror image too
        both_ways = (torch.cat([x, y[mirror]]) for x, y in [(a, b), (b, a), (logs.exp(),) * 2])
        loss = self.model.loss(*both_ways)
        self.model.zero_grad()
        (loss / 2).backward()  # the half cancels the 2 in the gradient of a square
        for optimiser in self.optimisers:
            optimiser.step()
        return loss.item()
