"""A map whose two axes are defined by words."""

import numpy as np
import streamlit as st

from w2v_core.arrays import Floats
from w2v_core.grouping import NO_GROUP
from w2v_core.queries.axes import axis, outermost
from w2v_core.queries.stability import straying
from w2v_ui.explore import examples, how_sure, typed
from w2v_ui.explore.subject import Subject
from w2v_ui.player.still import word_map
from w2v_ui.state.remembering import remembered
from w2v_ui.widgets import escaped

ENDS = {"left": "Left end", "right": "Right end", "bottom": "Bottom end", "top": "Top end"}
CHOSEN_FOR_YOU = 40
SURE = 9  # of 10 resamples, as a tossed coin would keep a word on its side in five
MOST_NAMED = 8


def show(subject: Subject) -> None:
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
    with picture:
        known, subject = subject, typed.with_built_words(subject, *asked.values(), listed)
        vectors = subject.vectors
        ends = [typed.words(subject, name, words) for name, words in asked.items()]
        placed = typed.words(subject, "placed", listed)
        plane = np.array([axis(vectors, *ends[:2]), axis(vectors, *ends[2:])]).T
        poles = list(dict.fromkeys(i for end in ends for i in end))
        if not listed:
            candidates = examples.telling(known)
            candidates = candidates[~np.isin(candidates, poles)]
            if len(candidates):
                points = vectors.directions[candidates] @ plane
                placed = candidates[outermost(points, CHOSEN_FOR_YOU)].tolist()
        # The ends lie far out by construction, and would squeeze everything else into the middle.
        ids = placed if listed and placed else [*poles, *placed]
        left, right, bottom, top = (", ".join(vectors.words[i] for i in end[:3]) for end in ends)
        points, errors, unsure, about = vectors.directions[ids] @ plane, None, [], ""
        if resamples := how_sure.resamples(subject, [*poles, *ids]):
            again = np.stack(
                [resamples.places(ids, *ends[:2]), resamples.places(ids, *ends[2:])], 2
            )
            errors, is_sure = straying(again, points), (again * points > 0).sum(axis=0) >= SURE
            unsure = np.flatnonzero(~is_sure.any(axis=1)).tolist()
            about = " The bars show how far a word typically moves in a resample. A faded "
            about += f"word is sure of its side on neither axis.{how_sure.caveat(subject)}"
            words = [vectors.words[i] for i in ids]
            side.caption(_sides(words, points * is_sure, (left, right, bottom, top)))
        grouping = subject.corpus.groupings.get("topic") if subject.corpus else None
        labels = np.zeros(len(vectors), int)
        if grouping is not None:
            labels = np.pad(grouping.labels, (0, len(vectors.built)), constant_values=NO_GROUP)
        word_map(
            [vectors.words[i] for i in ids],
            points,
            labels[ids],
            ["words"] if grouping is None else grouping.names,
            key="word_axes",
            height=450,
            errors=errors,
            faded=unsure,
            legend=grouping is not None,
            axes=(f"{left} → {right}", f"{bottom} → {top}"),
            description=f"{len(ids)} words, from {left} on the left to {right} on the right, "
            f"and from {bottom} at the bottom to {top} at the top.",
        )
        st.caption(
            "An axis is the direction from the words at one end to those at the other. "
            f"A word's place is its cosine with that direction.{about}"
        )


def _sides(words: list[str], sure_places: Floats, ends: tuple[str, ...]) -> str:
    """For each end, the words that stay on its side, furthest first."""
    lines = [f"**On the same side in {SURE} or more of 10 resamples**"]
    reaches = [sign * places for places in sure_places.T for sign in (-1, 1)]
    for side, end, reach in zip(ENDS, ends, reaches, strict=True):
        sure = [words[i] for i in np.argsort(-reach) if reach[i] > 0]
        listed = ", ".join(sure[:MOST_NAMED]) + "…" * (len(sure) > MOST_NAMED)
        lines.append(
            f"**{side.title()} ({escaped.markdown(end)}):** {escaped.markdown(listed or '–')}"
        )
    return "  \n".join(lines)
