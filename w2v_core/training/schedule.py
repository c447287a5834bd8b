"""How a run unfolds: its batches, when it is looked at, and how its learning rate falls."""

from typing import TypeVar

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.settings import Resolved

Share = TypeVar("Share", float, Floats)

BATCH = 256  # pairs in one step of the torch engine
LAST_GAP_OVER_FIRST = 1000


def early_first(total: int, count: int) -> Ints:
    """`count` whole numbers from 0 to `total`, with gaps that grow by a constant factor.

    >>> early_first(999, 4).tolist()
    [0, 9, 99, 999]
    """
    growth = np.geomspace(1, LAST_GAP_OVER_FIRST, count) - 1
    return np.rint(total * growth / growth[-1]).astype(np.int64)


def falling_rate(settings: Resolved, progress: Share) -> Share:
    """A straight line from the learning rate down to zero, as in word2vec.c."""
    return settings.learning_rate * (1 - progress)
