"""One tab a tool. Only the open one is imported and worked out."""

import importlib

import streamlit as st

from w2v_core.errors import InputError
from w2v_ui.explore.subject import Subject
from w2v_ui.explore.typed import TOOL, kept
from w2v_ui.widgets import escaped

# The name in a link, which is also the module's, and the label of the tab.
TOOLS = {
    "neighbours": "Neighbours",
    "analogy": "Analogies",
    "axes": "Word axes",
    "odd_one": "Odd one out",
    "raw": "Raw vectors",
    "sentences": "Sentences",
    "map_check": "Check the map",
    "scores": "Scores",
    "export": "Export",
}
KEY = "explore_tab"


def show(subject: Subject) -> None:
    linked = st.query_params.get(TOOL, "")
    first = "analogy" if subject.origin == "analogies" else "neighbours"
    tool = kept().setdefault(TOOL, linked if linked in TOOLS else first)
    if st.session_state.get(KEY) != TOOLS[tool]:
        st.session_state[KEY] = TOOLS[tool]
    tabs = dict(zip(TOOLS, st.tabs(list(TOOLS.values()), key=KEY, on_change=_opened), strict=True))
    kept()["on_screen"][TOOL] = tool
    with tabs[tool]:
        try:
            importlib.import_module(f"{__package__}.{tool}").show(subject)
        except InputError as error:
            st.info(escaped.markdown(str(error)))


def _opened() -> None:
    kept()[TOOL] = next(name for name, label in TOOLS.items() if label == st.session_state[KEY])
