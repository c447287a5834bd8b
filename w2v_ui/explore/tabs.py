"""One tab a tool. Only the open one is imported and worked out."""

import importlib

import streamlit as st

from w2v_core.errors import InputError
from w2v_ui.explore.subject import Subject
from w2v_ui.state.visitor import me
from w2v_ui.widgets import choices, escaped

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


def show(subject: Subject) -> None:
    if not me().choices.get("tool"):
        choices.put(
            tool="analogy" if subject.built_in and subject.name == "analogies" else "neighbours"
        )
    tool, tab = choices.tabs("tool", TOOLS)
    choices.on_screen("tool", tool if subject.run else "")  # it would win over a served file
    with tab:
        try:
            importlib.import_module(f"{__package__}.{tool}").show(subject)
        except InputError as error:
            st.info(escaped.markdown(str(error)))
