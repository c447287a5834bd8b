"""Excel and OpenDocument spreadsheets to tables."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from typing import Any

from w2v_core.errors import InputError
from w2v_core.reading.archives import DAMAGE
from w2v_core.reading.columns import word_counts
from w2v_core.reading.grids import grid_table
from w2v_core.reading.headers import Row
from w2v_core.reading.records import File, Table
from w2v_core.reading.xlsx import made_safe
from w2v_core.steps import Steps


def read(file: File) -> Steps[Table]:
    """The sheet with the most text, together with any others that have the same columns."""
    sheets, notes = {}, {}
    for name, height, rows in open_sheets(file):
        notes[name] = list[str]()
        sheets[name] = yield from grid_table(rows, height, replace(file, notes=notes[name]))
    main = max(
        sheets.values(), key=lambda t: sum(word_counts(t.columns).values()), default=Table({})
    )
    alike = {name: t for name, t in sheets.items() if t.columns.keys() == main.columns.keys()}
    file.notes += dict.fromkeys(note for name in alike for note in notes[name])
    if others := [name for name in sheets if name not in alike]:
        file.notes.append(f"Sheets with other columns were left out: {', '.join(others)}.")
    if len(alike) < 2:
        return main
    columns = {n: list(chain(*(t.columns[n] for t in alike.values()))) for n in main.columns}
    names = [name for name, table in alike.items() for _ in table.numbers]
    numbers = list(chain(*(table.numbers for table in alike.values())))
    columns.setdefault("sheet", names)
    return replace(main, columns=dict(columns), numbers=numbers, sheets=names)


def open_sheets(file: File) -> Iterator[tuple[str, int, Iterator[Row]]]:
    """Each sheet that has cells: its name, its height and its rows."""
    from python_calamine import CalamineWorkbook

    with plain_errors():
        data = made_safe(file.data, file.notes) if file.data.startswith(b"PK") else file.data
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.height:
                yield name, sheet.height, sheet_rows(sheet)


def sheet_rows(sheet: Any) -> Iterator[Row]:
    with plain_errors():
        for number, cells in enumerate(sheet.iter_rows(), 1):
            if cells.count("") < len(cells):
                yield number, list(map(sheet_cell, cells))


def sheet_cell(cell: Any) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


@contextmanager
def plain_errors() -> Iterator[None]:
    from python_calamine import CalamineError, PasswordError

    try:
        yield
    except PasswordError:
        raise InputError("it is encrypted. Save a copy without the password.") from None
    except BaseException as error:
        # A crash in the library's Rust comes as a class that cannot be imported.
        if isinstance(error, (CalamineError, *DAMAGE)) or type(error).__name__ == "PanicException":
            raise InputError("it is damaged. Save it again, or as CSV.") from None
        raise
