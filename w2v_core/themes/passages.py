"""The things that get a theme: every row of a table, and a long text cut into passages.

>>> from w2v_core.reading.files import read_files
>>> from w2v_core.steps import finish
>>> table = b"stars,review\\n5,The soup was hot\\n3,\\n1,the soup was  hot\\n"
>>> passages = Passages.of(finish(read_files([("inn.csv", table)])))
>>> passages.texts, passages.distinct.tolist(), passages.repeated
(['The soup was hot', '', 'the soup was  hot'], [0, -1, 0], 1)
>>> passages.source(1), passages.column("stars")
('inn.csv, row 3', ['5', '3', '1'])
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.reading.documents import FileReport, Reading
from w2v_core.reading.prose import IS_UNSPACED, blocks

NONE = -1
SHORTEST, LONGEST = 250, 1000  # characters; a passage aims at a length between these
WANTED = 300  # passages; a short text gets short ones, so as to have about this many
UNSPACED_WORTH = 3  # a Chinese character says about as much as this many letters
LONG_DOCUMENT = 12_000  # characters, about 2,000 words: too long to have a single theme
MANY_FILES = 50  # so many short files are a collection, in which each is like a row
BREAKS = ("\n", ". ", "。", "। ", "! ", "? ", " ")  # where to cut, best first


@dataclass(frozen=True, eq=False)
class Passages:
    """In the order of the files. A table's empty and repeated rows are all here."""

    reading: Reading
    texts: list[str]
    files: Ints  # for each passage, an index into `reading.files`
    rows: Ints  # its place in that file's table, or NONE for prose
    documents: Ints  # the document that it is, or is part of; NONE for an empty row
    are_cut: bool  # whether some documents became several passages

    @classmethod
    def of(cls, reading: Reading) -> "Passages":
        size = passage_size(reading)
        texts: list[str] = []
        places: list[tuple[int, int, int]] = []
        for number, file in enumerate(reading.files):
            documents = range(reading.starts[number], reading.starts[number + 1])
            is_cut = _is_cut(file, reading)
            for row, document in _rows(file, documents):
                text = reading.documents[document].text if document != NONE else ""
                pieces = cut(text, size) if is_cut else [text]
                texts += pieces
                places += [(number, row, document)] * len(pieces)
        files, rows, sources = np.array(places, np.int32).T
        are_cut = np.count_nonzero(sources != NONE) > len(reading.documents)
        return cls(reading, texts, files, rows, sources, bool(are_cut))

    def __len__(self) -> int:
        return len(self.texts)

    @property
    def noun(self) -> str:
        """What to call one of them."""
        if self.are_cut:
            return "passage"
        if (self.rows != NONE).any():
            return "row"
        return "file" if len(self.reading.files) > 1 else "passage"

    @cached_property
    def distinct(self) -> Ints:
        """For each passage, its number among the different ones. Case and spacing do not count."""
        numbers = {"": NONE}
        plain = (" ".join(text.lower().split()) for text in self.texts)
        return np.array([numbers.setdefault(text, len(numbers) - 1) for text in plain], np.int32)

    @cached_property
    def firsts(self) -> Ints:
        """For each different text, the first passage that has it."""
        numbers, places = np.unique(self.distinct, return_index=True)
        return places[numbers != NONE]

    @property
    def empty(self) -> int:
        return int(np.count_nonzero(self.distinct == NONE))

    @property
    def repeated(self) -> int:
        """How many only repeat an earlier one."""
        return len(self) - self.empty - len(self.firsts)

    @cached_property
    def positions(self) -> np.ndarray:
        """How far through its file each passage starts, from 0 to 1."""
        starts = np.searchsorted(self.files, self.files)
        return (np.arange(len(self)) - starts) / np.bincount(self.files)[self.files]

    def column(self, name: str) -> list[str]:
        """One field of every passage. It is empty where the file has no such field."""
        columns = [f.table.columns.get(name) if f.table else None for f in self.reading.files]
        places = zip(self.files.tolist(), self.rows.tolist(), strict=True)
        return [cells[row] if (cells := columns[file]) else "" for file, row in places]

    def fields(self, passage: int) -> dict[str, str]:
        """The filled cells of a passage's row, apart from its text."""
        file, row = self.reading.files[self.files[passage]], int(self.rows[passage])
        return file.fields(row) if row != NONE else {}

    def source(self, passage: int) -> str:
        """Where a passage stands, to put under a quotation."""
        file, row = self.reading.files[self.files[passage]], int(self.rows[passage])
        if row != NONE:
            return file.source(row)
        if not self.are_cut:
            return file.name
        return f"{file.name}, {self.positions[passage]:.0%} of the way through"


def _rows(file: FileReport, documents: range) -> list[tuple[int, int]]:
    """Each row of the file with its document."""
    if not file.table:
        return [(NONE, document) for document in documents]
    filled = dict(zip(file.rows, documents, strict=True))
    return [(row, filled.get(row, NONE)) for row in range(len(file.table))]


def _is_cut(file: FileReport, reading: Reading) -> bool:
    """A spreadsheet's rows stay whole however long they are, so that it can be handed back."""
    is_long = file.characters > LONG_DOCUMENT * file.documents
    if file.table:
        return is_long and not file.table.numbers
    return is_long or len(reading.files) < MANY_FILES


def passage_size(reading: Reading) -> int:
    sample = reading.documents[0].text[:5000]
    worth = UNSPACED_WORTH if 2 * sum(bool(IS_UNSPACED(c)) for c in sample) > len(sample) else 1
    characters = sum(file.characters for file in reading.files)
    return int(np.clip(worth * characters / WANTED, SHORTEST, LONGEST)) // worth


def cut(text: str, size: int) -> list[str]:
    """Pieces of about `size` characters, which end with a paragraph or a sentence if they can."""
    pieces = [piece.strip() for piece in blocks(text, size, BREAKS)]
    return [piece for piece in pieces if piece] or [""]
