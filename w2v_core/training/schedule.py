"""When to look at a run. Most of the change comes early, so most of the looks do too."""

import numpy as np

from w2v_core.arrays import Ints

LAST_GAP_OVER_FIRST = 1000


def early_first(total: int, count: int) -> Ints:
    """`count` whole numbers from 0 to `total`, with gaps that grow by a constant factor.

    >>> early_first(999, 4).tolist()
    [0, 9, 99, 999]
    """
    growth = np.geomspace(1, LAST_GAP_OVER_FIRST, count) - 1
    return np.rint(total * growth / growth[-1]).astype(np.int64)
