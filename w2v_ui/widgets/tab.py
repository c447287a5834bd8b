"""The browser tab keeps its visitor's key, so that a reload finds everything again.

The key goes over the websocket and into the tab's session storage, and is never part of a URL.
"""

from collections.abc import Callable

import streamlit as st

from w2v_ui.paths import ASSETS
from w2v_ui.state.visitor import me

KEY = "browser_tab"
SCRIPT = (ASSETS / "tab.js").read_text(encoding="utf-8")


def mount(on_return: Callable[[str], None], asking: bool, waiting: bool) -> None:
    """While `asking`, a tab that holds an older key answers with it. If `waiting`, any tab does."""

    def returned() -> None:
        if answer := st.session_state[KEY].get("returned"):
            on_return(str(answer.get("key")))

    st.components.v2.component(KEY, js=SCRIPT)(
        key=KEY,
        data={"key": me().key, "asking": asking, "waiting": waiting},
        width="content",
        on_returned_change=returned,
        on_dropped_change=lambda: None,
    )


def last_dropped() -> list[tuple[str, int]]:
    """The names and sizes of the files last dropped or chosen, whether or not they arrived."""
    return st.session_state.get(KEY, {}).get("dropped") or []
