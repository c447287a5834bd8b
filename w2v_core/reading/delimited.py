"""CSV and TSV files to tables."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from w2v_core.reading.documents import MAX_BYTES
from w2v_core.reading.grids import HEAD, grid_table
from w2v_core.reading.headers import is_header
from w2v_core.reading.records import File, Table
from w2v_core.steps import Steps

csv.field_size_limit(MAX_BYTES)  # a cell may hold a whole book

DELIMITERS = "\t,;|"
BARE_HEADER = re.compile(rf"\w[\w ]{{,40}}([{DELIMITERS}])(?:\w[\w ]{{,40}}\1)++\w[\w ]{{,40}}\n")
UNPAIRED = "Its quotation marks do not pair up, so each line is one row."


def read(file: File) -> Steps[Table]:
    text = without_hint(file.text)
    delimiter = find_delimiter(text)
    expected, noted = text.count("\n") + 1, len(file.notes)
    try:
        rows = csv_rows(lines(text), delimiter, strict=True)
        return (yield from grid_table(enumerate(rows, 1), expected, file, delimiter))
    except csv.Error:
        # Many TSV files never quote, so a quotation mark that opens a cell need not close it.
        file.notes[noted:] = [UNPAIRED]
        rows = (line_cells(line, delimiter) for line in lines(text))
        return (yield from grid_table(enumerate(rows, 1), expected, file, delimiter))


def without_hint(text: str) -> str:
    return re.sub(r"\Asep=.\n", "", text)  # Excel's


def find_delimiter(text: str) -> str:
    delimiter = max(DELIMITERS, key=lambda delimiter: regularity(text[:200_000], delimiter))
    if regularity(text[:200_000], delimiter):
        return delimiter
    # Rows may stop short of a bare header. Otherwise it is one column, with commas as commas.
    header = BARE_HEADER.match(text)
    return header[1] if header else "\0"


def lines(text: str) -> Iterator[str]:
    """Unlike splitlines, this copies nothing at once, and a form feed does not end a row."""
    return (match[0] for match in re.finditer(r".*\n|.+", text))


def csv_rows(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def line_cells(line: str, delimiter: str) -> list[str]:
    quoting: Any = csv.QUOTE_NONE if delimiter == "\t" else csv.QUOTE_MINIMAL
    return next(csv.reader([line.rstrip("\r\n")], delimiter=delimiter, quoting=quoting), [])


def regularity(text: str, delimiter: str) -> float:
    """How well a delimiter cuts the first rows into equally many cells. 0 if it does not."""
    rows = [row for row in islice(csv_rows(lines(text), delimiter), HEAD) if row]
    if not rows:
        return 0
    width, agreeing = Counter(map(len, rows)).most_common(1)[0]
    if width < 2 or sum(len(row) > 1 for row in rows) < 0.7 * len(rows):
        return 0
    # In prose a space follows each comma, and then only a header shows that this is a table.
    is_prose = len(re.findall(f"[{delimiter}](?! )", text)) < 0.7 * len(rows)
    if is_prose and (len(rows[0]) < 2 or not is_header(rows[0], rows[1:])):
        return 0
    return agreeing / len(rows)


def sniff(file: File) -> bool:
    """Whether a file that is not called CSV is one.

    Prose read as a table would lose words, so this asks for regular rows and for a header.
    """
    head = file.head
    for delimiter in "\t,;":
        if head.count("\n") >= 3 and regularity(head, delimiter) >= 0.9:
            first, *below = filter(None, islice(csv_rows(lines(head), delimiter), HEAD))
            if len(first) > 1 and max(map(len, first)) <= 40 and is_header(first, below):
                return True
    return False
