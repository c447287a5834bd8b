"""The browser tab keeps its visitor's key, so that a reload finds everything again.

The key goes over the websocket and into the tab's session storage, and is never part of a URL.
"""

from collections.abc import Callable

import streamlit as st
from streamlit import config

from w2v_core.reading.documents import MEGABYTE
from w2v_ui.paths import ASSETS
from w2v_ui.state.visitor import me

KEY = "browser_tab"
SCRIPT = "".join((ASSETS / name).read_text("utf-8") for name in ("tab.js", "saved_charts.js"))


def mount(on_return: Callable[[str], None], asking: bool, waiting: bool) -> None:
    """While `asking`, a tab that holds an older key answers with it. If `waiting`, any tab does."""

    def returned() -> None:
        if answer := st.session_state[KEY].get("returned"):
            on_return(str(answer.get("key")))

    incoming = me().workspace.incoming
    arrived = [name for name, _ in incoming.files] if incoming else []
    st.components.v2.component(KEY, js=SCRIPT)(
        key=KEY,
        data={"key": me().key, "asking": asking, "waiting": waiting, "arrived": arrived},
        width="content",
        on_returned_change=returned,
        on_lost_change=_note_lost_files,
        on_refused_change=_note_refusal,
    )


def _note_refusal() -> None:
    if reason := st.session_state[KEY].get("refused"):
        me().workspace.refusal = str(reason)


def _note_lost_files() -> None:
    limit = config.get_option("server.maxUploadSize")
    for file in st.session_state[KEY].get("lost") or ():
        too_large = file["size"] > limit * MEGABYTE
        reason = f"it is over the limit of {limit} MB" if too_large else "its upload failed"
        me().workspace.left_out.append(f"{file['name']}: {reason}.")
