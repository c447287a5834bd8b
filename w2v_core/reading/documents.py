"""What reading a set of files gives back."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.errors import InputError
from w2v_core.grouping import NO_GROUP

MEGABYTE = 1_000_000
MAX_BYTES = 200 * MEGABYTE  # of all files together, packed and unpacked
MAX_FILES = 20_000
NO_LABEL = ""  # as `label_column`: use no labels, whatever the table holds


@dataclass(frozen=True)
class ReadingOptions:
    """What the user insists on. `None` is chosen for each file from its content."""

    encoding: str | None = None
    text_column: str | None = None
    label_column: str | None = None
    file_encodings: tuple[tuple[str, str], ...] = ()  # (file, encoding), ahead of `encoding`

    def __post_init__(self) -> None:
        for encoding in filter(None, [self.encoding, *dict(self.file_encodings).values()]):
            try:
                b"text".decode(encoding, "replace")
            except (LookupError, UnicodeError):
                raise InputError(
                    f"There is no encoding called “{encoding}”. Try utf-8 or windows-1252."
                ) from None

    def encoding_of(self, file: str) -> str | None:
        return dict(self.file_encodings).get(file, self.encoding)


class Document(NamedTuple):
    """A stretch of prose, or one row of a table. No sentence runs past the end of a line."""

    text: str
    label: str | None = None


@dataclass
class FileReport:
    """What was found in one file."""

    name: str
    format: str = "text"
    encoding: str | None = None
    columns: tuple[str, ...] = ()
    text_column: str | None = None
    label_column: str | None = None
    documents: int = 0
    characters: int = 0
    notes: list[str] = field(default_factory=list)  # what was mended or left out


@dataclass(frozen=True, eq=False)
class Reading:
    name: str
    documents: list[Document]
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

    @property
    def nbytes(self) -> int:
        """Roughly the memory held."""
        return sum(file.characters + 120 * file.documents for file in self.files)
