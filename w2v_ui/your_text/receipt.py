"""What was read, how it was read, and what became of it."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from w2v_core.corpus.prepare.text import TextCorpus
from w2v_core.reading.documents import NO_LABEL, FileReport, Reading
from w2v_ui.state.visitor import me
from w2v_ui.widgets import escaped
from w2v_ui.widgets.upload import PASTED

# fmt: off
ENCODINGS = (
    "utf-8", "utf-16", "utf-16-le", "utf-16-be", "windows-1252", "iso-8859-15", "macroman",
    "windows-1250", "iso-8859-2", "windows-1251", "koi8-r", "cp866", "windows-1253",
    "windows-1254", "windows-1255", "windows-1256", "windows-1257", "windows-1258", "cp874",
    "gb18030", "big5", "cp932", "euc-jp", "cp949", "cp850",
)
# fmt: on


def show_shares(corpus: TextCorpus) -> None:
    """One bar: every word that was read is in exactly one of its parts."""
    receipt = corpus.receipt
    parts = {
        "kept": (receipt.kept, "go to training"),
        "glued": (receipt.glued, "glued to the word before"),
        "rare": (receipt.rare, "too rare"),
        "filtered": (receipt.filtered, "removed"),
    }
    shown = [(fate, count, meaning) for fate, (count, meaning) in parts.items() if count]
    bar = "".join(f'<div class="{fate}" style="flex:{count}"></div>' for fate, count, _ in shown)
    key = "".join(
        f'<span><i class="{fate}"></i><b>{count:,}</b> {meaning}</span>'
        for fate, count, meaning in shown
    )
    sentences = len(receipt.tokens.offsets) - 1
    st.html(
        f'<div class="shares" aria-hidden="true">{bar}</div><p class="shares-key"><span>'
        f"<b>{receipt.read:,}</b> words in {sentences:,} sentence{'s' * (sentences != 1)}:</span>"
        f"{key}</p>"
    )


def show_reading(reading: Reading) -> None:
    """How one file was read, and the means to read it otherwise."""
    visitor = me()
    file = reading.files[0]
    if len(reading.files) > 1:
        file = reading.files[
            st.selectbox(
                "File",
                range(len(reading.files)),
                format_func=lambda i: reading.files[i].name,
                key=f"file_{visitor.workspace.drops}",
            )
        ]
    key = f"{visitor.workspace.drops} {reading.digest} {file.name}"
    if file.columns:
        text, label = st.columns(2)
        with text:
            _choose("Text column", file.columns, file.text_columns[0], key, "text_column")
        with label:
            others = [NO_LABEL, *(name for name in file.columns if name not in file.text_columns)]
            about = "Labels colour the map and test its groups. Training never sees them."
            _choose(
                "Label column", others, file.label_column or NO_LABEL, key, "label_column", about
            )
    if file.encoding and file.name != PASTED:
        _choose_encoding(file, key)
    rows = f", {file.documents:,} rows" if file.columns else ""
    st.caption(escaped.markdown(" ".join([f"Read as {file.format}{rows}.", *file.notes])))


def _choose(
    label: str, columns: Sequence[str], used: str | None, key: str, option: str, help: str = ""
) -> None:
    key += option
    st.selectbox(
        label,
        columns,
        index=columns.index(used) if used in columns else 0,
        format_func=lambda column: column or "(none)",
        key=key,
        help=help or None,
        on_change=lambda: me().workspace.reread(
            replace(me().workspace.text.options, **{option: st.session_state[key]})
        ),
    )


def _choose_encoding(file: FileReport, key: str) -> None:
    def use_it() -> None:
        workspace = me().workspace
        workspace.reread(workspace.text.options.choose(file.name, encoding=st.session_state[key]))

    st.selectbox(
        "Encoding",
        list(dict.fromkeys([str(file.encoding).lower(), *ENCODINGS])),
        key=key,
        help="How the file's bytes stand for letters. If accents look wrong, try another.",
        on_change=use_it,
    )


def show_files(reading: Reading) -> None:
    rows = [
        {
            "File": file.name,
            "Read as": file.format,
            "Encoding": "" if file.name == PASTED else file.encoding or "",
            "Characters": file.characters,
            "Notes": " ".join(file.notes),
        }
        for file in reading.files
    ]
    st.dataframe(rows, hide_index=True, alt="Each file that was read")
    if reading.problems:
        st.dataframe({"Left out": reading.problems}, alt="Each file that was left out, and why")
