"""The Words tab: which words get a vector, and where a missing one went."""

import streamlit as st

from w2v_core.corpus.prepare.preview import example
from w2v_core.corpus.prepare.text import TextCorpus
from w2v_ui.state.visitor import me
from w2v_ui.widgets import controls, escaped
from w2v_ui.your_text.preparation.sentences import example_number, show_sentence

COMMONEST = 30  # a start for a stop list in any language
# Published lists also hold words with a meaning, such as "man", "world" and "work".
ENGLISH = (
    "a an the this that these those some any no not and or but if so as than then because "
    "of in on at to for from by with about into out up i me my you your he him his she her it its "
    "we us our they them their who what which when where there am is are was were be been being "
    "have has had do does did will would shall should can could may might must"
)


def show_words(corpus: TextCorpus) -> None:
    receipt = corpus.receipt
    effects, settings = st.columns([1, 1], gap="medium")
    with settings:
        controls.knob("min_count", value=receipt.min_count)
        controls.back_to_automatic("min_count")
        with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
            controls.knob("tokens")
            controls.knob("numbers")
            controls.knob("lowercase")
        _stop_list(corpus)
    with effects:
        sentence = example(receipt, example_number(), "rare" if receipt.rare else None)
        show_sentence(
            corpus, sentence, sentence.words, "Struck out: :orange[too rare], or :violet[removed]."
        )
        rare = receipt.rare_words()
        summary = f"**{len(corpus.words):,}** different words get a vector."
        if len(rare):
            nearest = ", ".join(receipt.stream.words[i] for i in rare[:8])
            summary += (
                f" **{len(rare):,}** are used fewer than {receipt.min_count} times and get none, "
                f"such as: {escaped.markdown(nearest)}."
            )
        st.markdown(summary)


def _stop_list(corpus: TextCorpus) -> None:
    visitor = me()
    if not visitor.shows("stop_words"):
        return
    described = visitor.settings.knobs()["stop_words"]
    st.text_area(
        described.label,
        help=f"{described.help} You will seldom need one: the map already prefers telling words.",
        placeholder="None. Type words to remove, then press Ctrl+Enter.",
        height=90,
        **controls.bound("stop_list", visitor.settings.stop_words, _set_stop_list),
    )
    tokens = corpus.receipt.tokens
    forms = (tokens.lower(tokens.forms[i]) for i in (-tokens.counts).argsort()[: 2 * COMMONEST])
    commonest = list(dict.fromkeys(forms))[:COMMONEST]
    if len(set(commonest) & set(ENGLISH.split())) > len(commonest) / 3:
        offer, suggested = "Add English function words", ENGLISH.split()
    else:
        offer, suggested = f"Add the {len(commonest)} commonest words", commonest
    with st.container(horizontal=True):
        both = dict.fromkeys(visitor.settings.stop_words.split() + suggested)
        st.button(offer, on_click=_set_stop_list, args=(" ".join(both),))
        if visitor.settings.stop_words:
            st.button("Clear", type="tertiary", on_click=_set_stop_list, args=("",))


def _set_stop_list(words: str) -> None:
    me().change(stop_words=words)


def show_word_search(corpus: TextCorpus) -> None:
    typed = st.text_input(
        "Where did my word go?", key="traced", placeholder="Type a word or a phrase", max_chars=200
    )
    if typed.strip():
        trace = corpus.trace(typed)
        similar = f" Did you mean {' or '.join(trace.similar)}?" if trace.similar else ""
        (st.success if trace.words else st.info)(escaped.markdown(trace.message + similar))
