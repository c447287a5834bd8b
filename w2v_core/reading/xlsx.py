"""Look an xlsx workbook over before it is loaded, as a tiny one can cost gigabytes.

The library that reads it fills in the whole rectangle around a sheet's cells, and gives every cell
its own copy of a string that the file stores once.
"""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable

from w2v_core.errors import InputError
from w2v_core.reading.documents import check_text_size

MOST_CELLS = 15_000_000  # in a sheet's rectangle, at 32 bytes each
ROOMY = 1_000_000  # a rectangle this small is loaded as it is
STRAY_ROWS, STRAY_COLUMNS = 1000, 50  # so many empty ones part a stray cell from the table

CELL = re.compile(rb'<(?:\w+:)?c\b[^<>]*? r="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>')
WHOLE_CELL = re.compile(CELL.pattern + rb"(?:[^<]++|<(?!/?(?:\w+:)?c\b))*+</(?:\w+:)?c>")
SHARED_STRING = re.compile(rb"<(?:\w+:)?si\b")
SHARED_USE = re.compile(rb' t="s"[^<>]*>\s*<(?:\w+:)?v>(\d{1,9})<')
# The style of a number too large for any date. Styled as a date, it would crash the library.
HUGE_NUMBERS_STYLE = re.compile(rb' s="\d+"(?=[^<>]*>\s*<(?:\w+:)?v>-?(?:\d{9}|[\d.]+[eE]\+?\d))')


def made_safe(data: bytes, notes: list[str]) -> bytes:
    """The workbook without its stray cells. One that would still cost too much is refused."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    strings = b"".join(part for name, part in parts.items() if "sharedstrings" in name.lower())
    lengths = [len(re.sub(rb"<[^<>]*>", b"", s)) for s in SHARED_STRING.split(strings)[1:]]
    size, changed = 0, False
    for name, part in parts.items():
        if b"sheetData" in part:
            uses = Counter(map(int, SHARED_USE.findall(part)))
            size += sum(lengths[i] * count for i, count in uses.items() if i < len(lengths))
            check_text_size(size)
            parts[name] = HUGE_NUMBERS_STYLE.sub(b"", without_strays(part, notes))
            changed |= len(parts[name]) != len(part)
    if not changed:
        return data
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return packed.getvalue()


def without_strays(sheet: bytes, notes: list[str]) -> bytes:
    cells = Counter(cell[1] for cell in CELL.finditer(sheet))
    by_column = Counter({column_number(letters): count for letters, count in cells.items()})
    by_row = Counter(int(cell[2]) for cell in CELL.finditer(sheet))
    if not cells or len(span(by_row)) * len(span(by_column)) <= max(ROOMY, 3 * cells.total()):
        return sheet
    rows, columns = fullest_run(by_row, STRAY_ROWS), fullest_run(by_column, STRAY_COLUMNS)
    if len(rows) * len(columns) > MOST_CELLS:
        raise InputError("its cells are spread over too large a sheet. Save it as CSV.")
    strays = []

    def unless_stray(cell: re.Match[bytes]) -> bytes:
        if int(cell[2]) in rows and column_number(cell[1]) in columns:
            return cell[0]
        strays.append((cell[1] + cell[2]).decode())
        return b""

    sheet = WHOLE_CELL.sub(unless_stray, sheet)
    if strays:
        notes.append(f"Stray cells were left out: {len(strays):,}, the first at {strays[0]}.")
    return sheet


def column_number(letters: bytes) -> int:
    """
    >>> column_number(b"A"), column_number(b"AB")
    (1, 28)
    """
    return sum((letter - ord("A") + 1) * 26**i for i, letter in enumerate(reversed(letters)))


def span(numbers: Iterable[int]) -> range:
    return range(min(numbers), max(numbers) + 1)


def fullest_run(counts: Counter[int], gap: int) -> range:
    """Of the runs of rows or columns between long gaps, the one with the most cells."""
    runs: list[list[int]] = []
    for number in sorted(counts):
        if not runs or number - runs[-1][-1] > gap:
            runs.append([])
        runs[-1].append(number)
    return span(max(runs, key=lambda run: sum(map(counts.__getitem__, run))))
