r"""Write vectors in the two formats of word2vec.c, which nearly every other tool reads.

Both open with a line that gives the number of words and the dimension. Then comes each word, a
space, and its numbers: spelled out in the text format, as 32-bit floats in the binary one.

>>> b"".join(text_format(Vectors(("dog", "cat"), np.array([[0.5, -1], [0.1, 2]], np.float32))))
b'2 2\ndog 0.5 -1\ncat 0.1 2\n'
"""

import gzip
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.errors import InputError
from w2v_core.formats.drafts import check_writable, replacing
from w2v_core.vectors import Vectors

BLOCK = 2000  # rows spelled out at a time
WHITESPACE = re.compile(r"\s")


def unbroken(words: Sequence[str]) -> list[str]:
    """The words with underscores for white space, which would end them early. All stay distinct."""
    taken, result = set(words), list(words)
    for i, word in enumerate(words):
        if WHITESPACE.search(word):
            result[i] = WHITESPACE.sub("_", word)
            while result[i] in taken:
                result[i] += "_"
            taken.add(result[i])
    return result


def spelled_rows(matrix: Floats, separator: str) -> Iterator[str]:
    """Each row in the fewest digits that read back as the same 32-bit floats."""
    import pyarrow as pa
    import pyarrow.compute as pc

    for start in range(0, len(matrix), BLOCK):
        numbers = pa.array(matrix[start : start + BLOCK].astype(np.float32).ravel())
        row_starts = np.arange(0, len(numbers) + 1, matrix.shape[1], dtype=np.int32)
        rows = pa.ListArray.from_arrays(row_starts, numbers.cast(pa.string()))
        yield from pc.binary_join(rows, separator).to_pylist()


def text_format(vectors: Vectors) -> Iterator[bytes]:
    yield f"{len(vectors)} {vectors.dim}\n".encode()
    for word, row in zip(unbroken(vectors.words), spelled_rows(vectors.matrix, " "), strict=True):
        yield f"{word} {row}\n".encode()


def binary_format(vectors: Vectors) -> Iterator[bytes]:
    yield f"{len(vectors)} {vectors.dim}\n".encode()
    for word, row in zip(unbroken(vectors.words), vectors.matrix.astype("<f4"), strict=True):
        yield word.encode() + b" " + row.tobytes() + b"\n"


FORMATS: dict[str, Callable[[Vectors], Iterator[bytes]]] = {
    ".txt": text_format,
    ".vec": text_format,
    ".bin": binary_format,
}


def _format_suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def check_destination(path: str | Path, *other_suffixes: str) -> None:
    """Refuse a name that cannot be saved to. Ask before training, so that no work is lost."""
    path = Path(path)
    if _format_suffix(path) not in FORMATS and path.suffix.lower() not in other_suffixes:
        endings = " or ".join([".txt", ".bin", *other_suffixes])
        raise InputError(f"Cannot tell which format {path.name} should be. End it in {endings}.")
    check_writable(path)


def save_vectors(vectors: Vectors, path: str | Path) -> None:
    """Write .txt, .vec or .bin, gzipped if .gz follows. A failure leaves any older file intact."""
    check_destination(path)
    if not np.isfinite(vectors.matrix).all():
        raise InputError("Some vectors are not finite. Train again with a lower learning rate.")
    path = Path(path)
    pieces = FORMATS[_format_suffix(path)](vectors)
    with replacing(path) as file:
        if path.suffix.lower() == ".gz":
            # No name or time in the header, so that equal vectors give equal files.
            with gzip.GzipFile("", "wb", compresslevel=4, fileobj=file, mtime=0) as packed:
                packed.writelines(pieces)
        else:
            file.writelines(pieces)
