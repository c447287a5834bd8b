"""Rows of cells, from a CSV file or a sheet, to a table with named columns."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, compress, islice, zip_longest

from w2v_core.reading.columns import TEXT_NAME
from w2v_core.reading.headers import Row, find_header
from w2v_core.reading.records import Columns, File, Table, column
from w2v_core.steps import Progress, Steps

HEAD = 200  # rows that decide the layout
TOP = 30  # rows kept as they stand, for the user to find the header among
LONGEST_GAP = 1000  # more empty rows than this only part a stray cell from the table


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
    if not found:
        return Table({})
    by_number = dict(head)
    top = [by_number.get(n, []).copy() for n in range(1, min(head[-1][0], TOP) + 1)]
    header_row, header, first_row = find_header(head, wanted, file.notes)
    head = [row for row in head if row[0] >= first_row]

    widths = [len(cells) for _, cells in head if any(cells)] or [0]
    width = len(header) or max(widths[0], Counter(widths).most_common(1)[0][0])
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
            for place in compress(range(width), cells):
                by_column[place][row] = cells[place]
    if ragged:
        file.notes.append(
            f"Rows with too many cells had them joined to “{names[longest]}”: {ragged:,}."
        )
    columns = {
        name: column(by_column.pop(place, {}), len(numbers))
        for place, name in enumerate(names)
        if place in by_column or (header and header[place])
    }
    top_names = column_names(names + [""] * (max(map(len, top)) - width))
    above: Columns = dict(zip(top_names, zip_longest(*top, fillvalue=""), strict=False))
    above = {name: cells for name, cells in above.items() if name in columns or any(cells)}
    return Table(columns, numbers=numbers, header_row=header_row, top=above)


def with_empty_rows(rows: Iterable[Row], first: int) -> Iterator[Row]:
    for number, cells in rows:
        if 0 < number - first <= LONGEST_GAP:
            yield from ((empty, []) for empty in range(first, number))
        yield number, cells
        first = number + 1


def column_names(header: list[str]) -> list[str]:
    """Every column gets a name, and no two the same."""
    names: dict[str, None] = {}
    for place, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"column {place}"
        names[f"{name} ({place})" if name in names else name] = None
    return list(names)
