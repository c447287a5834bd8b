"""A table's first rows as they stand in the file, with the parts that were used tinted."""

import streamlit as st

from w2v_core.reading.documents import FileReport
from w2v_core.reading.grids import TOP
from w2v_core.reading.records import Table

MOST_COLUMNS = 40
LONGEST_CELL = 300
HEIGHT = 250
# See-through, so that they suit the light theme and the dark.
TEXT = "background-color: rgba(47, 129, 196, 0.22)"
LABEL = "background-color: rgba(230, 159, 0, 0.25)"
NOT_DATA = "color: #888888"


def show_first_rows(file: FileReport, table: Table) -> None:
    import pandas as pd

    columns = table.top or table.columns
    tints = dict.fromkeys(file.text_columns, TEXT)
    if file.label_column in columns:
        tints[file.label_column] = LABEL
    # The chosen columns lead, or in a wide table they would be out of sight.
    names = list(dict.fromkeys([*tints, *columns]))[:MOST_COLUMNS]
    cells = {n: [cell[:LONGEST_CELL] for cell in columns[n][:TOP]] for n in names if n in columns}
    frame = pd.DataFrame(cells)
    frame.index += 1
    first_data_row = table.numbers[0] if table.numbers else 1
    if (table.header_row, first_data_row) == (1, 2):  # it would stand right under itself
        frame = frame.iloc[1:]
    styles = pd.DataFrame({name: tints.get(name, "") for name in frame}, index=frame.index)
    styles.loc[styles.index < first_data_row] = NOT_DATA
    st.dataframe(
        frame.style.apply(lambda _: styles, axis=None),
        height=HEIGHT if len(frame) > 6 else "auto",
        column_config={n: st.column_config.TextColumn(width=_width(cells[n])) for n in cells},
        alt="The first rows of the table",
    )
    key = ["text is blue", *["labels are orange"] * (LABEL in tints.values())]
    key += ["rows above the data are grey"] * int(first_data_row > frame.index[0])
    st.caption(f"The top of the table, which has {len(table):,} rows: {', '.join(key)}.")


def _width(cells: list[str]) -> int:
    """In pixels. Left to itself, one long text would push every other column out of sight."""
    return min(40 + 7 * max(map(len, cells), default=0), 330)
