r"""Read word2vec, GloVe and fastText files, tables from R or pandas, and the Projector's pair.

The format is told from the content. Reading stops at `limit` words, so the commonest words of a
file of many gigabytes open in seconds.

>>> import io
>>> finish(read_vectors(io.BytesIO(b"dog 0.5 -1\ncat 0.1 2\n"), "glove.txt")).words
('dog', 'cat')
"""

import codecs
import csv
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import BinaryIO

import numpy as np

from w2v_core import english
from w2v_core.arrays import Floats
from w2v_core.errors import InputError
from w2v_core.formats import project_file, records
from w2v_core.formats.layout import EXPECTED, Layout, layout_of
from w2v_core.formats.packed import DAMAGED, Contents, peek, projector_words, unpack
from w2v_core.formats.records import Record
from w2v_core.memory import BUDGET, Reservation
from w2v_core.steps import Progress, Steps, finish
from w2v_core.vectors import Vectors

MOST_NUMBERS = 250_000_000  # 1 GB of 32-bit floats
LARGEST_NUMBER = 1e15  # beyond this, a squared length overflows 32 bits
NUMBERS_PER_STEP = 200_000
WORD_BYTES = 400  # a word's spellings, and its places in the look-up tables
FEWER_WORDS = "Keep only its first words, or try again when others have finished."
FRACTION = re.compile(rb"[-+]?\d*[.,]\d+([eE][-+]?\d+)?")
PROJECTOR_NAMES = ("vectors.tsv", "tensors.tsv")
OTHER_FORMATS = {
    b"\xba\x16\x4f\x2f": "is a whole fastText model. Open the .vec file that comes with it.",
    b"\x80": "is a saved Python object. Write it with gensim's save_word2vec_format instead.",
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
            opening = peek(unpack(file).vectors, 1 << 16).replace(b"\0", b"")
    except (InputError, *DAMAGED):
        return False
    if re.match(rb"\W*\d+ +\d+ *\r?\n", opening):
        return True
    # Most fields are fractions, with a point or, where commas part no fields, with a comma.
    fields = re.findall(rb"[^\s,;]+" if re.search(rb"\d\.\d", opening) else rb"[^\s;]+", opening)
    return 2 * sum(bool(FRACTION.fullmatch(field)) for field in fields) > len(fields)


def open_vectors(path: str | Path, limit: int | None = None) -> Steps[Vectors]:
    if path == english.NAME:
        _check_limit(limit)
        return english.vectors().first(limit)
    path = Path(path)
    beside = path.with_name("metadata.tsv") if path.name in PROJECTOR_NAMES else None
    try:
        with ExitStack() as files:
            file = files.enter_context(path.open("rb"))
            metadata = (
                files.enter_context(beside.open("rb")) if beside and beside.exists() else None
            )
            return (yield from read_vectors(file, path.name, limit, metadata=metadata))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from error


def read_vectors(
    file: BinaryIO,
    name: str,
    limit: int | None = None,
    most_numbers: int = MOST_NUMBERS,
    metadata: BinaryIO | None = None,
) -> Steps[Vectors]:
    """`metadata` has the words for the Projector's file of numbers, unless a zip holds both."""
    _check_limit(limit)
    size = file.seek(0, 2)
    file.seek(0)
    if project_file.is_project(name, peek(file, 99)):
        return project_file.Contents(file, name).vectors().first(limit)
    try:
        contents = Contents(file, metadata) if metadata else unpack(file)
        for opening, remedy in OTHER_FORMATS.items():
            if peek(contents.vectors, len(opening)) == opening:
                raise InputError(remedy)
        return (yield from _read(contents, limit, most_numbers, lambda: file.tell() / size))
    except DAMAGED as error:
        raise InputError(f"{name} is damaged or cut short. Download it again.") from error
    except InputError as error:
        raise type(error)(f"{name} {error}") from error


def _check_limit(limit: int | None) -> None:
    if limit is not None and limit < 1:
        raise InputError(f"The limit must be at least 1 word, not {limit}.")


def _start(contents: Contents) -> tuple[Layout, Iterator[Record]]:
    file = contents.vectors
    if peek(file, 3) == codecs.BOM_UTF8:
        file.read(3)
    layout = layout_of(peek(file, records.CHUNK), has_words=not contents.metadata)
    first_line = file.read(layout.start).count(b"\n") + 1
    if layout.binary:
        return layout, records.binary_records(file, layout.dim)
    if contents.metadata:
        lines = records.lines(file, layout.dim, first_line)
        return layout, _labelled(lines, projector_words(contents.metadata), layout.dim)
    return layout, records.text_records(file, layout.dim, first_line, layout.dialect)


def _labelled(
    lines: Iterator[tuple[int, bytes]], words: Iterator[bytes], dim: int
) -> Iterator[Record]:
    for number, line in lines:
        if len(numbers := line.split()) != dim:
            raise InputError(f"line {number:,} should have {dim} numbers, but has {len(numbers)}")
        if (word := next(words, None)) is None:
            raise InputError(f"line {number:,} has no word in the metadata")
        yield Record(word, b" ".join(numbers), number)
    if next(words, None) is not None:
        raise InputError("the metadata has a line more than there are vectors")


def _read(
    contents: Contents, limit: int | None, most_numbers: int, share_read: Callable[[], float]
) -> Steps[Vectors]:
    layout, entries = _start(contents)
    promised, dim = layout.promised, layout.dim
    too_large = InputError(
        f"holds more than {most_numbers:,} numbers. "
        f"Read only its first {most_numbers // dim:,} words, or fewer, by giving a limit."
    )
    if promised and min(promised, limit or promised) * dim > most_numbers:
        raise too_large
    room, each_word = Reservation(0, "is large: it", FEWER_WORDS), 8 * dim + WORD_BYTES
    room.grow_to(each_word * min(promised or 0, limit or most_numbers))  # with unit vectors
    words: list[bytes] = []
    numbers = bytearray()  # grows in place, so the table is never in memory twice
    for block, rows in _blocks(islice(entries, limit), layout):
        usable = (np.abs(rows) < LARGEST_NUMBER).all(axis=1)
        if not usable.all():
            word = block[np.argmin(usable)].word[:60].decode(errors="replace")
            raise InputError(f"has a huge or missing number for {word!r}. Remove that word.")
        words += [record.word for record in block]
        numbers += rows.astype(np.float32).tobytes()
        if len(words) * dim > most_numbers:
            raise too_large
        room.taken = len(numbers)
        room.grow_to(max(room.nbytes, each_word * len(words)))
        yield Progress(max(share_read(), len(words) / limit if limit else 0), "Reading vectors")
    if not words:
        raise InputError(f"holds no vectors. {EXPECTED}")
    if promised and len(words) < min(promised, limit or promised):
        raise InputError(
            f"ends after {len(words):,} of the {promised:,} words that its first line promises. "
            f"Download it again, or read what is there with a limit of {len(words)}."
        )
    notes = []
    if (
        len(words) == limit
        and limit != promised
        and (promised or peek(contents.vectors, 64).strip())
    ):
        total = f" of {promised:,}" if promised else ""
        notes.append(f"Only the first {limit:,}{total} words were read.")
    vectors = _distinct(words, np.frombuffer(numbers, np.float32).reshape(-1, dim), notes)
    if BUDGET.limit:
        _ = vectors.directions  # a server makes these now, while their room is still promised
    return vectors


def _blocks(entries: Iterator[Record], layout: Layout) -> Iterator[tuple[list[Record], Floats]]:
    rows = records.binary_rows if layout.binary else records.text_rows
    try:
        while block := list(islice(entries, NUMBERS_PER_STEP // max(layout.dim, 20))):
            yield block, rows(block, layout.dim)
    except (InputError, csv.Error) as error:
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
