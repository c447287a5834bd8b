"""A word's neighbours, and why: the contexts that it shares with one of them."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_core.analysis.contexts import SharedContext, shared_contexts
from w2v_core.analysis.projection import pca
from w2v_core.training.run import Run
from w2v_core.vectors import Match
from w2v_ui import charts, controls, plain
from w2v_ui.explore import examples, figures, typed
from w2v_ui.explore.subject import Subject
from w2v_ui.maps import word_map

NEIGHBOURS, ON_MAP, QUOTED = 10, 30, 3
COLOURS = (charts.BLUE, charts.ORANGE)


def show(subject: Subject) -> None:
    vectors, run = subject.vectors, subject.run
    left, right = st.columns([3, 7], gap="medium")
    with left:
        asked = typed.text(subject, "near", "Words nearest to", examples.word(subject))
        found = typed.word(subject, "near", asked)
        if found is None:
            return
        word = vectors.words[found]
        nearest = vectors.neighbours(word, ON_MAP)
        if not nearest:
            st.info("There are no other words.")
            return
    other = None
    with right:
        if run:
            other = _explain(subject, run, word, nearest[0].word)
        else:
            _draw_neighbourhood(subject, word, nearest)
    with left:
        shown, usual = nearest[:NEIGHBOURS], charts.GREY if run else charts.BLUE
        colours = [charts.ORANGE if match.word == other else usual for match in shown]
        figures.ranking(
            shown,
            "cosine",
            colours,
            key="neighbours",
            selection_mode="points",
            on_select=lambda: _clicked(subject, shown),
        )
        st.caption(
            "The cosine is 1 when two vectors point the same way, and 0 at right angles. "
            f"All {len(vectors):,} words were compared. Click a bar to "
            + ("see why." if run else "move to that word.")
        )


def _clicked(subject: Subject, shown: list[Match]) -> None:
    for point in st.session_state["neighbours"].selection.points:
        typed.put(
            subject, **{"beside" if subject.run else "near": shown[point["point_index"]].word}
        )


def _explain(subject: Subject, run: Run, word: str, nearest: str) -> str | None:
    """Draw the right-hand side, and return the word that it compares with."""
    vectors = subject.vectors
    seen = typed.kept().setdefault("compared_with", {})
    if seen.setdefault(subject.origin, word) != word:  # a new word starts from its own neighbour
        seen[subject.origin] = word
        typed.put(subject, beside="")
    box, verdict = st.columns(2, vertical_alignment="bottom", gap="medium")
    with box:
        asked = typed.text(subject, "beside", "Why is it near…", "", placeholder=nearest)
    found = typed.word(subject, "beside", asked or nearest)
    if found is None:
        return None
    other, window = vectors.words[found], run.settings.window
    pair = (word, other)
    with verdict:
        if run.corpus.synthetic and run.settings.ambiguous and word == "bank":
            controls.knob("sense_mix", "explore_")
        else:
            names = " and ".join(f"**{plain.markdown(each)}**" for each in pair)
            st.markdown(f"{names} have cosine **{vectors.cosine(*pair):.2f}**.")
    contexts = subject.remembered(
        "contexts", pair, lambda: shared_contexts(run.corpus, vectors.find(word), found, window)
    )
    if not contexts:
        st.info(
            f"No word turns up within {window} of both more often than chance. "
            "If they are close, it is through a longer chain of words, or by luck."
        )
        return other
    chart, quotes = st.columns(2, gap="medium")
    with chart:
        _draw_contexts(pair, contexts)
        st.caption(
            f"Words end up close when they keep the same company. These turn up within {window} "
            f"word{'s' * (window > 1)} of both, counted in the text itself."
        )
    cards = {
        figures.card(figures.quotation(sentence, [each, context.word]), colour): None
        for context in contexts[:QUOTED]
        for each, sentence, colour in zip(pair, context.quotes, COLOURS, strict=True)
    }
    quotes.html("".join(cards))
    return other


def _draw_contexts(pair: tuple[str, str], contexts: list[SharedContext]) -> None:
    bars = [
        go.Bar(
            x=[context.lifts[side] for context in contexts],
            customdata=[context.counts[side] for context in contexts],
            name=f"near {figures.label(word)}",
            orientation="h",
            marker_color=COLOURS[side],
            hovertemplate="%{x:.1f} times chance, from %{customdata:,} sightings<extra></extra>",
        )
        for side, word in enumerate(pair)
    ]
    words = [context.word for context in contexts]
    across = {"title": "times more often than chance", "ticksuffix": "×", "showgrid": True}
    figure = go.Figure(bars, {"xaxis": across, "yaxis": figures.word_rows(words), "bargap": 0.3})
    alt = f"Contexts that {pair[0]} and {pair[1]} share: {', '.join(words)}."
    charts.show(figure, alt, key="shared_contexts", height=figures.height_for(NEIGHBOURS))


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
        height=480,
        description=description,
    )
    st.caption(
        "Its nearest words, flattened by PCA. A file of vectors comes without its text, "
        "so it cannot show why they are close."
    )
