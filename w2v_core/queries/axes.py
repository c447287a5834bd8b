"""Directions that words define: an axis from "he" to "she", the plane of an analogy, a centre.

>>> words = ("he", "she", "aunt", "table")
>>> vectors = Vectors(words, np.array([[1, 0, 0], [0, 1, 0], [0, 1, 1], [0, 0, 1.0]]))
>>> (vectors.directions @ axis(vectors, [0], [1])).round(2).tolist()
[-0.71, 0.71, 0.5, 0.0]
>>> odd_one_out(vectors, [0, 1, 2])[0].word
'he'
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.cosines import unit
from w2v_core.errors import InputError
from w2v_core.vectors import Match, Vectors

TINY = 1e-6


def axis(vectors: Vectors, start: Sequence[int], end: Sequence[int]) -> Floats:
    """The unit direction from one set of words to another. Several a side give a steadier axis."""
    if not len(start) or not len(end):
        raise InputError("An axis needs a word at each end.")
    ends = [vectors.directions[list(ids)].mean(axis=0) for ids in (start, end)]
    if np.linalg.norm(ends[1] - ends[0]) < TINY:
        raise InputError("Both ends of an axis point the same way. Choose words that differ.")
    return unit(ends[1] - ends[0])


def outermost(points: Floats, count: int) -> Ints:
    """The rows that lie furthest out, taking turns among eight compass directions."""
    angles = np.arange(8) * np.pi / 4
    spread = (points - points.mean(axis=0)) / (points.std(axis=0) + TINY)
    in_turn = np.argsort(-spread @ np.array([np.cos(angles), np.sin(angles)]), axis=0).ravel()
    return np.array(list(dict.fromkeys(in_turn[: 8 * count].tolist()))[:count], np.intp)


def odd_one_out(vectors: Vectors, ids: Sequence[int]) -> list[Match]:
    """Each word's mean cosine with the others, lowest first. The first word is the odd one."""
    ids = list(dict.fromkeys(ids))
    if len(ids) < 3:
        raise InputError("It takes at least three different words for one to be odd.")
    cosines = vectors.directions[ids] @ vectors.directions[ids].T
    fit = (cosines.sum(axis=1) - cosines.diagonal()) / (len(ids) - 1)
    return [Match(vectors.words[ids[i]], float(fit[i])) for i in np.argsort(fit, kind="stable")]


def angle_between_steps(vectors: Vectors, a: int, b: int, d: int, c: int) -> float:
    """In degrees, between a − b and d − c. In a perfect analogy it is 0."""
    first, second = unit(vectors.directions[[a, d]] - vectors.directions[[b, c]])
    return float(np.degrees(np.arccos(np.clip(first @ second, -1, 1))))


class Parallelogram(NamedTuple):
    corners: Floats  # a, b, c and a − b + c. These four lie exactly in the plane.
    answers: Floats


def parallelogram(vectors: Vectors, a: int, b: int, c: int, others: Sequence[int]) -> Parallelogram:
    """A flat, true-to-scale picture of a − b + c: b is the origin, and c lies to its right.

    The other words lie off that plane, and their shadows would look nearer the sum than they are.
    So each is swung into the plane round the line from c to the sum. That keeps its distance from
    both, and the angle between its step from c and the step from b to a.
    """
    start, minus, plus = vectors.directions[[a, b, c]].astype(np.float64)
    plane, sides = np.linalg.qr(np.array([plus - minus, start - minus]).T)
    plane = plane * np.where(sides.diagonal() < 0, -1, 1)
    corners = (np.array([start, minus, plus, start - minus + plus]) - minus) @ plane
    x, y = forwards = unit(corners[0])
    sideways = np.array([y, -x])
    steps = vectors.directions[list(others)] - plus
    along = steps @ plane @ forwards
    off = np.sqrt(np.maximum(np.vecdot(steps, steps) - along**2, 0))
    off = np.copysign(off, steps @ plane @ sideways)
    return Parallelogram(corners, corners[2] + np.outer(along, forwards) + np.outer(off, sideways))
