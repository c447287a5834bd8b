"""The Search view: passages that mean what was typed, beside every use of the very words."""

import streamlit as st

from w2v_ui.widgets import concordance, controls
from w2v_ui.your_text.shown import Shown
from w2v_ui.your_text.themes.found import current
from w2v_ui.your_text.themes.opened import show_passages

SEARCHED = "searched"
CLOSEST, HEIGHT = 30, 440


def show(shown: Shown) -> None:
    with st.container(key="theme_progress", gap="xsmall"):
        found = current(shown)
    themes, typed = found and found.themes, shown.notes.typed
    examples = [word for theme in themes.themes for word in theme.words] if themes else []
    asked = typed.get(SEARCHED, examples[0] if examples else "")
    st.text_input(
        "Search the text",
        placeholder="Type a word, a phrase or a whole sentence",
        icon=":material/search:",
        max_chars=concordance.LONGEST,
        label_visibility="collapsed",
        **controls.bound("search_text", asked, lambda new: typed.update({SEARCHED: new})),
    )
    if not (asked := asked.strip()):
        return
    meaning, uses = st.columns(2, gap="medium")
    with meaning, st.container(gap="xsmall"):
        st.markdown("**Closest in meaning**, whether or not they use your words")
        if themes and (closest := [passage for passage, _ in themes.search(asked, CLOSEST)]):
            with st.container(height=HEIGHT + 30, border=False):
                show_passages(themes, closest, asked.split(), "closest")
        elif themes:
            st.caption("None of these words has a meaning that was learned here. Try others.")
    with uses, st.container(gap="xsmall"):
        st.markdown("**Every use** of these very words, in any form")
        concordance.show(shown.corpus, asked, "searched", HEIGHT - 50)
