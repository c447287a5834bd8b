"""The fast engine."""

import numpy as np

from w2v_core.training import draws, kernel
from w2v_core.training.sampling import keep_probability, noise_table
from w2v_core.training.schedule import early_first


class FastEngine:
    def __init__(self, corpus, settings, start):
        self.settings = settings
        self.centre, self.context = start.centre.copy(), start.context.copy()
        self.text = draws.Text.of(corpus, keep_probability(corpus.counts, settings.subsample))
        self.noise = noise_table(corpus.counts, settings.exponent)
        size = len(corpus.tokens)
        total = size * settings.epochs
        cuts = [early_first(total, 237), np.arange(0, total, 4096), np.arange(0, total, size)]
        self.edges = np.unique(np.concatenate(cuts))
        self.losses = np.zeros((len(self.edges) - 1, 3))

    def train(self, first, last):
        s = self.settings
        kernel.train_blocks(
            self.centre,
            self.context,
            self.text,
            self.noise,
            self.edges,
            np.arange(first, last),
            self.losses,
            s.k,
            s.window,
            s.architecture == "cbow",
            s.learning_rate,
            s.seed,
        )
        return self.losses[first:last]

    def tables(self):
        return self.centre, self.context


def sgd_step(centre_table, context_table, centre, context, negatives, rate):
    """Apply one step in place; return (positive loss, negative loss) before it."""
    inputs = np.atleast_1d(centre)
    rows = np.array([context, *negatives], np.int32)
    v, losses = centre_table[inputs].mean(axis=0), np.zeros(3)
    change = np.empty_like(v)
    kernel.logistic_step(
        v, context_table, rows, 1, len(rows), float(rate), np.empty(64, np.float32), change, losses
    )
    np.add.at(centre_table, inputs, change / len(inputs))
    return float(losses[0]), float(losses[1])
