"""The Training tab: the settings that follow the size of the text."""

import streamlit as st

from w2v_core.corpus.prepare.text import TextCorpus
from w2v_core.settings import Resolved
from w2v_ui.widgets import controls
from w2v_ui.widgets.controls import FOLLOW_THE_TEXT


def show_training(corpus: TextCorpus, settings: Resolved) -> None:
    st.markdown(
        f"Settings marked *automatic* were chosen to suit a text of {len(corpus.tokens):,} words. "
        "One that you move stays where you put it, for other texts too."
    )
    for start in range(0, len(FOLLOW_THE_TEXT), 3):
        names = FOLLOW_THE_TEXT[start : start + 3]
        for column, name in zip(st.columns(3, gap="medium"), names, strict=False):
            with column:
                controls.knob(name, "chosen_", value=getattr(settings, name))
    controls.back_to_automatic(*FOLLOW_THE_TEXT, place="chosen_")
