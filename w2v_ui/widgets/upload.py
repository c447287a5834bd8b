"""Where a visitor drops files or pastes text."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from w2v_core.reading.documents import MAX_BYTES, MEGABYTE
from w2v_ui.state.visitor import OWN_TEXT, me
from w2v_ui.widgets import escaped

FORMATS = "txt, Markdown, HTML, PDF, DOCX, EPUB, CSV, TSV, xlsx, JSON and JSON Lines"
LIMITS = f"Up to {MAX_BYTES // MEGABYTE} MB in all, packed or unpacked."
BEFORE = "text_before_upload"
LAST_READ = "files_last_read"
TOLD = "told_of_left_out"
PASTED = "pasted text"


def text_picker(paste: bool = True, label: str = "Drop in your own text") -> None:
    """A drop zone, and a box to paste into. What arrives becomes the visitor's corpus."""
    # A new key empties the zone, so the next drop replaces this one instead of adding to it.
    key = f"upload_{me().upload_number}"
    st.file_uploader(
        label,
        accept_multiple_files=True,
        key=key,
        help=f"One file or many: {FORMATS}, also inside zip, gz or xz. {LIMITS} "
        "Your text stays in the server's memory while you are here, and nobody else sees it.",
        on_change=_take_upload,
        args=(key,),
    )
    if paste:
        with st.expander("Or paste it", type="compact"), st.form("paste", border=False):
            st.text_area("Text to paste", key="pasted", label_visibility="collapsed")
            st.form_submit_button("Use this text", on_click=_take_pasted)


def _take_upload(key: str) -> None:
    uploads = st.session_state.get(key) or []
    if uploads:
        _use([(upload.name, upload.getvalue()) for upload in uploads])
    if context := get_script_run_ctx():
        for upload in uploads:  # or Streamlit would keep every upload until the visitor left
            context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)  # type: ignore[attr-defined]


def _take_pasted() -> None:
    if text := st.session_state["pasted"].strip():
        _use([(PASTED, text.encode("utf-8-sig", "replace"))])  # the mark leaves nothing to guess


def _use(files: Sequence[tuple[str, bytes]]) -> None:
    _remember()
    if has_failed("corpus") or me().stopped("corpus"):
        me().drop("corpus")  # or the same text would get the same answer, without a second try
    me().use_files(files)


def _remember() -> None:
    """Keep the last text that worked, until the new one has worked too."""
    visitor = me()
    visitor.kept.setdefault(BEFORE, (visitor.source, visitor.files, visitor.reading_options))


def has_failed(slot: str) -> bool:
    job = me().jobs.get(slot)
    return job is not None and job.error is not None


def show_problems() -> None:
    """The files that were left out, and a way back from a text that could not be used."""
    visitor = me()
    if visitor.source != OWN_TEXT:
        visitor.kept.pop(BEFORE, None)
        return
    if visitor.reading and not _is_stuck("reading"):
        visitor.kept[LAST_READ] = visitor.files, visitor.reading_options
        _show_left_out(visitor.reading.problems)
    if not (_is_stuck("reading") or _is_stuck("corpus")):
        visitor.kept.pop(BEFORE, None)
    elif BEFORE in visitor.kept:
        source, files, _ = visitor.kept[BEFORE]
        name = escaped.markdown(files[0][0] if source == OWN_TEXT and files else source)
        st.button(f"Carry on with {name}", on_click=_go_back)


def _is_stuck(slot: str) -> bool:
    return has_failed(slot) or me().stopped(slot)


def _show_left_out(problems: Sequence[str]) -> None:
    """Said only on the page where the files arrived. The Files tab keeps the list."""
    visitor = me()
    news = (visitor.upload_number, tuple(problems))
    told, page = visitor.kept.get(TOLD, (None, None))
    is_due = told != news or page == visitor.page
    visitor.kept[TOLD] = news, visitor.page if is_due else None
    if not (problems and is_due):
        return
    lines = [f"Left out {escaped.markdown(problem)}" for problem in problems[:3]]
    if len(problems) > 3:
        lines.append(f"And {len(problems) - 3:,} more: see Files, on the Your text page.")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.warning("  \n".join(lines), icon=":material/unknown_document:")
        st.button("Dismiss", on_click=visitor.kept.update, args=({TOLD: (news, None)},))


def reread(**changes: Any) -> None:
    """Read the same files with another encoding or other columns."""
    _remember()
    visitor = me()
    if _is_stuck("reading") and LAST_READ in visitor.kept:  # the pickers belong to those files
        visitor.files, visitor.reading_options = visitor.kept[LAST_READ]
    visitor.reading_options = replace(visitor.reading_options, **changes)


def _go_back() -> None:
    visitor = me()
    source, files, options = visitor.kept.pop(BEFORE)
    visitor.drop("reading")
    visitor.reading = visitor.reading if files else None
    visitor.use_files(files)
    visitor.reading_options = options
    visitor.use_source(source)
