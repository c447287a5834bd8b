"""The torch engine: a model from losses.py, trained with Adam on shuffled batches.

All randomness comes from the run's seed and none from torch's global generator, so runs on
different threads cannot disturb each other.
"""

import math

import numpy as np
import torch

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved
from w2v_core.training.losses import TwoTables
from w2v_core.training.sampling import examples, noise_distribution
from w2v_core.training.schedule import BATCH


class TorchEngine:
    """A block is one batch. Subsampling varies an epoch's pairs, but not its number of batches."""

    def __init__(self, corpus: Corpus, settings: Resolved, model: TwoTables) -> None:
        self.corpus, self.settings, self.model = corpus, settings, model
        self.optimiser = torch.optim.Adam(model.parameters(), settings.learning_rate, fused=True)
        # Two streams, so that a change of k leaves the pairs and their order alone.
        self.for_pairs, self.for_noise = np.random.default_rng(settings.seed).spawn(2)
        self.noise = noise_distribution(corpus.counts, settings.exponent)
        self.inputs, self.targets = self._next_epoch()
        self.batches = max(math.ceil(len(self.targets) / BATCH), 1)
        self.edges: Ints = (
            np.arange(self.batches * settings.epochs + 1) * len(corpus.tokens) // self.batches
        )

    def train(self, first: int, last: int) -> Floats:
        torch.set_num_threads(1)  # it holds for the calling thread only, which may have changed
        return np.array([self._step(block) for block in range(first, last)])

    def tables(self) -> tuple[Floats, Floats]:
        return self.model.centre.weight.detach().numpy(), self.model.context.weight.detach().numpy()

    def take_tables(self) -> tuple[Floats, ...]:
        centre, context = self.tables()
        return centre.copy(), context.copy()

    def _step(self, block: int) -> tuple[float, float, int]:
        epoch, batch = divmod(block, self.batches)
        if epoch and not batch:
            self.inputs, self.targets = self._next_epoch()
        inputs, targets = self.inputs[batch :: self.batches], self.targets[batch :: self.batches]
        pairs = len(targets)
        if not pairs:
            return 0.0, 0.0, 0
        negatives = self.for_noise.choice(len(self.noise), (pairs, self.settings.k), p=self.noise)

        positive, negative = self.model.loss(*map(torch.tensor, (inputs, targets, negatives)))
        self.optimiser.zero_grad()
        (positive + negative).backward()
        self.optimiser.step()
        return positive.item() * pairs, negative.item() * pairs, pairs

    def _next_epoch(self) -> tuple[Ints, Ints]:
        seed = int(self.for_pairs.integers(2**62))
        return examples(self.corpus, self.settings, self.settings.window, seed)
