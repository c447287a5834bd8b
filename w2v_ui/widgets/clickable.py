"""HTML that answers clicks. One of these does the work of a hundred buttons."""

from collections.abc import Callable
from html import escape

import streamlit as st

from w2v_core.reporting.document import THEMES_STYLE
from w2v_ui.paths import ASSETS

SCRIPT = (ASSETS / "clickable.js").read_text("utf-8")
STYLE = THEMES_STYLE + "".join(
    (ASSETS / name).read_text("utf-8") for name in ("clickable.css", "clusters.css")
)


def show(html: str, key: str, on_pick: Callable[[str], None]) -> None:
    """`on_pick` gets the `data-pick` of what was clicked.

    Unlike st.html, nothing cleans this HTML, so every word of the user's must be escaped.
    """

    def picked() -> None:
        if isinstance(value := st.session_state[key].get("pick"), str):
            on_pick(value)

    component = st.components.v2.component("clickable", js=SCRIPT, css=STYLE)
    component(key=key, data=html, on_pick_change=picked)


def word_button(word: str, look: str = "") -> str:
    return f'<button dir="auto" class="{look}" data-pick="{escape(word)}">{escape(word)}</button>'
