"""Which text the page shows, and its heading."""

from typing import Any

import streamlit as st

from w2v_core.corpus import builtin
from w2v_core.corpus.prepare.text import TextCorpus
from w2v_core.settings import TEXT, Settings
from w2v_core.steps import finish
from w2v_ui.state.visitor import me
from w2v_ui.state.workspace import OWN_TEXT
from w2v_ui.widgets import controls, current, escaped, waiting

# Long enough for the automatic cut-off to leave "has been" and "more than" apart.
SAMPLE_YEARS: dict[str, Any] = {"first_year": 1947, "last_year": 1968}


def shown_corpus() -> tuple[TextCorpus, bool]:
    """The visitor's corpus if it is real text, or else a sample; and whether it is the sample."""
    visitor = me()
    if TEXT in controls.corpus_sections() and isinstance(corpus := current.corpus(), TextCorpus):
        return corpus, False
    settings = Settings(**visitor.settings.values(TEXT), **SAMPLE_YEARS)
    sample = waiting.result_of(
        "sample",
        settings,
        lambda: builtin.load("speeches", settings),
        "Preparing a sample",
    ) or visitor.drawn.get("sample")
    visitor.drawn["sample"] = sample or finish(builtin.load("speeches", Settings(**SAMPLE_YEARS)))
    return visitor.drawn["sample"], True


def show_heading(corpus: TextCorpus, is_sample: bool) -> None:
    visitor = me()
    name = "A sample: State of the Union addresses" if is_sample else corpus.name
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader(escaped.markdown(name), anchor=False, help=corpus.caption or None)
        if is_sample and visitor.workspace.own and visitor.workspace.source != OWN_TEXT:
            st.button("Back to your text", on_click=visitor.use_source, args=(OWN_TEXT,))
        if st.button("See its clusters", icon=":material/scatter_plot:", type="primary"):
            if is_sample:
                visitor.use_source("speeches")
                visitor.workspace.borrow(**SAMPLE_YEARS)
            st.switch_page("pages/playground.py")
