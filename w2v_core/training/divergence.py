"""Telling that a run has blown up, before its numbers reach a picture or a file."""

import math

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.errors import Diverged

WORST_LOSS = 20  # times the untrained loss
FEWEST_PAIRS = 10  # a block counts as no fewer, since one unlucky pair is no divergence
LARGEST_ENTRY = 1e6


def check_losses(losses: Floats, untrained_loss: float, rate: float) -> None:
    """`losses` has a row for each block, as `Trainer.train` gives them."""
    positive, negative, pairs = losses.T
    ceiling = WORST_LOSS * max(untrained_loss, math.e) * np.maximum(pairs, FEWEST_PAIRS)
    if not (positive + negative <= ceiling).all():
        raise _diverged(rate)


def check_table(table: Floats, rate: float) -> None:
    if not -LARGEST_ENTRY < table.min() <= table.max() < LARGEST_ENTRY:  # false for NaN too
        raise _diverged(rate)


def _diverged(rate: float) -> Diverged:
    return Diverged(
        f"Training blew up: a learning rate of {rate:g} overshoots further with every step. "
        "Lower it, or put it back to automatic."
    )
