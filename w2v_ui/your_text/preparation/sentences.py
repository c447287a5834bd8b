"""Draw a sentence with what happened to each of its words."""

from collections.abc import Iterable
from html import escape

import streamlit as st

from w2v_core.corpus.prepare.preview import Example
from w2v_core.corpus.prepare.text import TextCorpus
from w2v_core.reporting.quotations import cited
from w2v_ui.state.visitor import me


def example_number() -> int:
    return me().drawn.get("example", 0)


def show_sentence(
    corpus: TextCorpus, shown: Example, words: Iterable[tuple[str, str]], legend: str
) -> None:
    """`words` are pairs of a word and a class in preparation.css."""
    chips = " ".join(
        f'<span class="{fate}">{escape(word)}</span>'
        if fate in ("kept", "glued")
        else f'<del class="{fate}">{escape(word)}</del>'
        for word, fate in words
    )
    source = corpus.source_of(shown.sentence)
    with st.container(border=True, gap="xsmall"):
        st.html(
            f'<p class="written" dir="auto">{escape(shown.written)}{cited(source)}</p>'
            f'<p class="prepared" dir="auto">{chips}</p>'
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(legend)
            st.button("Another sentence", icon=":material/casino:", type="tertiary", on_click=_next)


def _next() -> None:
    me().drawn["example"] = example_number() + 1
