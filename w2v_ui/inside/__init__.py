"""The sections of the Inside page. Each is a module with a `show()`; only the open one runs."""

import importlib

import streamlit as st

from w2v_ui.inside.work import stop_all_but
from w2v_ui.paths import ASSETS

SECTIONS = {
    "One update": "update",
    "Noise": "noise",
    "Convergence": "convergence",
    "Why not softmax": "objectives",
    "Skip-gram or CBOW": "architectures",
    "Break it": "breakage",
    "Six checks": "checks",
}
STYLE = (ASSETS / "inside.css").read_text(encoding="utf-8")


def open_section(title: str) -> None:
    st.html(f"<style>{STYLE}</style>")
    stop_all_but(SECTIONS[title])
    importlib.import_module(f"{__name__}.{SECTIONS[title]}").show()
