"""Which settings were chosen for this text, and which the visitor set."""

import streamlit as st

from w2v_core.settings import Settings
from w2v_core.training.models import applies
from w2v_core.training.run import Run
from w2v_ui.state.visitor import me
from w2v_ui.widgets.controls import FOLLOW_THE_TEXT


def show_chosen(run: Run) -> None:
    automatic: list[str] = []
    fixed: list[str] = []
    for name in FOLLOW_THE_TEXT:
        if (value := getattr(run.settings, name)) is not None and applies(name, run.settings):
            phrase = f"{Settings.knobs()[name].label.lower()} **{value:g}**"
            (automatic if getattr(me().settings, name) is None else fixed).append(phrase)
    size = f"{len(run.corpus.tokens):,} words"
    sentences = [f"Chosen to suit a text of {size}: {', '.join(automatic)}."] if automatic else []
    if fixed:
        sentences.append(f"Set by you: {', '.join(fixed)}.")
    st.caption(" ".join(sentences))
