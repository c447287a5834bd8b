"""Negative sampling: tell each true pair from k random ones."""

import math

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved, Settings
from w2v_core.training.models.base import Engine, Model
from w2v_core.training.models.engines import FAST, TORCH


class NegativeSampling(Model):
    engines: tuple[Engine, ...] = FAST, TORCH
    knobs = Model.knobs | {"k", "exponent"}
    loss_parts = "positive", "negative"

    def definition(self, settings: Settings) -> str:
        return "NoMinus" if settings.mistake == "no_minus" else "NegativeSampling"

    def untrained_losses(self, corpus: Corpus, settings: Resolved) -> tuple[float, float]:
        if settings.mistake == "no_minus":  # every pair counts as a true one
            return (1 + settings.k) * math.log(2), 0.0
        return math.log(2), settings.k * math.log(2)

    def floor(self, true: Floats, noise: Floats) -> float:
        """Each pair does best with the score log(true / noise)."""
        if not noise.any():
            return 0.0
        seen = true > 0  # the score of any other pair sinks for ever, and its loss with it
        true, noise = true[seen], noise[seen]
        return float((true @ np.log1p(noise / true) + noise @ np.log1p(true / noise)) / true.sum())

    def rows_touched(self, counts: Ints, k: int) -> float:
        return 2 + k

    def batch_rows(self, words: int, settings: Resolved) -> tuple[float, float]:
        return settings.k + 2, settings.k + 2
