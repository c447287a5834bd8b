"""Where a visitor drops files or pastes text."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from w2v_core.reading.documents import MAX_BYTES, MEGABYTE
from w2v_core.reading.formats import FORMAT_NAMES
from w2v_ui.state.visitor import me
from w2v_ui.state.workspace import Attachment

FORMATS = ", ".join(FORMAT_NAMES)
LIMITS = f"Up to {MAX_BYTES // MEGABYTE} MB in all, packed or unpacked."
PASTED = "pasted text"

Files = list[tuple[str, bytes]]


def text_picker(paste: bool = True, label: str = "Drop in your own text", **look: Any) -> None:
    """A drop zone, and a box to paste into. What arrives becomes the visitor's corpus."""
    drop_zone(
        "text",
        label,
        lambda files: me().workspace.bring(files),
        accept_multiple_files=True,
        help=f"One file or many: {FORMATS}, also inside zip, gz or xz. {LIMITS} "
        "Your text stays in the server's memory, and nobody else sees it.",
        **look,
    )
    if paste:
        with st.expander("Or paste it", type="compact"):
            paste_box()


def paste_box(**look: Any) -> None:
    with st.form("paste", border=False, **look):
        st.text_area("Text to paste", key="pasted", label_visibility="collapsed")
        st.form_submit_button("Use this text", on_click=_take_pasted)


def attachment(name: str, label: str, **options: Any) -> Attachment | None:
    """A drop zone for one file that is not a text. The workspace keeps the last, by `name`."""

    def attach(files: Files) -> None:
        me().workspace.attachments[name] = Attachment(*files[0])
        me().workspace.drops += 1

    drop_zone(name, label, attach, **options)
    return me().workspace.attachments.get(name)


def drop_zone(name: str, label: str, take: Callable[[Files], None], **options: Any) -> None:
    # A new key empties the zone, so the next drop replaces this one instead of adding to it.
    key = f"upload_{name}_{me().workspace.drops}"
    if st.file_uploader(label, key=key, on_change=_hand_over, args=(key, take), **options):
        _hand_over(key, take)  # Streamlit can skip the callback when two reruns collide
        if key != f"upload_{name}_{me().workspace.drops}":
            st.rerun()


def _hand_over(key: str, take: Callable[[Files], None]) -> None:
    value = st.session_state.get(key)
    # A click during the reading reports the zone again, with its files marked as deleted.
    listed = value if isinstance(value, list) else [value]
    uploads = [upload for upload in listed if isinstance(upload, UploadedFile)]
    if uploads:
        take([(upload.name, upload.getvalue()) for upload in uploads])
    if context := get_script_run_ctx():
        for upload in uploads:  # or Streamlit would keep every upload until the visitor left
            context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)  # type: ignore[attr-defined]


def _take_pasted() -> None:
    if text := st.session_state["pasted"].strip():
        # The byte order mark leaves nothing to guess.
        me().workspace.bring([(PASTED, text.encode("utf-8-sig", "replace"))])
