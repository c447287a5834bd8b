"""The steps of the Relatives page. Each is a module with a `show()`; only the open one runs."""

import importlib

import streamlit as st

from w2v_ui.inside.work import stop_all_but
from w2v_ui.paths import ASSETS

STEPS = {
    "1 Count": "count",
    "2 Fit or predict": "fit",
    "3 Spell": "spell",
    "4 Read the context": "context",
}
STYLE = (ASSETS / "relatives.css").read_text(encoding="utf-8")


def open_step(title: str) -> None:
    st.html(f"<style>{STYLE}</style>")
    stop_all_but(STEPS[title])
    importlib.import_module(f"{__name__}.{STEPS[title]}").show()
