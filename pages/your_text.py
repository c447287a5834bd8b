"""Bring a text and see its themes. How it was prepared comes last."""

import streamlit as st

from w2v_ui import shell
from w2v_ui.paths import ASSETS
from w2v_ui.your_text import comparison, heading, search
from w2v_ui.your_text.preparation import steps
from w2v_ui.your_text.shown import shown_text
from w2v_ui.your_text.themes import view as themes

shell.enter()
st.html(ASSETS / "your_text.css")
title, picker = st.columns([11, 9], vertical_alignment="center")
with picker:
    heading.show_picker()
with title:
    with st.container(gap=None):  # progress and errors come and go here, without moving the rest
        shown = shown_text()
    heading.show_name(shown)

views = {
    "Themes": lambda: themes.show(shown),
    "Compare": lambda: comparison.show(shown),
    "Search": lambda: search.show(shown),
    heading.PREPARATION: lambda: steps.show(shown.corpus),
}
view, tab = heading.open_view(list(views))
with tab:
    views[view]()
