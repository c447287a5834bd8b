"""The Preparation view: what became of every word, and a tab for each step."""

import streamlit as st

from w2v_core.corpus.prepare.text import TextCorpus
from w2v_core.training.models import resolve
from w2v_ui.paths import ASSETS
from w2v_ui.state.visitor import me
from w2v_ui.widgets import choices, upload
from w2v_ui.your_text.preparation import files, phrases, receipt, subsampling, training, words

STEPS = ("Phrases", "Subsampling", "Words", "Training", files.TAB)


def show(corpus: TextCorpus) -> None:
    st.html(ASSETS / "preparation.css")
    main, side = st.columns([3, 1], gap="medium")
    reading = me().workspace.text.reading
    with side:
        words.show_word_search(corpus)
        if reading:
            files.show_summary(reading)
        st.caption(f"{upload.LIMITS} Nothing is saved, and nobody else sees your text.")
    with main:
        receipt.show_shares(corpus)
        # No step is the default, so the link names even the first, and leads back here.
        step, tab = choices.tabs("step", {step: step for step in STEPS}, default="none")
    settings = resolve(me().settings, corpus)
    with tab:
        if step == "Phrases":
            phrases.show_phrases(corpus)
        elif step == "Subsampling":
            subsampling.show_subsampling(corpus, settings)
        elif step == "Words":
            words.show_words(corpus)
        elif step == "Training":
            training.show_training(corpus, settings)
        elif reading:
            files.show_files(reading)
        else:
            st.caption(corpus.caption)
