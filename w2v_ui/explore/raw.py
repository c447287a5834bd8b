"""The numbers that a word really is, as a strip of colours beside other words'."""

import streamlit as st

from w2v_ui.explore import examples, figures, typed
from w2v_ui.explore.subject import Subject
from w2v_ui.state.remembering import remembered


def show(subject: Subject) -> None:
    example = remembered(subject, "strips", None, lambda: examples.to_compare(subject))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        listed = typed.text(subject, "strips", "Words to compare", example, width=640)
        centred = typed.switch(
            subject,
            "centred",
            "Subtract the average word",
            False,
            help="All the vectors lean the same way. Without that, what is left is the word's own.",
        )
    known, subject = subject, typed.with_built_words(subject, listed)
    vectors, ids = subject.vectors, typed.words(subject, "strips", listed)
    if not ids:
        return
    rows = vectors.matrix[ids]
    if centred:
        rows = rows - remembered(known, "average", None, lambda: known.vectors.matrix.mean(axis=0))
    figures.strips([vectors.words[i] for i in ids], rows, key="raw_vectors")
    st.caption(
        f"These {vectors.dim} numbers are all that the model knows of a word. Similar words have "
        "similar stripes, but no single position has a meaning of its own."
    )
    with st.expander("The first word's numbers"):
        st.code(" ".join(f"{number:.3f}" for number in rows[0]), language=None, wrap_lines=True)
