"""Inside: the algorithm opened up, one section at a time."""

import streamlit as st

from w2v_ui import controls, current, shell
from w2v_ui.inside import SECTIONS, open_section

shell.enter()

top_row = st.container(horizontal=True, horizontal_alignment="distribute")
section = top_row.segmented_control(
    "Section",
    list(SECTIONS),
    default=next(iter(SECTIONS)),
    required=True,
    label_visibility="collapsed",
    key="section",
    bind="query-params",
)
current.run()
with top_row:
    controls.run_button()
open_section(section)
