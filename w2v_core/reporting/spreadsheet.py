"""The user's own table with theme columns added, as CSV or xlsx. Text stays text in both."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any

import numpy as np

from w2v_core.errors import InputError
from w2v_core.formats.tables import without_formulas
from w2v_core.memory import reserved
from w2v_core.reading.records import Columns
from w2v_core.steps import Progress, Steps, finish
from w2v_core.themes import Passages, Themes

MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 1_048_575, 16_384, 32_767  # Excel's limits
# Only what Excel would show as it was written: not 007, 1.50, or a card's sixteen digits.
NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,10})(\.[0-9]{0,8}[1-9])?")
MOST_DIGITS = 15
ISO_DATE = re.compile(r"(19[1-9]|2[0-9][0-9])[0-9]-[0-9]{2}-[0-9]{2}( [0-9]{2}:[0-9]{2}:[0-9]{2})?")
NARROWEST, WIDEST = 9, 60  # characters
BYTES_PER_CELL, BYTES_PER_LETTER = 400, 8
XLSX_WORK = "Writing an xlsx file", "Save it as CSV."


def with_themes(themes: Themes) -> Columns:
    """Every row or passage in order, empty and repeated ones too."""
    columns = own_columns(themes.passages)
    names = [theme.name for theme in themes.themes] + [""]  # the last is for NO_GROUP
    labels, strengths = themes.labels.tolist(), themes.strengths.round(2).tolist()
    add(columns, "theme", [names[label] for label in labels])
    pairs = zip(labels, strengths, strict=True)
    add(columns, "theme strength", [f"{strength:.2g}" * (label >= 0) for label, strength in pairs])
    return columns


def own_columns(passages: Passages) -> Columns:
    """A table's columns as they were read. A passage of prose gets its source and its text."""
    files = passages.reading.files
    is_table = all(file.table for file in files) and not passages.are_cut
    names = dict.fromkeys(name for file in files if file.table for name in file.table.columns)
    if passages.are_cut:  # or each passage would carry its whole document
        whole = (file for file in files if file.table and not file.table.numbers)
        cut = {name for file in whole for name in file.text_columns}
        names = dict.fromkeys(name for name in names if name not in cut)
    columns: Columns = {name: passages.column(name) for name in names}
    if not is_table or len(files) > 1:
        add(columns, "source", [passages.source(i) for i in range(len(passages))])
    if not is_table:
        add(columns, "passage", passages.texts)
    return columns


def add(columns: Columns, name: str, cells: Sequence[str]) -> None:
    """Under a name of its own, so that none of the user's columns is lost."""
    taken, number, free = {name.casefold() for name in columns}, 1, name
    while free in taken:
        number += 1
        free = f"{name} {number}"
    columns[free] = cells


def csv_bytes(header: Iterable[str], rows: Iterable[Iterable[str]]) -> bytes:
    # Without the byte order mark, Excel garbles accents.
    text = io.TextIOWrapper(file := io.BytesIO(), "utf-8-sig", "replace", newline="")
    writer = csv.writer(text)
    writer.writerow(map(without_formulas, header))
    writer.writerows(map(without_formulas, row) for row in rows)
    text.flush()
    return file.getvalue()


def as_csv(columns: Mapping[str, Sequence[str]]) -> bytes:
    return csv_bytes(columns, zip(*columns.values(), strict=True))


def as_xlsx(columns: Mapping[str, Sequence[str]]) -> bytes:
    if problem := too_much_for_xlsx(columns):
        raise InputError(problem)
    return finish(reserved(xlsx_bytes(columns), *XLSX_WORK, _workbook(columns)))


def xlsx_bytes(columns: Mapping[str, Sequence[str]]) -> int:
    """The memory that writing it takes."""
    lengths = (len(cell) for cells in columns.values() for cell in cells if cell)
    return sum(BYTES_PER_CELL + BYTES_PER_LETTER * length for length in lengths)


def _workbook(columns: Mapping[str, Sequence[str]]) -> Steps[bytes]:
    import xlsxwriter

    # In memory, as otherwise the text would pass through temporary files.
    with xlsxwriter.Workbook(file := io.BytesIO(), {"in_memory": True}) as workbook:
        sheet, bold = workbook.add_worksheet("Themes"), workbook.add_format({"bold": True})
        dates = [workbook.add_format({"num_format": "yyyy-mm-dd" + t}) for t in ("", " hh:mm:ss")]
        for column, (name, cells) in enumerate(columns.items()):
            yield Progress(column / len(columns), "Writing the workbook")
            sheet.write_string(0, column, name, bold)
            width = np.quantile([len(cell) for cell in cells[:200]], 0.9)
            sheet.set_column(column, column, np.clip(max(width, len(name)) + 3, NARROWEST, WIDEST))
            for row, cell in enumerate(cells, 1):
                if cell:
                    _write(sheet, row, column, cell, dates)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(cells), len(columns) - 1)
    return file.getvalue()


def too_much_for_xlsx(columns: Mapping[str, Sequence[str]]) -> str:
    """Why Excel could not hold all of it, if it could not."""
    if len(columns) > MOST_COLUMNS or any(len(cells) > MOST_ROWS for cells in columns.values()):
        return f"Excel holds only {MOST_ROWS:,} rows of {MOST_COLUMNS:,} columns. Save it as CSV."
    if any(max(map(len, cells)) > LONGEST_CELL for cells in columns.values()):
        return f"Excel holds only {LONGEST_CELL:,} characters in a cell. Save it as CSV."
    return ""


def _write(sheet: Any, row: int, column: int, cell: str, dates: Sequence[Any]) -> None:
    if len(cell) <= MOST_DIGITS and NUMBER.fullmatch(cell):
        sheet.write_number(row, column, float(cell))
    elif (found := ISO_DATE.fullmatch(cell)) and (moment := _moment(cell)):
        sheet.write_datetime(row, column, moment, dates[bool(found[2])])
    else:
        sheet.write_string(row, column, cell)


def _moment(cell: str) -> datetime | None:
    try:
        return datetime.fromisoformat(cell)
    except ValueError:
        return None
