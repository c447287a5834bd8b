"""The settings that suit a text of each size.

A short text needs many passes, a wide window and few dimensions; a long one needs the opposite.

>>> for_size("dim", 30_000), for_size("dim", 200_000), for_size("dim", 8_000_000)
(32, 48, 96)
"""

from typing import Any

import numpy as np

# fmt: off
TOKENS =              (3e3,   3e4,   1e5,   5e5,   2e6,   8e6,   1e8)
BY_SIZE = {
    "min_count":      (2,     3,     4,     5,     5,     10,    20),
    "dim":            (16,    26,    48,    64,    64,    96,    96),
    "window":         (12,    12,    10,    8,     8,     8,     5),
    "epochs":         (40,    17,    11,    10,    9,     10,    2),
    "learning_rate":  (0.05,  0.05,  0.04,  0.04,  0.04,  0.035, 0.025),
    "subsample":      (3e-3,  4e-4,  3e-4,  1e-4,  1e-4,  1e-4,  1e-4),
}
# fmt: on
WHOLE_NUMBERS = ("min_count", "window", "epochs")
DIM_STEP = 16  # whole vector registers for the fast engine
TINY_TEXT = 500  # tokens; such a text keeps every word, however rare or common


def min_count(tokens: int) -> int:
    """The fewest uses that earn a word a vector, in a text of this many tokens."""
    return 1 if tokens < TINY_TEXT else for_size("min_count", tokens)


def for_size(name: str, tokens: int) -> Any:
    """Read a setting off the table, along straight lines on logarithmic axes."""
    value = np.exp(np.interp(np.log(max(tokens, 1)), np.log(TOKENS), np.log(BY_SIZE[name])))
    if name == "dim":
        return DIM_STEP * round(value / DIM_STEP)
    return round(value) if name in WHOLE_NUMBERS else two_digits(value)


def two_digits(value: float) -> float:
    return float(f"{value:.2g}")
