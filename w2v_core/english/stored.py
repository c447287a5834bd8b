"""The file of general English: its words, their counts, and both tables at one byte a number."""

import functools
from pathlib import Path
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.vectors import Vectors

NAME = "english"
DIM = 192
FILE = Path(__file__).with_name("english.npz")
CREDIT = (
    "Trained on English [Wikipedia](https://en.wikipedia.org) by Wikipedia contributors, "
    "[CC BY-SA 3.0](https://creativecommons.org/licenses/by-sa/3.0/)."
)


class Tables(NamedTuple):
    words: tuple[str, ...]  # in lower case, commonest first
    counts: Ints
    levels: Ints  # int8, (2, words, dim): the centre table, then the context table
    steps: Floats  # (2, words, 1): what one level is worth in each row

    @classmethod
    def of(cls, words: tuple[str, ...], counts: Ints, centre: Floats, context: Floats) -> "Tables":
        both = np.stack([centre, context])
        steps = np.abs(both).max(axis=2, keepdims=True) / 127
        return cls(words, counts, np.rint(both / steps).astype(np.int8), steps)

    def rows(self, ids: Ints | slice = slice(None)) -> Floats:
        """These words' centre vectors and their context vectors: (2, words, dim)."""
        return self.levels[:, ids] * self.steps[:, ids]

    def save(self, path: Path) -> None:
        spelled = np.frombuffer("\n".join(self.words).encode(), np.uint8)
        np.savez(path, words=spelled, counts=self.counts, levels=self.levels, steps=self.steps)

    @classmethod
    def load(cls, path: Path) -> "Tables":
        with np.load(path, allow_pickle=False) as arrays:
            words = tuple(arrays["words"].tobytes().decode().split("\n"))
            return cls(words, arrays["counts"], arrays["levels"], arrays["steps"])

    def vectors(self) -> Vectors:
        """Each word's v + u, less the mean of all: what every word shares says nothing of one."""
        matrix = np.einsum("twd,tw->wd", self.levels, self.steps[..., 0])
        matrix -= matrix.mean(axis=0)
        return Vectors(self.words, matrix, self.counts)


@functools.cache
def tables() -> Tables:
    return Tables.load(FILE)


@functools.cache
def vectors() -> Vectors:
    """One copy serves everybody, so it cannot be written to."""
    shared = tables().vectors()
    shared.matrix.setflags(write=False)
    return shared
