"""Bring a text, and see how it is prepared for training."""

import streamlit as st

from w2v_core.training.models import resolve
from w2v_ui import shell
from w2v_ui.paths import ASSETS
from w2v_ui.state.visitor import me
from w2v_ui.widgets import choices, upload
from w2v_ui.your_text import files, heading, phrases, receipt, subsampling, training, words

shell.enter()
st.html(ASSETS / "preparation.css")
side, main = st.columns([1, 3], gap="medium")

with side:
    upload.text_picker()
with main:
    with st.container():  # progress and errors come and go here, without moving the tabs' state
        corpus, is_sample = heading.shown_corpus()
    heading.show_heading(corpus, is_sample)
    receipt.show_shares(corpus)

reading = me().workspace.text.reading
with side:
    if reading:
        files.show_summary(reading)
    else:
        st.caption("One file or many: books, documents, tables, chats and more. The ? lists them.")
    words.show_word_search(corpus)
    st.caption(f"{upload.LIMITS} Nothing is saved, and nobody else sees your text.")

settings = resolve(me().settings, corpus)
tabs = {
    "Phrases": lambda: phrases.show_phrases(corpus),
    "Subsampling": lambda: subsampling.show_subsampling(corpus, settings),
    "Words": lambda: words.show_words(corpus),
    "Training": lambda: training.show_training(corpus, settings),
    files.TAB: lambda: files.show_files(reading) if reading else st.caption(corpus.caption),
}
with main:
    title, tab = choices.tabs("step", {title: title for title in tabs})
with tab:
    tabs[title]()
