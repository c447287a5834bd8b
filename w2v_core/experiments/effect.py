"""Did a setting change a measure, or is the difference only the luck of the seeds?

Every value of the setting is trained with the same seeds, so the results form a table with one
row a value and one column a seed. The test is a repeated-measures analysis of variance on it.

>>> judge(np.array([[0.21, 0.20, 0.22], [0.61, 0.62, 0.60]]), matters=0.03).verdict
'real'
>>> judge(np.array([[0.21, 0.60, 0.35], [0.50, 0.22, 0.41]]), matters=0.03).verdict
'noise'
"""

from typing import Literal, NamedTuple

import numpy as np

from w2v_core.arrays import Floats

MIN_SEEDS = 3
# Stricter than the usual 0.05, because people look at several measures of one sweep.
SIGNIFICANCE = 0.01


class Effect(NamedTuple):
    verdict: Literal["real", "tiny", "noise"]
    size: float  # the highest mean less the lowest
    noise: float  # the standard deviation between seeds, pooled over the values


def judge(table: Floats, matters: float) -> Effect:
    """`matters` is the smallest difference that anyone would care about."""
    size = float(np.ptp(table.mean(axis=1)))
    noise = float(np.sqrt(table.var(axis=1, ddof=1).mean()))
    if chance_of_luck(table) >= SIGNIFICANCE:
        return Effect("noise", size, noise)
    return Effect("real" if size >= matters else "tiny", size, noise)


def chance_of_luck(table: Floats) -> float:
    """The p-value: how often seeds alone would make the rows differ this much."""
    from scipy.special import fdtrc

    values, seeds = table.shape
    table = table - table.mean(axis=0)  # a seed that is lucky for every value says nothing
    effects = table.mean(axis=1, keepdims=True)
    scatter = (table - effects) @ (table - effects).T
    explained, unexplained = seeds * np.sum(effects**2), np.trace(scatter)
    if unexplained < 1e-20:
        return float(explained < 1e-20)
    # Some values are far noisier than others, which would make luck look like an effect. The
    # Greenhouse–Geisser correction allows for that by counting fewer degrees of freedom.
    freedom = unexplained**2 / np.sum(scatter**2) if values > 2 else 1
    return float(fdtrc(freedom, freedom * (seeds - 1), explained / unexplained * (seeds - 1)))


def lone_cause(table: Floats, matters: float) -> tuple[int, Effect] | None:
    """If one value accounts for nearly all of an effect: its row, and the effect without it."""
    if len(table) < 4:
        return None
    means = table.mean(axis=1)
    odd = int(np.argmax(np.abs(means - np.median(means))))
    rest = judge(np.delete(table, odd, axis=0), matters)
    return (odd, rest) if rest.size < np.ptp(means) / 4 else None
