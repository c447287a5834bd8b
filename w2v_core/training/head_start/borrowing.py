"""The rows that a start lends to the words that it knows."""

from collections.abc import Sequence

import numpy as np

from w2v_core import english
from w2v_core.arrays import Floats, Ints
from w2v_core.cosines import unit
from w2v_core.start_file import StartFile
from w2v_core.vectors import loose

ROW_LENGTH = 3.0  # about that of English's rows; a file's numbers may be on any scale


def lenders(words: Sequence[str], start: str) -> list[list[int]]:
    """For each word, the start's words that it borrows from. An unknown word has none.

    >>> found = lenders(("Dog", "younger_sister's", "mr_xqzt"), "english")
    >>> [[english.vectors().words[i] for i in ids] for ids in found]
    [['dog'], ['younger', 'sister'], []]
    """
    id_of = (start.vectors if isinstance(start, StartFile) else english.vectors()).id_of

    def of(word: str) -> list[int]:
        if (whole := id_of(word)) is not None:
            return [whole]
        parts = loose(word).split("_")
        found = [i for part in parts if (i := id_of(part.removesuffix("'s"))) is not None]
        return found if len(found) == len(parts) else []

    return [of(word) for word in words]


def is_borrowed(words: tuple[str, ...], start: str) -> np.ndarray:
    return np.array([bool(ids) for ids in lenders(words, start)], bool)


def borrowed_rows(words: tuple[str, ...], start: str, dim: int) -> tuple[np.ndarray, Floats]:
    """Which words are known, and their rows: (tables, known words, at most `dim`)."""
    found = lenders(words, start)
    sizes = np.array([len(ids) for ids in found])
    known, sizes = sizes > 0, sizes[sizes > 0]
    if not known.any():
        return known, np.empty((0, 0, 0))
    parts = _rows(start, np.array([i for ids in found for i in ids]))
    means = np.add.reduceat(parts, np.cumsum(sizes) - sizes, axis=1) / sizes[:, None]
    return known, _narrowed(means, dim)


def _rows(start: str, ids: Ints) -> Floats:
    """English has both tables. A file has only a centre table."""
    if not isinstance(start, StartFile):
        return english.tables().rows(ids)
    rows = unit(start.vectors.matrix[ids])
    return ROW_LENGTH * unit(rows - rows.mean(axis=0))[None]


def _narrowed(tables: Floats, dim: int) -> Floats:
    """Rows that are too long keep the `dim` directions along which they reach furthest (SVD)."""
    if tables.shape[2] <= dim:
        return tables
    rows = tables.reshape(-1, tables.shape[2])
    return tables @ np.linalg.svd(rows, full_matrices=False).Vh[:dim].T
