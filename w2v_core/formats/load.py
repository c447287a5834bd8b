r"""Read word2vec text or binary, GloVe and fastText .vec files, gzipped or not.

The format is told from the content. Reading stops at `limit` words, so the commonest words of a
file of many gigabytes open in seconds.

>>> import io
>>> finish(read_vectors(io.BytesIO(b"dog 0.5 -1\ncat 0.1 2\n"), "glove.txt")).words
('dog', 'cat')
"""

import codecs
import gzip
import re
import zlib
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import BinaryIO, cast

import numpy as np

from w2v_core import english
from w2v_core.errors import InputError
from w2v_core.formats import records
from w2v_core.steps import Progress, Steps, finish
from w2v_core.vectors import Vectors

MOST_DIMENSIONS = 4096
MOST_NUMBERS = 250_000_000  # 1 GB of 32-bit floats
LARGEST_NUMBER = 1e15  # beyond this, a squared length overflows 32 bits
NUMBERS_PER_STEP = 200_000
EXPECTED = "Give a word2vec, GloVe or fastText .vec file: on each line, a word and its numbers."
OTHER_FORMATS = {
    b"\xba\x16\x4f\x2f": "is a whole fastText model. Open the .vec file that comes with it.",
    b"PK\x03\x04": "is a zip archive. Unpack it and open the file of vectors inside.",
    b"\x80": "is a saved Python object. Write it with gensim's save_word2vec_format instead.",
    codecs.BOM_UTF16_LE: "is saved as UTF-16. Save it as UTF-8.",
    codecs.BOM_UTF16_BE: "is saved as UTF-16. Save it as UTF-8.",
}


def load_vectors(path: str | Path, limit: int | None = None) -> Vectors:
    """The vectors in a file, or its first `limit` words.

    "english" is the built-in general English. A file of that name is "./english".
    """
    return finish(open_vectors(path, limit))


def holds_vectors(path: Path) -> bool:
    """Whether a file is meant as vectors rather than text, even if it is too damaged to read."""
    if {".bin", ".vec"} & {suffix.lower() for suffix in path.suffixes[-2:]}:
        return True
    try:
        with path.open("rb") as file:
            opening = _peek(_unpacked(file), 1 << 16).replace(b"\0", b"")
    except (OSError, EOFError, zlib.error):
        return False
    fractions = re.findall(rb"\d[.,]\d", opening)
    return bool(re.match(rb"\W*\d+ +\d+ *\r?\n", opening)) or 2 * len(fractions) > len(
        opening.split()
    )


def open_vectors(path: str | Path, limit: int | None = None) -> Steps[Vectors]:
    if path == english.NAME:
        _check_limit(limit)
        return english.vectors().first(limit)
    try:
        with Path(path).open("rb") as file:
            return (yield from read_vectors(file, Path(path).name, limit))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error


def read_vectors(
    file: BinaryIO, name: str, limit: int | None = None, most_numbers: int = MOST_NUMBERS
) -> Steps[Vectors]:
    _check_limit(limit)
    size = file.seek(0, 2)
    file.seek(0)
    unpacked = _unpacked(file)
    try:
        for opening, remedy in OTHER_FORMATS.items():
            if _peek(unpacked, len(opening)) == opening:
                raise InputError(remedy)
        return (yield from _read(unpacked, limit, most_numbers, lambda: file.tell() / size))
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{name} is damaged or cut short. Download it again.") from error
    except InputError as error:
        raise InputError(f"{name} {error}") from error


def _check_limit(limit: int | None) -> None:
    if limit is not None and limit < 1:
        raise InputError(f"The limit must be at least 1 word, not {limit}.")


def _unpacked(file: BinaryIO) -> BinaryIO:
    return cast(BinaryIO, gzip.GzipFile(fileobj=file)) if _peek(file, 2) == b"\x1f\x8b" else file


def _peek(file: BinaryIO, size: int) -> bytes:
    position, data = file.tell(), file.read(size)
    file.seek(position)
    return data


def _start(file: BinaryIO) -> tuple[int | None, int, records.Records]:
    """The number of words that a header promises, the dimension, and the records."""
    if _peek(file, 3) == codecs.BOM_UTF8:
        file.read(3)
    opening = _peek(file, records.CHUNK)
    header, _, rest = opening.lstrip().partition(b"\n")
    fields = header.split()
    has_header = len(fields) == 2 and all(field.isdigit() and len(field) < 12 for field in fields)
    if not has_header and (len(fields) < 3 or not records.NUMBER.fullmatch(fields[-1])):
        raise InputError(f"does not start like a file of vectors. {EXPECTED}")
    dim = int(fields[1]) if has_header else len(fields) - 1
    if not 2 <= dim <= MOST_DIMENSIONS:
        raise InputError(f"has dimension {dim:,}, not 2 to {MOST_DIMENSIONS:,}. {EXPECTED}")
    if not has_header:
        return None, dim, records.text_records(file, dim, first_line=1)
    lines_read = file.read(len(opening) - len(rest)).count(b"\n")
    if records.is_binary(rest, dim):
        return int(fields[0]), dim, records.binary_records(file, dim)
    return int(fields[0]), dim, records.text_records(file, dim, first_line=lines_read + 1)


def _read(
    file: BinaryIO, limit: int | None, most_numbers: int, share_read: Callable[[], float]
) -> Steps[Vectors]:
    promised, dim, entries = _start(file)
    too_large = InputError(
        f"holds more than {most_numbers:,} numbers. "
        f"Read only its first {most_numbers // dim:,} words, or fewer, by giving a limit."
    )
    if promised and min(promised, limit or promised) * dim > most_numbers:
        raise too_large
    words: list[bytes] = []
    numbers = bytearray()  # grows in place, so the table is never in memory twice
    wanted = islice(entries, limit)
    while block := _next_block(wanted, NUMBERS_PER_STEP // max(dim, 20)):
        rows = np.array([row for _, row in block])
        usable = (np.abs(rows) < LARGEST_NUMBER).all(axis=1)
        if not usable.all():
            word = block[np.argmin(usable)][0][:60].decode(errors="replace")
            raise InputError(f"has a huge or missing number for {word!r}. Remove that word.")
        words += [word for word, _ in block]
        numbers += rows.astype(np.float32).tobytes()
        if len(words) * dim > most_numbers:
            raise too_large
        yield Progress(max(share_read(), len(words) / limit if limit else 0), "Reading vectors")
    if not words:
        raise InputError(f"holds no vectors. {EXPECTED}")
    if promised and len(words) < min(promised, limit or promised):
        raise InputError(
            f"ends after {len(words):,} of the {promised:,} words that its first line promises. "
            f"Download it again, or read what is there with a limit of {len(words)}."
        )
    notes = []
    if len(words) == limit and limit != promised and (promised or _peek(file, 64).strip()):
        total = f" of {promised:,}" if promised else ""
        notes.append(f"Only the first {limit:,}{total} words were read.")
    return _distinct(words, np.frombuffer(numbers, np.float32).reshape(-1, dim), notes)


def _next_block(entries: records.Records, size: int) -> list[tuple[bytes, np.ndarray]]:
    try:
        return list(islice(entries, size))
    except InputError as error:
        raise InputError(f"cannot be read: {error}. Mend or remove that line.") from error


def _distinct(spellings: list[bytes], matrix: np.ndarray, notes: list[str]) -> Vectors:
    """Keep the first vector of a word that has several, as gensim does."""
    first: dict[str, int] = {}
    for i, spelling in enumerate(spellings):
        # word2vec.c cuts long words in the middle of a character, so stray bytes are not fatal.
        first.setdefault(spelling.decode(errors="backslashreplace"), i)
    if garbled := sum(word.encode() != spellings[i] for word, i in first.items()):
        notes.append(f"Words that are not UTF-8 ({garbled:,}) show their stray bytes, as in \\xe9.")
    if repeats := len(spellings) - len(first):
        notes.append(f"Repeats of a word ({repeats:,}) were left out; its first vector is kept.")
        matrix = matrix[list(first.values())]
    return Vectors(tuple(first), matrix, notes=tuple(notes))
