"""Bring a text and see its themes. How it was prepared comes last."""

import streamlit as st

from w2v_ui import shell
from w2v_ui.your_text import heading
from w2v_ui.your_text.preparation import steps
from w2v_ui.your_text.shown import shown_text

shell.enter()
title, picker = st.columns([11, 9], vertical_alignment="center")
with picker:
    heading.show_picker()
with title:
    with st.container(gap=None):  # progress and errors come and go here, without moving the rest
        shown = shown_text()
    heading.show_name(shown)

views = {
    heading.PREPARATION: lambda: steps.show(shown.corpus),
}
view, tab = heading.open_view(["Themes", *views])
with tab:
    views.get(view, lambda: None)()
