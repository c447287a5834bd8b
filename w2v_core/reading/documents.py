"""What reading a set of files gives back: documents, each with its source and its fields.

>>> from w2v_core.reading.files import read_files
>>> from w2v_core.steps import finish
>>> table = b"stars,review\\n5,The soup was hot\\n3,\\n1,The bread was stale\\n"
>>> reading = finish(read_files([("inn.csv", table)]))
>>> reading.source(1), reading.fields(1)
('inn.csv, row 4', {'stars': '1'})
>>> reading.column("stars"), reading.files[0].table.columns["stars"]
(['5', '1'], ['5', '3', '1'])
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.errors import InputError
from w2v_core.grouping import NO_GROUP
from w2v_core.reading.options import NO_LABEL, ReadingOptions
from w2v_core.reading.records import Table

__all__ = ["NO_LABEL", "Document", "FileReport", "Reading", "ReadingOptions"]

MEGABYTE = 1_000_000
MAX_BYTES = 200 * MEGABYTE  # of all files together: packed, unpacked, and as text
MAX_FILES = 20_000
WHO = re.compile("speaker|sender|author|character|president", re.IGNORECASE)
WHEN = re.compile(r"(\w+[ _])?date|year|time(stamp)?|created([ _]at)?|datum|fecha", re.IGNORECASE)
LONGEST_CITED = 40


def check_text_size(characters: int) -> None:
    if characters > MAX_BYTES:
        raise InputError(
            f"its text goes past the limit of {MAX_BYTES // MEGABYTE} MB. Use a part of it."
        )


class Document(NamedTuple):
    """A stretch of prose, or one row of a table. No sentence runs past the end of a line."""

    text: str
    label: str | None = None


@dataclass
class FileReport:
    """What was found in one file."""

    name: str
    format: str = "plain text"
    encoding: str | None = None
    columns: tuple[str, ...] = ()  # that can be chosen as text
    text_columns: tuple[str, ...] = ()
    label_column: str | None = None
    documents: int = 0
    characters: int = 0
    notes: list[str] = field(default_factory=list)  # what was mended or left out
    table: Table | None = field(default=None, repr=False)  # None for prose
    rows: Sequence[int] = field(default=(), repr=False)  # each document's place in the table
    title_column: str | None = None  # names each record, as a row number otherwise does

    @property
    def summary(self) -> list[str]:
        """In sentences: which columns were used, and what was mended or left out."""
        if not self.text_columns:
            return self.notes
        text = ", ".join(f"“{name}”" for name in self.text_columns)
        labels = f" and the labels in “{self.label_column}”" if self.label_column else ""
        return [f"The text is in {text}{labels}.", *self.notes]

    def fields(self, row: int) -> dict[str, str]:
        columns = self.table.columns if self.table else {}
        cells = ((name, cells[row]) for name, cells in columns.items())
        return {name: cell for name, cell in cells if cell and name not in self.text_columns}

    def source(self, row: int) -> str:
        if not self.table:
            return self.name
        if self.title_column:
            return self.table.columns[self.title_column][row]
        table = self.table
        place = f"row {table.numbers[row]}" if table.numbers else f"record {row + 1}"
        sheet = table.sheets[row] if table.sheets else ""
        cited = (table.columns[name][row].strip()[:LONGEST_CITED] for name in self._cited_columns)
        return ", ".join(filter(None, [self.name, sheet, place, *cited]))

    @cached_property
    def _cited_columns(self) -> list[str]:
        """The first that says who wrote a row, and the first that says when."""
        names = [n for n in self.table.columns if n not in self.text_columns] if self.table else []
        return [name for kind in (WHO, WHEN) for name in list(filter(kind.fullmatch, names))[:1]]


@dataclass(frozen=True, eq=False)
class Reading:
    name: str
    documents: list[Document]  # file by file, in the order of `files`
    files: list[FileReport]
    problems: list[str]  # one message for each file that could not be read
    digest: str
    labelled_by: str  # "label" for a column, "file" for the names of files or folders
    # The stages of preparation done so far, so that a changed setting redoes only what follows it.
    prepared: dict[str, Any] = field(default_factory=dict, repr=False)

    @cached_property
    def labels(self) -> tuple[tuple[str, ...], Ints]:
        """The different labels, and for each document an index into them, or NO_GROUP."""
        names = tuple(sorted({document.label for document in self.documents if document.label}))
        numbers: dict[str | None, int] = {name: i for i, name in enumerate(names)}
        return names, np.array([numbers.get(d.label, NO_GROUP) for d in self.documents], np.int32)

    @cached_property
    def starts(self) -> Ints:
        """Where each file's documents start, and where the last file's end."""
        return np.cumsum([0, *(file.documents for file in self.files)])

    @cached_property
    def field_names(self) -> tuple[str, ...]:
        """Every column of every table, apart from the text."""
        tables = [(file.table, file.text_columns) for file in self.files if file.table]
        return tuple({n: None for table, text in tables for n in table.columns if n not in text})

    def column(self, name: str) -> list[str]:
        """One field of every document. It is empty where the document's file has no such field."""
        values: list[str] = []
        for file in self.files:
            cells = file.table.columns.get(name) if file.table else None
            values += [cells[row] for row in file.rows] if cells else [""] * file.documents
        return values

    def place(self, document: int) -> tuple[FileReport, int | None]:
        """A document's file, and its place in that file's table, if it has one."""
        number = int(np.searchsorted(self.starts, document, side="right")) - 1
        file = self.files[number]
        return file, file.rows[document - self.starts[number]] if file.table else None

    def fields(self, document: int) -> dict[str, str]:
        """The filled cells of a document's row, apart from its text."""
        file, row = self.place(document)
        return {} if row is None else file.fields(row)

    def source(self, document: int) -> str:
        """Where a document stands, to put under a quotation."""
        file, row = self.place(document)
        return file.name if row is None else file.source(row)

    @cached_property
    def nbytes(self) -> int:
        """Roughly the memory held. A table's documents mostly share their text with its cells."""
        return sum(
            max(file.characters, file.table.nbytes if file.table else 0) + 160 * file.documents
            for file in self.files
        )
