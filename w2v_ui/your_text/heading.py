"""The top of the page: the text's name, the way to bring another, and the row of views."""

from collections.abc import Sequence

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from w2v_ui.state.visitor import me
from w2v_ui.state.workspace import OWN_TEXT
from w2v_ui.widgets import choices, controls, escaped, upload
from w2v_ui.your_text.preparation.steps import STEPS
from w2v_ui.your_text.shown import SAMPLE_YEARS, Shown

PREPARATION = "Preparation"


def show_picker() -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="picker"):
        upload.text_picker(paste=False, label_visibility="collapsed")
        # A new key closes it once the text has arrived.
        with st.popover("Or paste it", type="tertiary", key=f"paste_{me().workspace.drops}"):
            upload.paste_box(width=420)


def show_name(shown: Shown) -> None:
    visitor = me()
    with st.container(horizontal=True, vertical_alignment="center"):
        name = escaped.markdown(shown.name)
        st.subheader(name, anchor=False, help=shown.corpus.caption or None, width="content")
        if shown.is_sample and visitor.workspace.own and visitor.workspace.source != OWN_TEXT:
            st.button("Back to your text", on_click=visitor.use_source, args=(OWN_TEXT,))
        if st.button("Watch it train", icon=":material/scatter_plot:", type="tertiary"):
            if shown.is_sample:
                visitor.use_source("speeches")
                visitor.workspace.borrow(**SAMPLE_YEARS)
            st.switch_page("pages/playground.py")


def open_view(views: Sequence[str]) -> tuple[str, DeltaGenerator]:
    """The link's `step` names a view, or one of the steps within Preparation."""
    step = choices.one_of("step", [*(v for v in views if v != PREPARATION), *STEPS], views[0])
    view = PREPARATION if step in STEPS else step

    def turn_to(new: str) -> None:
        choices.put(step=STEPS[0] if new == PREPARATION else new)

    binding = controls.bound("your_text_view", view, turn_to)
    del binding["persist_state"]
    return view, st.container(key="views").tabs(views, **binding)[views.index(view)]
