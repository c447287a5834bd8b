"""Rows of cells, from a CSV file or a sheet, to a table with named columns."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from w2v_core.errors import InputError
from w2v_core.reading.options import NO_HEADER
from w2v_core.reading.records import File, Table, column
from w2v_core.reading.tables import LABEL_NAME
from w2v_core.steps import Progress, Steps

Row = tuple[int, list[str]]  # its number, and its cells

HAS_DIGIT = re.compile(r"\d").search
HEAD = 200  # rows that decide the layout
TOP = 30  # rows kept as they stand, for the user to find the header among
LONGEST_GAP = 1000  # more empty rows than this only part a stray cell from the table
TEXT_NAME = re.compile(r"(text|sentence|review|comment|content|body|message|tweet)s?", re.I)


def grid_table(
    rows: Iterable[Row], expected: int, file: File, delimiter: str = " "
) -> Steps[Table]:
    """Name the columns from the header, and pass over any title above it."""
    filled = (row for row in rows if row[1])
    head, wanted, found = [], file.options.header_row, 0
    for number, cells in filled:
        head.append((number, cells))
        found += any(cells) and number > (wanted or 0)
        if found == HEAD:
            break
    if not any(any(cells) for _, cells in head):
        return Table({})
    by_number = dict(head)
    top = [by_number.get(n, []).copy() for n in range(1, min(head[-1][0], TOP) + 1)]
    header_row, first_row = find_header(head, wanted, file.notes)
    head = [row for row in head if row[0] >= first_row]

    widths = [len(cells) for _, cells in head if any(cells)] or [0]
    header = by_number.get(header_row, [])
    width = max(len(header) or widths[0], Counter(widths).most_common(1)[0][0])
    width = len(header) or width
    names = column_names(header + [""] * (width - len(header)))
    whole = [cells for _, cells in head if len(cells) == width]
    sizes = [sum(len(cells[i]) for cells in whole) for i in range(width)]
    longest = max(range(width), key=lambda i: (bool(TEXT_NAME.fullmatch(names[i])), sizes[i]))

    by_column: dict[int, dict[int, str]] = defaultdict(dict)
    numbers: list[int] = []
    body, ragged = with_empty_rows(chain(head, filled), first_row), 0
    while batch := list(islice(body, 2000)):
        yield Progress(min(len(numbers) / expected, 1), "Reading rows")
        for row, (number, cells) in enumerate(batch, len(numbers)):
            numbers.append(number)
            if len(cells) > width and any(cells[width:]):
                # The likely cause is a delimiter inside text that was not quoted.
                ragged += 1
                spilled = slice(longest, longest + len(cells) - width + 1)
                cells[spilled] = [f"{delimiter} ".join(cells[spilled])]
            for place, cell in enumerate(cells):
                if cell:
                    by_column[place][row] = cell
    if ragged:
        file.notes.append(
            f"Rows with too many cells had them joined to “{names[longest]}”: {ragged:,}."
        )
    columns = {name: column(by_column.pop(i, {}), len(numbers)) for i, name in enumerate(names)}
    return Table(columns, numbers=numbers, header_row=header_row, top=top)


def with_empty_rows(rows: Iterable[Row], first: int) -> Iterator[Row]:
    for number, cells in rows:
        if 0 < number - first <= LONGEST_GAP:
            yield from ((empty, []) for empty in range(first, number))
        yield number, cells
        first = number + 1


def find_header(head: Sequence[Row], wanted: int | None, notes: list[str]) -> tuple[int, int]:
    """The numbers of the header's row, or NO_HEADER, and of the first row of data."""
    numbers, rows = zip(*(row for row in head if any(row[1])), strict=True)
    if wanted == NO_HEADER:
        return NO_HEADER, numbers[0]
    if wanted and wanted not in numbers:
        raise InputError(f"row {wanted:,} is empty, so it is no header. Choose another row.")
    start = numbers.index(wanted) if wanted else count_title_rows(rows)
    if start:
        notes.append(f"Rows above the table were left out: {start}.")
    if not (wanted or is_header(rows[start], rows[start + 1 :])):
        return NO_HEADER, numbers[start]
    return numbers[start], numbers[start] + 1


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
