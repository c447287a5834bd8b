"""The two models that give every word a probability, and so need no negatives."""

import math
from typing import Any

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved, Settings
from w2v_core.training.huffman import huffman_paths
from w2v_core.training.models.base import Engine, Model
from w2v_core.training.models.engines import FAST, TORCH
from w2v_core.training.sampling import keep_probability

CBOW_SUBSAMPLE = 3e-3  # or an average is mostly “the”, and the tree learns roles but no topics


class Softmax(Model):
    engines: tuple[Engine, ...] = (TORCH,)

    def floor(self, true: Floats, noise: Floats) -> float:
        """The best prediction is P(c|w) itself, which leaves its entropy."""
        seen = true > 0
        of_centre = true.sum(axis=1)[seen.nonzero()[0]]
        return float(true[seen] @ np.log(of_centre / true[seen]) / true.sum())


class FullSoftmax(Softmax):
    def definition(self, settings: Settings) -> str:
        return "FullSoftmax"

    def untrained_losses(self, corpus: Corpus, settings: Resolved) -> tuple[float, float]:
        return math.log(len(corpus.words)), 0.0

    def rows_touched(self, counts: Ints, k: int) -> float:
        return 1 + len(counts)

    def batch_rows(self, words: int, settings: Resolved) -> tuple[float, float]:
        """One matrix product, which is far cheaper for each row and leaves only its score."""
        return words / 20, 1.5 * words / settings.dim


class HierarchicalSoftmax(Softmax):
    engines = FAST, TORCH
    second_table_holds_words = False  # its rows belong to the forks of a tree

    def automatic(self, corpus: Corpus, settings: Settings, engine: Engine) -> dict[str, Any]:
        """A made-up corpus is read only briefly, and with no negatives the start is slow."""
        values = super().automatic(corpus, settings, engine)
        if not corpus.synthetic or engine.uses_adam:
            return values
        if settings.architecture == "cbow":
            return values | {"epochs": 2 * values["epochs"], "subsample": CBOW_SUBSAMPLE}
        return values | {"learning_rate": 2 * values["learning_rate"]}

    def definition(self, settings: Settings) -> str:
        return "HierarchicalSoftmax"

    def untrained_losses(self, corpus: Corpus, settings: Resolved) -> tuple[float, float]:
        kept = corpus.counts * keep_probability(corpus.counts, settings.subsample)
        return float(np.average(_depths(corpus.counts), weights=kept)) * math.log(2), 0.0

    def rows_touched(self, counts: Ints, k: int) -> float:
        return 1 + float(np.average(_depths(counts), weights=counts))

    def batch_rows(self, words: int, settings: Resolved) -> tuple[float, float]:
        longest_path = 1.5 * math.log2(words)
        return longest_path, longest_path


def _depths(counts: Ints) -> Ints:
    return np.count_nonzero(huffman_paths(counts)[1], axis=1)
