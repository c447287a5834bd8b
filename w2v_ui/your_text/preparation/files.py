"""How each file was read, and the means to read it otherwise."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from w2v_core.reading.documents import FileReport, Reading
from w2v_core.reading.options import NO_HEADER, NO_LABEL
from w2v_core.reading.records import Table
from w2v_ui.state.visitor import me
from w2v_ui.widgets import choices, escaped
from w2v_ui.widgets.upload import PASTED
from w2v_ui.your_text.preparation.first_rows import show_first_rows

TAB = "Files"
# fmt: off
ENCODINGS = (
    "utf-8", "utf-16", "utf-16-le", "utf-16-be", "windows-1252", "iso-8859-15", "macroman",
    "windows-1250", "iso-8859-2", "windows-1251", "koi8-r", "cp866", "windows-1253",
    "windows-1254", "windows-1255", "windows-1256", "windows-1257", "windows-1258", "cp874",
    "gb18030", "big5", "cp932", "euc-jp", "cp949", "cp850",
)
# fmt: on


def show_summary(reading: Reading) -> None:
    """A few lines on how the files were read, and a way to the tab that changes it."""
    file, *others = reading.files
    if others:
        noted = [f"{file.name}: {' '.join(file.notes)}" for file in reading.files if file.notes]
        more = [f"See {TAB} for notes on {len(noted) - 2:,} more."] * (len(noted) > 2)
        sentences = [f"{len(reading.files):,} files were read.", *noted[:2], *more]
    else:
        sentences = [f"Read as {file.format}.", *file.summary]
    st.caption(escaped.markdown(" ".join(sentences)))
    if any(file.table for file in reading.files):
        st.button(
            "See or change columns",
            icon=":material/table:",
            on_click=choices.put,
            kwargs={"step": TAB},
        )


def show_files(reading: Reading) -> None:
    file = reading.files[0]
    if len(reading.files) > 1:
        number = st.selectbox(
            "File",
            range(len(reading.files)),
            index=next((i for i, file in enumerate(reading.files) if file.table), 0),
            format_func=lambda i: reading.files[i].name,
            key=f"file_{me().workspace.drops}_{len(reading.files)}",
        )
        file = reading.files[number]
    _show_pickers(reading, file)
    if file.table:
        show_first_rows(file, file.table)
    if len(reading.files) > 1:
        _offer_for_all(reading, file)
        _show_list(reading)
    if reading.problems:
        st.dataframe({"Left out": reading.problems}, alt="Each file that was left out, and why")


def _show_pickers(reading: Reading, file: FileReport) -> None:
    workspace = me().workspace

    def changing(option: str) -> dict[str, Any]:
        # A new key shows what was really used, after each reading and after one that failed.
        key = f"{workspace.drops} {reading.digest} {file.name} {option} {bool(workspace.refusal)}"

        def choose() -> None:
            if (value := st.session_state[key]) != []:  # emptied, it awaits another column
                workspace.reread(workspace.text.options.choose(file.name, **{option: value}))

        return {"key": key, "on_change": choose}

    if file.table:
        st.multiselect(
            "Text columns",
            file.columns,
            default=file.text_columns,
            placeholder="Choose a column",
            help="A row's cells in these columns are its text.",
            **changing("text_column"),
        )
    label, header, encoding = st.columns(3) if file.table else st.columns(3)[::-1]
    if file.table:
        others = [name for name in file.table.columns if name not in file.text_columns]
        with label:
            _select(
                "Label column",
                [NO_LABEL, *others],
                file.label_column or NO_LABEL,
                lambda name: name or "(none)",
                help="Labels colour the map and test its groups. Training never sees them.",
                **changing("label_column"),
            )
        if file.table.header_row is not None:
            rows = _header_rows(file.table)
            with header:
                _select(
                    "Header row",
                    list(rows),
                    file.table.header_row,
                    rows.__getitem__,
                    help="The row that names the columns. Rows above it are left out.",
                    **changing("header_row"),
                )
    if file.encoding and file.name != PASTED:
        with encoding:
            _select(
                "Encoding",
                list(dict.fromkeys([file.encoding.lower(), *ENCODINGS])),
                file.encoding.lower(),
                str,
                help="How the file's bytes stand for letters. If accents look wrong, try another.",
                **changing("encoding"),
            )


def _select(
    title: str, options: Sequence[Any], used: Any, name: Callable[[Any], str], **more: Any
) -> None:
    st.selectbox(title, options, options.index(used), format_func=name, **more)


def _header_rows(table: Table) -> dict[int, str]:
    """Each row that could be the header, by number, with how it begins."""
    rows = {NO_HEADER: "(none)"}
    for number, cells in enumerate(zip(*table.top.values(), strict=True), 1):
        if any(cells):
            rows[number] = f"{number}: {', '.join(filter(None, cells))}"[:60]
    rows.setdefault(table.header_row or NO_HEADER, str(table.header_row))
    return rows


def _offer_for_all(reading: Reading, file: FileReport) -> None:
    chosen = {"text_column": file.text_columns, "label_column": file.label_column or NO_LABEL}
    alike = [
        other.name
        for other in reading.files
        if other.columns == file.columns
        and (other.text_columns, other.label_column) != (file.text_columns, file.label_column)
    ]

    def use_for_all() -> None:
        workspace = me().workspace
        workspace.reread(workspace.text.options.choose(*alike, **chosen))

    if alike:
        others = "the other table" if len(alike) == 1 else f"the {len(alike):,} other tables"
        st.button(f"Use these columns in {others} like it", on_click=use_for_all)


def _show_list(reading: Reading) -> None:
    rows = [
        {
            "File": file.name,
            "Read as": file.format,
            "Encoding": file.encoding or "",
            "Characters": file.characters,
            "Notes": " ".join(file.summary),
        }
        for file in reading.files
    ]
    st.dataframe(rows, hide_index=True, alt="Each file that was read")
