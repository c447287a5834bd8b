"""CSV files and spreadsheets to named columns."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from w2v_core.errors import InputError
from w2v_core.reading.documents import MAX_BYTES
from w2v_core.reading.tables import LABEL_NAME
from w2v_core.steps import Progress, Steps

csv.field_size_limit(MAX_BYTES)  # a cell may hold a whole book

DELIMITERS = "\t,;|"
HAS_DIGIT = re.compile(r"\d").search
HEAD = 200  # rows that decide the layout
TEXT_NAME = re.compile(r"(text|sentence|review|comment|content|body|message|tweet)s?", re.I)


def csv_columns(text: str, notes: list[str]) -> Steps[dict[str, list[str]]]:
    text = re.sub(r"\Asep=.\r?\n", "", text)  # Excel's hint
    delimiter = max(DELIMITERS, key=lambda delimiter: regularity(text[:200_000], delimiter))
    if not regularity(text[:200_000], delimiter):
        delimiter = "\0"  # one column, whose commas are just commas
    expected = text.count("\n") + 1
    try:
        return (
            yield from grid_columns(
                csv_rows(text, delimiter, strict=True), expected, notes, delimiter
            )
        )
    except csv.Error:
        # Many TSV files never quote, so a quotation mark that opens a cell need not close it.
        notes[:] = ["Its quotation marks do not pair up, so each line was read as one row."]
        rows = (line_cells(line, delimiter) for line in lines(text))
        return (yield from grid_columns(rows, expected, notes, delimiter))


def lines(text: str) -> Iterator[str]:
    """Unlike splitlines, this copies nothing at once, and a form feed does not end a row."""
    return (match[0] for match in re.finditer(r".*\n|.+", text))


def csv_rows(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def line_cells(line: str, delimiter: str) -> list[str]:
    quoting: Any = csv.QUOTE_NONE if delimiter == "\t" else csv.QUOTE_MINIMAL
    return next(csv.reader([line.rstrip("\r\n")], delimiter=delimiter, quoting=quoting), [])


def regularity(text: str, delimiter: str) -> float:
    """How well a delimiter cuts the first rows into equally many cells. 0 if it does not."""
    rows = [row for row in islice(csv_rows(text, delimiter), HEAD) if row]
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


def looks_like_table(text: str) -> bool:
    """Whether a file that is not called CSV is one.

    Prose read as a table would lose words, so this asks for regular rows and for a header.
    """
    head = text[:50_000]
    for delimiter in "\t,;":
        if head.count("\n") >= 3 and regularity(head, delimiter) >= 0.9:
            first, *below = filter(None, islice(csv_rows(head, delimiter), HEAD))
            if len(first) > 1 and max(map(len, first)) <= 40 and is_header(first, below):
                return True
    return False


def sheet_columns(data: bytes, notes: list[str]) -> Steps[dict[str, list[str]]]:
    """The sheet with the most text, together with any others that have the same columns."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    sheets = {}
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.height:
                rows = ([sheet_cell(cell) for cell in row] for row in sheet.iter_rows())
                sheets[name] = yield from grid_columns(rows, sheet.height, notes)
    except PasswordError:
        raise InputError("it is encrypted. Save a copy without the password.") from None
    except CalamineError:
        raise InputError(
            "it is damaged, or has a stray cell very far from the rest. Save it as CSV."
        ) from None
    main = max(sheets.values(), key=lambda s: sum(map(len, chain(*s.values()))), default={})
    alike = {name: sheet for name, sheet in sheets.items() if sheet.keys() == main.keys()}
    if others := [name for name in sheets if name not in alike]:
        notes.append(f"Sheets with other columns were left out: {', '.join(others)}.")
    columns = {name: [cell for sheet in alike.values() for cell in sheet[name]] for name in main}
    if main and len(alike) > 1:
        first = next(iter(main))
        columns.setdefault("sheet", [name for name, sheet in alike.items() for _ in sheet[first]])
    return columns


def sheet_cell(cell: Any) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def grid_columns(
    rows: Iterable[list[str]], expected: int, notes: list[str], delimiter: str = " "
) -> Steps[dict[str, list[str]]]:
    """Name the columns from the header, passing over empty rows and any title above it."""
    filled = (row for row in rows if any(row))
    head = list(islice(filled, HEAD))
    if not head:
        return {}
    if title_rows := count_title_rows(head):
        notes.append(f"Rows above the table were left out: {title_rows}.")
    head = head[title_rows:]
    width = max(len(head[0]), Counter(map(len, head)).most_common(1)[0][0])
    header = head.pop(0) if is_header(head[0], head[1:]) else []
    width = len(header) or width
    names = column_names(header + [""] * (width - len(header)))
    sizes = [sum(len(row[i]) for row in head if len(row) == width) for i in range(width)]
    longest = max(range(width), key=lambda i: (bool(TEXT_NAME.fullmatch(names[i])), sizes[i]))

    columns: list[list[str]] = [[] for _ in names]
    body, ragged = chain(head, filled), 0
    while batch := list(islice(body, 2000)):
        yield Progress(min(len(columns[0]) / expected, 1), "Reading rows")
        for row in batch:
            if len(row) > width and any(row[width:]):
                # The likely cause is a delimiter inside text that was not quoted.
                ragged += 1
                spilled = slice(longest, longest + len(row) - width + 1)
                row[spilled] = [f"{delimiter} ".join(row[spilled])]
            row += [""] * (width - len(row))
        for column, cells in zip(columns, zip(*batch, strict=False), strict=False):
            column += cells
    if ragged:
        notes.append(f"Rows with too many cells had them joined to “{names[longest]}”: {ragged:,}.")
    return dict(zip(names, columns, strict=True))


def count_title_rows(head: Sequence[list[str]]) -> int:
    """Rows at the top with far fewer cells filled than the table's rows have."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in head]
    # A low count, as rows may be ragged; but not the lowest, which may be a footer's.
    usual = sorted(filled[len(filled) // 2 :])[(len(filled) + 5) // 10]
    for row, cells in enumerate(head[:20]):
        unnamed_index = len(cells) == usual and not cells[0] and filled[row] == usual - 1
        names_text = filled[row] > 1 and any(map(TEXT_NAME.fullmatch, cells))
        if filled[row] > usual * 2 / 3 or unnamed_index or names_text:
            return row
    return 0


def is_header(row: list[str], below: Sequence[list[str]]) -> bool:
    """Whether a row names the columns: its cells are short and unlike those under them."""
    votes = 0
    for place, name in enumerate(cell.strip() for cell in row):
        cells = [other[place].strip() for other in below if place < len(other) and other[place]]
        if (TEXT_NAME.fullmatch(name) or LABEL_NAME.fullmatch(name.lower())) and name not in cells:
            return True
        if not name or not cells:
            continue
        typical = sorted(map(len, cells))[len(cells) // 2]
        if name in cells or len(name) > 150:
            votes -= 2
        elif all(map(HAS_DIGIT, cells)):
            votes += -1 if HAS_DIGIT(name) else 2
        elif typical > 20:
            votes += 1 if len(name) < typical / 2 and len(name.split()) <= 4 else -1
        elif len(set(cells)) <= len(cells) / 4:
            votes += 1
    return votes > 0


def column_names(header: list[str]) -> list[str]:
    """Every column gets a name, and no two the same."""
    names: dict[str, None] = {}
    for place, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"column {place}"
        names[f"{name} ({place})" if name in names else name] = None
    return list(names)
