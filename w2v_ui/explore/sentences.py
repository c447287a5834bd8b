"""Type a sentence, and get those in the text whose average vector is nearest."""

from dataclasses import replace

import numpy as np
import streamlit as st

from w2v_core.corpus.corpus import Corpus
from w2v_core.queries.contexts import quote
from w2v_core.queries.sentences import SentenceIndex, index_sentences, read_sentence, word_weights
from w2v_core.slurs import is_slur
from w2v_core.steps import finish
from w2v_core.vectors import Vectors
from w2v_ui.explore import examples, figures, typed
from w2v_ui.explore.subject import Subject
from w2v_ui.state.remembering import remembered
from w2v_ui.widgets import charts, controls, escaped, waiting

STRIPS = 10
SHOWN = 5
STAND_IN_TEXT = """The bank raised its interest rates.
A dog ran after the rabbit.
She played the piano all evening.
Heavy rain flooded the valley.
The team won the final match.
The nurse gave him medicine for his fever.
Astronomers discovered a distant planet.
We baked bread and made soup.
The senator lost the election.
Our train was late again."""


def show(subject: Subject) -> None:
    vectors = subject.vectors
    example = remembered(subject, "sentence", None, lambda: examples.sentence(subject))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        sentence = typed.text(subject, "sentence", "Your sentence", example, width=640)
        weighted = typed.switch(
            subject,
            "weighted",
            "Common words count less",
            True,
            help="Otherwise every average is mostly “the” and “of”.",
        )
    side, picture = st.columns(2, gap="medium")
    lines: list[str] = []
    if subject.corpus:
        corpus = subject.corpus
        index = waiting.result_of(
            "sentences",
            (vectors, weighted),
            lambda: index_sentences(corpus, vectors, weighted),
            "Averaging each sentence",
        )
    else:
        results, side = side, side.container()
        with results:
            lines = _own_lines(subject)
        index = finish(index_sentences(_as_corpus(vectors, lines), vectors, weighted))
    ids, unknown = read_sentence(vectors, sentence)
    with picture:
        if unknown and vectors.pieces:
            vectors = typed.with_built_words(subject, *unknown, are_lists=False).vectors
            ids, unknown = read_sentence(vectors, sentence)
            if index is not None:
                index = replace(index, vectors=vectors, weights=word_weights(vectors, weighted))
        if unknown:
            st.warning("Left out, having no vector: " + escaped.markdown(", ".join(unknown[:12])))
        if not ids or index is None:
            return
        _draw_average(index, ids)
    weights = index.weights[ids]
    telling = [vectors.words[i] for i in np.array(ids)[weights > weights.max() / 5]]
    cards = []
    for hit in index.closest(ids, 4 * SHOWN):
        text = lines[hit.sentence] if lines else quote(index.corpus, hit.sentence, hit.position)
        if sentence == example and is_slur(text):
            continue
        quoted = figures.quotation(text, telling, index.corpus.sentence_source(hit.sentence))
        cards.append(figures.card(f"<code>{hit.cosine:.2f}</code> {quoted}", charts.GREEN))
    side.markdown(f"**The closest of {index.corpus.sentence_count:,} sentences**, by cosine")
    side.html("".join(cards[:SHOWN]) or "<p>None of them has a known word.</p>")


def _draw_average(index: SentenceIndex, ids: list[int]) -> None:
    vectors, shown = index.vectors, list(dict.fromkeys(ids))[:STRIPS]
    total = index.weights[ids].sum()
    names = [f"{vectors.words[i]} {index.weights[i] * ids.count(i) / total:.0%}" for i in shown]
    rows = np.vstack([vectors.directions[shown], index.average(ids)])
    figures.strips([*names, "= their average"], rows, key="sentence_vector")
    st.caption(
        "A sentence's vector is the average of its words', each at length 1 and with the share "
        "shown. Order is lost: “dog bites man” equals “man bites dog”."
    )


def _own_lines(subject: Subject) -> list[str]:
    text = subject.typed.get("lines", STAND_IN_TEXT)
    st.text_area(
        "These vectors come without their text, so give some sentences to search, one a line",
        max_chars=20_000,
        height=160,
        **controls.bound("explore_lines", text, lambda new: typed.put(subject, lines=new)),
    )
    return [line for line in text.splitlines() if line.strip()]


def _as_corpus(vectors: Vectors, lines: list[str]) -> Corpus:
    sentences = [read_sentence(vectors, line)[0] for line in lines]
    tokens = np.array([i for sentence in sentences for i in sentence], np.int32)
    return Corpus("lines", vectors.words, tokens, np.cumsum([0, *map(len, sentences)]))
