"""Experiments: what a setting really does, over several seeds and on unseen text."""

import streamlit as st

from w2v_ui import shell
from w2v_ui.experiments import compare, held_out, sweep
from w2v_ui.visitor import me

shell.enter()

TABS = {"Sweep": sweep.show, "Compare": compare.show, "Overfitting": held_out.show}

tabs = st.tabs(list(TABS), key="experiment", on_change="rerun", bind="query-params")
for slot, tab in {sweep.SLOT: tabs[0], held_out.SLOT: tabs[2]}.items():
    if not tab.open:
        me().stop(slot)
for tab, show in zip(tabs, TABS.values(), strict=True):
    if tab.open:
        with tab:
            show()
