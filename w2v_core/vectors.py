"""Word vectors: what a run leaves behind, or what a file of vectors holds."""

from dataclasses import dataclass

from w2v_core.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Vectors:
    words: tuple[str, ...]
    matrix: Floats  # float32, one row a word
    counts: Ints | None = None
