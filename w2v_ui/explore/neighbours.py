"""A word's neighbours: ranked, and on a map or beside the reason why they are near."""

import numpy as np
import streamlit as st

from w2v_core.corpus.builtin.word_lists import AMBIGUOUS_WORD
from w2v_core.maps.projection import pca
from w2v_core.queries.rarity import Neighbours, is_common, trusted_neighbours
from w2v_core.vectors import Match
from w2v_ui.explore import examples, figures, how_sure, typed, why
from w2v_ui.explore.subject import Subject
from w2v_ui.player.still import word_map
from w2v_ui.state.remembering import remembered
from w2v_ui.widgets import charts, concordance, controls, escaped

NEIGHBOURS, ON_MAP, RARE_NAMED = 10, 40, 4


def show(subject: Subject) -> None:
    vectors, run = subject.vectors, subject.run
    example = remembered(subject, "word", None, lambda: examples.word(subject))
    left, right = st.columns([37, 63], gap="medium")
    with left:
        with st.container(horizontal=True, vertical_alignment="bottom"):
            asked = typed.text(subject, "near", "Words nearest to", example)
            is_plain = vectors.counts is None or typed.switch(subject, "rare", "Rare words", False)
        known, subject = subject, typed.with_built_words(subject, asked, are_lists=False)
        vectors, found = subject.vectors, typed.word(subject, "near", asked)
    if found is None:
        return
    word, count = vectors.words[found], NEIGHBOURS if run else ON_MAP
    if is_plain:
        near = Neighbours(vectors.neighbours(word, count), [], 0)
    else:
        near = trusted_neighbours(vectors, found, count)
    if word == example:
        near = Neighbours(
            examples.decent(near.trusted), examples.decent(near.rare), near.least_uses
        )
    if not near.trusted:
        left.info("There are no other words.")
        return
    with right:
        other = _choose_other(subject, word, near.trusted[0].word) if run else None
    with left:
        _rank(subject, found, near, other)
        if run and word not in vectors.built:
            concordance.button(run.corpus, word)
    with right:
        if run is None:
            _draw_neighbourhood(subject, word, near.trusted)
        elif other is not None and not (word in known.vectors and other in known.vectors):
            why.explain_built(vectors, other if word in known.vectors else word)
        elif other is not None:
            why.explain(known, run, (word, other), is_example=word == example)


def _rank(subject: Subject, word: int, near: Neighbours, other: str | None) -> None:
    vectors, run, shown = subject.vectors, subject.run, near.trusted[:NEIGHBOURS]
    among = is_common(vectors, near.least_uses) & (np.arange(len(vectors)) != word)
    held = how_sure.times_among(subject, shown, [word], [], among, NEIGHBOURS)
    usual = charts.GREY if run else charts.BLUE
    figures.ranking(
        shown,
        "cosine",
        [charts.ORANGE if match.word == other else usual for match in shown],
        title=f"Nearest to “{vectors.words[word]}”",
        key="neighbours",
        uses=_uses(subject, shown),
        held=held,
        on_click=lambda picked: typed.put(subject, **{"beside" if run else "near": picked}),
    )
    notes = ["The cosine is 1 when two vectors point the same way, and 0 at right angles."]
    if held:
        notes.append(
            f"A word *holds* in a resample if it is among the {NEIGHBOURS} nearest there too. "
            f"Faded words hold in half or fewer.{how_sure.caveat(subject)}"
        )
    notes.append("Click a bar to " + ("see why." if run else "move to that word."))
    if rare := [match for match in near.rare if match.cosine >= shown[-1].cosine]:
        named = [f"{m.word} ({n})" for m, n in zip(rare, _uses(subject, rare), strict=True)]
        listed = escaped.markdown(", ".join(named[:RARE_NAMED])) + "…" * (len(rare) > RARE_NAMED)
        st.caption(f"**Too rare to trust**, with under {near.least_uses} uses: {listed}")
    st.caption(" ".join(notes))


def _uses(subject: Subject, matches: list[Match]) -> list[int]:
    counts, ids = subject.vectors.counts, subject.vectors.ids
    return [] if counts is None else [int(counts[ids[match.word]]) for match in matches]


def _choose_other(subject: Subject, word: str, nearest: str) -> str | None:
    if subject.typed.setdefault("compared", word) != word:
        typed.put(subject, compared=word, beside="")  # a new word starts from its own neighbour
    box, verdict = st.columns(2, vertical_alignment="bottom", gap="medium")
    with box:
        asked = typed.text(subject, "beside", "Why is it near…", "", placeholder=nearest)
    if asked:
        subject = typed.with_built_words(subject, asked, are_lists=False)
    found = typed.word(subject, "beside", asked or nearest)
    if found is None:
        return None
    other = subject.vectors.words[found]
    with verdict:
        if word == AMBIGUOUS_WORD and subject.corpus and subject.corpus.synthetic:
            controls.knob("sense_mix", "explore_")
        else:
            names = " and ".join(f"**{escaped.markdown(each)}**" for each in (word, other))
            st.markdown(f"{names} have cosine **{subject.vectors.cosine(word, other):z.2f}**.")
    return other


def _draw_neighbourhood(subject: Subject, word: str, nearest: list[Match]) -> None:
    vectors = subject.vectors
    words = [word, *(match.word for match in nearest)]
    points, _ = pca(vectors.directions[[vectors.ids[each] for each in words]])
    description = f"A map of {word} and its {len(nearest)} nearest words."
    is_the_word = (np.arange(len(words)) == 0).astype(int)
    word_map(
        words,
        points,
        is_the_word,
        ["its neighbours", word],
        key="neighbourhood",
        height=500,
        highlight=[0],
        legend=False,
        description=description,
        on_click=lambda picked: typed.put(subject, near=picked),
    )
    st.caption(
        f"Its {len(nearest)} nearest words, flattened by PCA, which keeps the two directions in "
        "which they differ most. Click one to move to it."
    )
