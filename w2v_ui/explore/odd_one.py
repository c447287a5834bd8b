"""Which word of a list fits least with the others."""

import numpy as np
import streamlit as st

from w2v_core.maps.projection import pca
from w2v_core.queries.axes import odd_one_out
from w2v_ui.explore import examples, figures, typed
from w2v_ui.explore.subject import Subject
from w2v_ui.player.still import word_map
from w2v_ui.state.remembering import remembered
from w2v_ui.widgets import charts, escaped


def show(subject: Subject) -> None:
    example = remembered(subject, "odd", None, lambda: examples.odd_ones(subject))
    listed = typed.text(subject, "among", "Three words or more", example, width=640)
    subject = typed.with_built_words(subject, listed)
    vectors = subject.vectors
    fits = odd_one_out(vectors, typed.words(subject, "among", listed))
    words = [match.word for match in fits]
    picture, side = st.columns([3, 2], gap="medium")
    with picture:
        points, shares = pca(vectors.directions[[vectors.ids[word] for word in words]])
        word_map(
            words,
            points,
            (np.arange(len(words)) == 0).astype(int),
            ["the rest", "the odd one"],
            key="odd_map",
            legend=False,
            min_span=0.5,
            description=f"A map of {len(words)} words, of which {words[0]} fits least.",
        )
        st.caption(f"Flattened by PCA, which keeps {shares.sum():.0%} of how these words differ.")
    with side:
        st.subheader(escaped.markdown(f"The odd one out is {words[0]}"), anchor=False)
        colours = [charts.ORANGE] + [charts.BLUE] * (len(fits) - 1)
        figures.ranking(fits, "mean cosine with the others", colours, key="odd_one_out")
