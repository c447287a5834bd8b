"""The torch engine: a model from models.py, trained with Adam on shuffled batches.

All randomness comes from the run's seed and none from torch's global generator, so runs on
different threads cannot disturb each other.
"""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import torch
from torch.optim.adam import adam

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved
from w2v_core.training.cost import BATCH
from w2v_core.training.fast.draws import draw_noise
from w2v_core.training.models import build_model
from w2v_core.training.sampling import noise_table, training_pairs, training_windows
from w2v_core.training.snapshot import Snapshot

ADAM_OPTIONS: dict[str, Any] = {"beta1": 0.9, "beta2": 0.999, "eps": 1e-8, "fused": True}
ADAM_OPTIONS |= {"weight_decay": 0, "amsgrad": False, "maximize": False}


def examples(corpus: Corpus, settings: Resolved, seed: int) -> tuple[Ints, Ints]:
    """One epoch's (inputs, targets), shuffled."""
    if settings.architecture == "cbow":
        targets, inputs = training_windows(corpus, settings, seed)
    else:
        inputs, targets = training_pairs(corpus, settings, seed)
    order = np.random.default_rng(seed).permutation(len(targets))
    return inputs[order], targets[order]


class Adam:
    """torch's own Adam update. The class torch.optim.Adam spends a second on imports."""

    def __init__(self, tables: Iterable[torch.Tensor], rate: float) -> None:
        self.tables, self.rate = list(tables), rate
        self.means = [torch.zeros_like(table) for table in self.tables]
        self.squares = [torch.zeros_like(table) for table in self.tables]
        self.steps = [torch.zeros(()) for _ in self.tables]

    def step(self, loss: torch.Tensor) -> None:
        gradients = list(torch.autograd.grad(loss, self.tables))
        with torch.no_grad():
            state: Any = self.means, self.squares, [], self.steps
            adam(self.tables, gradients, *state, lr=self.rate, **ADAM_OPTIONS)


class TorchEngine:
    """A block is one batch. Subsampling varies an epoch's pairs, but not its number of batches."""

    def __init__(self, corpus: Corpus, settings: Resolved, start: Snapshot) -> None:
        self.corpus, self.settings = corpus, settings
        torch.set_num_threads(1)
        self.model = build_model(settings, corpus.counts, start.centre, start.context)
        self.optimiser = Adam(self.model.parameters(), settings.learning_rate)
        self.noise = noise_table(corpus.counts, settings.exponent)
        self.inputs, self.targets = examples(corpus, settings, self._seed(0))
        self.batches = max(math.ceil(len(self.targets) / BATCH), 1)
        self.edges: Ints = (
            np.arange(self.batches * settings.epochs + 1) * len(corpus.tokens) // self.batches
        )

    def train(self, first: int, last: int) -> Floats:
        torch.set_num_threads(1)  # it holds for the calling thread only, which may have changed
        return np.array([self._step(block) for block in range(first, last)])

    def tables(self) -> tuple[Floats, Floats]:
        return self.model.centre.weight.detach().numpy(), self.model.context.weight.detach().numpy()

    def take_tables(self) -> tuple[Floats, Floats]:
        centre, context = self.tables()
        return centre.copy(), context.copy()

    def _step(self, block: int) -> tuple[float, float, int]:
        epoch, batch = divmod(block, self.batches)
        if epoch and not batch:
            self.inputs, self.targets = examples(self.corpus, self.settings, self._seed(block))
        inputs, targets = self.inputs[batch :: self.batches], self.targets[batch :: self.batches]
        pairs = len(targets)
        if not pairs:
            return 0.0, 0.0, 0
        negatives = np.empty((pairs, self.settings.k), np.int32)
        draw_noise(negatives.reshape(-1), negatives.size, self.noise, self._seed(block) + 1)

        positive, negative = self.model.loss(*map(torch.tensor, (inputs, targets, negatives)))
        self.optimiser.step(positive + negative)
        return positive.item() * pairs, negative.item() * pairs, pairs

    def _seed(self, block: int) -> int:
        return (self.settings.seed << 32) + 2 * block
