"""What a reader is given, and what it gives back.

A reader takes a `File`. It returns prose, a paragraph a line, or a `Table` of records:

>>> table = Table.of([{"speaker": "Ann", "text": "Hello."}, {"text": "Who is there?"}], "text")
>>> table.columns
{'speaker': ['Ann', ''], 'text': ['Hello.', 'Who is there?']}
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any

from w2v_core.reading.options import FileOptions

Columns = dict[str, Sequence[str]]  # every column has a cell for every row


@dataclass
class File:
    name: str
    data: bytes
    options: FileOptions = field(default_factory=FileOptions)
    text: str = ""  # decoded, with Unix line ends; empty for a binary format
    notes: list[str] = field(default_factory=list)  # for the user: what was mended or left out

    @property
    def head(self) -> str:
        """Enough of the text to tell its format by."""
        return self.text[:50_000]


@dataclass(eq=False)
class Table:
    """Every record of a file, in order, empty and repeated ones too. All cells are strings."""

    columns: Columns
    text: tuple[str, ...] = ()  # the columns of text, if the format says which they are
    label: str | None = None  # likewise; NO_LABEL if no column should be taken for one
    elsewhere: tuple[str, ...] = ()  # fields of other records in the file, which could be chosen
    # Only a spreadsheet or CSV file has these.
    numbers: Sequence[int] = ()  # of each row, as a spreadsheet shows it
    sheets: Sequence[str] = ()  # of each row, if several were read
    header_row: int | None = None
    top: Columns = field(default_factory=dict)  # the first rows, with any title and header

    @classmethod
    def of(
        cls, records: Iterable[Mapping[str, str]], *text: str, label: str | None = None
    ) -> "Table":
        """From one dictionary a record. A record may lack any field."""
        cells: dict[str, dict[int, str]] = defaultdict(dict)
        count = 0
        for count, record in enumerate(records, 1):
            for name, cell in record.items():
                cells[name][count - 1] = cell
        columns = {name: column(cells[name], count) for name in dict.fromkeys([*cells, *text])}
        return cls(columns, text, label)

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    @property
    def nbytes(self) -> int:
        """Roughly the memory held, judged from a few cells of each column."""
        total = 0
        for cells in self.columns.values():
            held = list(cells.filled.values()) if isinstance(cells, SparseColumn) else cells
            step = len(held) // 100 + 1
            total += step * sum(len(cell) + 60 if cell else 8 for cell in held[::step])
        return total


class SparseColumn(Sequence[str]):
    """A column whose empty cells cost nothing, as a wide table may be nearly all empty."""

    def __init__(self, filled: dict[int, str], length: int) -> None:
        self.filled, self.length = filled, length

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[str]:
        return map(self.filled.get, range(self.length), repeat(""))

    def __getitem__(self, place: Any) -> Any:
        rows = range(self.length)[place]
        if isinstance(rows, int):
            return self.filled.get(rows, "")
        return list(map(self.filled.get, rows, repeat("")))


def column(filled: dict[int, str], length: int) -> Sequence[str]:
    """From the cells that are there, by row."""
    sparse = SparseColumn(filled, length)
    return sparse if len(filled) < length / 10 else list(sparse)
