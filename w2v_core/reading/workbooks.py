"""Excel and OpenDocument spreadsheets to tables."""

import io
from dataclasses import replace
from itertools import chain
from typing import Any

from w2v_core.errors import InputError
from w2v_core.reading.grids import grid_table
from w2v_core.reading.records import File, Table
from w2v_core.steps import Steps


def read(file: File) -> Steps[Table]:
    """The sheet with the most text, together with any others that have the same columns."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    sheets = {}
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.height:
                rows = ([sheet_cell(cell) for cell in row] for row in sheet.iter_rows())
                sheets[name] = yield from grid_table(enumerate(rows, 1), sheet.height, file)
    except PasswordError:
        raise InputError("it is encrypted. Save a copy without the password.") from None
    except CalamineError:
        raise InputError(
            "it is damaged, or has a stray cell very far from the rest. Save it as CSV."
        ) from None
    main = max(sheets.values(), key=lambda table: table.nbytes, default=Table({}))
    alike = {name: t for name, t in sheets.items() if t.columns.keys() == main.columns.keys()}
    if others := [name for name in sheets if name not in alike]:
        file.notes.append(f"Sheets with other columns were left out: {', '.join(others)}.")
    if len(alike) < 2:
        return main
    columns = {n: list(chain(*(t.columns[n] for t in alike.values()))) for n in main.columns}
    names = [name for name, table in alike.items() for _ in table.numbers]
    numbers = list(chain(*(table.numbers for table in alike.values())))
    columns.setdefault("sheet", names)
    return replace(main, columns=dict(columns), numbers=numbers, sheets=names)


def sheet_cell(cell: Any) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
