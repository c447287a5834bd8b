"""Step 3: fastText builds a vector for an unknown word from the pieces of its spelling."""

import streamlit as st

from w2v_core.numerals import printed
from w2v_core.relatives.spellings import (
    FalseFriend,
    false_friends,
    misspelt_and_invented,
)
from w2v_core.vectors import UnknownWord, Vectors
from w2v_ui.explore.figures import ranking
from w2v_ui.explore.why import explain_built
from w2v_ui.relatives import parts
from w2v_ui.state.remembering import remembered
from w2v_ui.widgets import charts, choices, escaped

NEIGHBOURS = 7


def show() -> None:
    parts.lead(
        "fastText (2016) reads the spelling.",
        "It trains as word2vec does, but also learns a vector for each piece of 3 to 6 characters. "
        "A word is the mean of its pieces.",
    )
    runs = parts.runs_of("word2vec", "fasttext")
    if runs is None:
        return
    (plain, spelling), corpus = runs, runs[0].corpus
    vectors, seen = spelling.vectors, spelling.latest.words_seen
    friends = remembered(spelling, "friends", seen, lambda: false_friends(corpus, vectors))
    unknown = remembered(spelling, "unknown", seen, lambda: misspelt_and_invented(corpus, vectors))
    examples = dict(zip(("Misspelt", "Invented"), unknown, strict=True))
    if friends:
        examples["Misleading"] = friends[0].word
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("Type any word:", width="content")
        word = parts.word_box("spelt", "Word", examples["Misspelt"], label_visibility="collapsed")
        for kind, example in examples.items():
            label = f":gray[{kind}:] {escaped.markdown(example)}"
            st.button(label, key=kind, on_click=choices.put, kwargs={"spelt": example})
        parts.offer_real_text()

    without, pieces, nearest = st.columns([3, 6, 4], gap="medium")
    with without:
        _word2vec(plain.vectors, word)
    try:
        matches = vectors.neighbours(word, NEIGHBOURS)
    except UnknownWord:
        pieces.info(
            escaped.markdown(
                f"No word of the vocabulary shares a piece with “{word}”, so fastText has "
                "nothing to build on either."
            )
        )
    else:
        with pieces:
            st.markdown("**fastText** :gray[the pieces that did the work]")
            explain_built(vectors, word)
        with nearest:
            st.markdown("**fastText** :gray[its nearest words]")
            ranking(matches, "cosine", [charts.GREEN] * len(matches), key="spell_fasttext")
    _misleading(friends)


def _word2vec(vectors: Vectors, word: str) -> None:
    if word in vectors:
        st.markdown("**word2vec** :gray[its nearest words]")
        matches = vectors.neighbours(word, NEIGHBOURS)
        ranking(matches, "cosine", [charts.BLUE] * len(matches), key="spell_word2vec")
        return
    st.markdown("**word2vec**")
    with st.container(border=True):
        st.subheader("No vector", anchor=False)
        st.markdown(
            f"It has one row for each of {len(vectors):,} words, and "
            f"“{escaped.markdown(word)}” is not among them. It never looks at letters."
        )


def _misleading(friends: list[FalseFriend]) -> None:
    advice = "**Where it misleads.** Words that look alike come out alike, whatever they mean."
    if not friends:
        st.markdown(f"{advice} Type a word that only starts like one in your text.")
        return
    st.markdown(f"{advice} These are not in the vocabulary, so fastText goes by how they start:")
    with st.container(horizontal=True, key="false_friends"):
        for word, neighbour, cosine, in_english in friends:
            st.button(
                f"**{word}** ≈ **{neighbour}**: cosine {cosine:.2f}, "
                f":gray[but {printed(in_english, 'z.2f')} in general English]",
                wrap=True,
                width="stretch",
                on_click=choices.put,
                kwargs={"spelt": word},
            )
