"""A map whose two axes are defined by words. It is also how to look for bias."""

import numpy as np
import streamlit as st

from w2v_core.queries.axes import axis, outermost
from w2v_ui.explore import examples, typed
from w2v_ui.explore.subject import Subject
from w2v_ui.player.still import word_map
from w2v_ui.state.remembering import remembered

ENDS = {"left": "Left end", "right": "Right end", "bottom": "Bottom end", "top": "Top end"}
CHOSEN_FOR_YOU = 40


def show(subject: Subject) -> None:
    vectors = subject.vectors
    example_ends, example_words = remembered(subject, "axes", None, lambda: examples.axes(subject))
    side, picture = st.columns([3, 7], gap="medium")
    with side:
        asked = {}
        with st.container(horizontal=True):
            for name, example in zip(ENDS, example_ends, strict=True):
                asked[name] = typed.text(subject, name, ENDS[name], example, width=160)
        listed = typed.long_text(
            subject, "placed", "Words to place", example_words, placeholder="those furthest out"
        )
        st.expander("Looking for bias").caption(
            "Put *he man* against *she woman*, and place some jobs. What "
            "shows is how this text uses those words. Several words at each end are steadier "
            "than one; change the seed before you trust a small difference."
        )
    with picture:
        ends = [typed.words(subject, name, words) for name, words in asked.items()]
        placed = typed.words(subject, "placed", listed)
        plane = np.array([axis(vectors, *ends[:2]), axis(vectors, *ends[2:])]).T
        poles = list(dict.fromkeys(i for end in ends for i in end))
        if not listed:
            candidates = subject.map_words[~np.isin(subject.map_words, poles)][:300]
            if len(candidates):
                points = vectors.directions[candidates] @ plane
                placed = candidates[outermost(points, CHOSEN_FOR_YOU)].tolist()
        # The ends lie far out by construction, and would squeeze everything else into the middle.
        ids = placed if listed and placed else [*poles, *placed]
        left, right, bottom, top = (", ".join(vectors.words[i] for i in end[:3]) for end in ends)
        grouping = subject.corpus.groupings.get("topic") if subject.corpus else None
        word_map(
            [vectors.words[i] for i in ids],
            vectors.directions[ids] @ plane,
            np.zeros(len(ids), int) if grouping is None else grouping.labels[ids],
            ["words"] if grouping is None else grouping.names,
            key="word_axes",
            height=490,
            legend=grouping is not None,
            axes=(f"{left} → {right}", f"{bottom} → {top}"),
            description=f"{len(ids)} words, from {left} on the left to {right} on the right, "
            f"and from {bottom} at the bottom to {top} at the top.",
        )
        st.caption(
            "An axis is the direction from the words at one end to those at the other. "
            "A word's place is its cosine with that direction."
        )
