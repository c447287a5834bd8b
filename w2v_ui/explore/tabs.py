"""The tools, in six tabs. Only the open tool is imported and worked out."""

import importlib

import streamlit as st

from w2v_core.errors import InputError
from w2v_ui.explore import how_sure
from w2v_ui.explore.subject import Subject
from w2v_ui.state.visitor import me
from w2v_ui.widgets import choices, controls, escaped

# Each tab's tools: the name in a link, which is also the module's, and the label.
TABS = {
    "Neighbours": {"neighbours": "Neighbours"},
    "Analogies": {"analogy": "Analogies"},
    "Sentences": {"sentences": "Sentences"},
    "Axes and bias": {"axes": "Word axes", "bias": "Bias test"},
    "More tools": {
        "odd_one": "Odd one out",
        "raw": "Raw vectors",
        "map_check": "Check the map",
        "scores": "Scores",
    },
    "Export": {"export": "Export"},
}
TOOLS = {tool: label for tools in TABS.values() for tool, label in tools.items()}
RESAMPLED = {"neighbours", "analogy", "axes", "bias"}


def show(subject: Subject) -> None:
    if not me().choices.get("tool"):
        choices.put(
            tool="analogy" if subject.built_in and subject.name == "analogies" else "neighbours"
        )
    tool = choices.one_of("tool", TOOLS, "neighbours", TOOLS.__getitem__)
    is_file = not subject.run and not subject.built_in
    choices.on_screen("tool", "" if is_file else tool)  # it would win over a served file
    title = next(title for title, tools in TABS.items() if tool in tools)
    binding = controls.bound("explore_tab", title, _open_tab)
    del binding["persist_state"]
    with st.container(key="tab_bar"):
        with st.container(key="tab_bar_corner", horizontal=True, horizontal_alignment="right"):
            how_sure.show_state(subject, is_wanted=tool in RESAMPLED)
        tab = st.tabs(list(TABS), **binding)[list(TABS).index(title)]
    with tab:
        if len(TABS[title]) > 1:
            st.pills(
                "Tool",
                TABS[title],
                format_func=TOOLS.__getitem__,
                required=True,
                label_visibility="collapsed",
                **controls.bound(f"explore_{title}", tool, lambda new: choices.put(tool=new)),
            )
        try:
            importlib.import_module(f"{__package__}.{tool}").show(subject)
        except InputError as error:
            st.info(escaped.markdown(str(error)))


def _open_tab(title: str) -> None:
    choices.put(tool=next(iter(TABS[title])))
