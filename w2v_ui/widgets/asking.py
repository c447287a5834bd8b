"""Quick work starts by itself. Long work says how long it will take, and waits to be asked."""

from collections.abc import Hashable

import streamlit as st

from w2v_core.training.cost import in_words
from w2v_ui.state.visitor import me

UNASKED_SECONDS = 10


def may_start(action: str, key: Hashable, seconds: float) -> bool:
    """`action` is what the button says. A click on it holds until `key` changes."""
    agreed = me().drawn.setdefault("agreed", {})
    if agreed.get(action) != key:
        agreed.pop(action, None)
    if seconds <= UNASKED_SECONDS or action in agreed:
        return True
    st.button(
        f"{action} (about {in_words(seconds)})",
        icon=":material/play_arrow:",
        type="primary",
        on_click=agreed.update,
        args=({action: key},),
    )
    return False
