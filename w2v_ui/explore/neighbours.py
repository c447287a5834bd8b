"""A word's neighbours, and why: the contexts that it shares with one of them."""

import numpy as np
import streamlit as st

from w2v_core.corpus.builtin.word_lists import AMBIGUOUS_WORD
from w2v_core.maps.projection import pca
from w2v_core.queries.contexts import SharedContext, shared_contexts
from w2v_core.training.run import Run
from w2v_core.vectors import Match
from w2v_ui.explore import examples, figures, typed
from w2v_ui.explore.subject import Subject
from w2v_ui.player.still import word_map
from w2v_ui.state.remembering import remembered
from w2v_ui.widgets import charts, controls, escaped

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
        left.info("There are no other words.")
        return
    with right:
        other = _choose_other(subject, word, nearest[0].word) if run else None
    shown, usual = nearest[:NEIGHBOURS], charts.GREY if run else charts.BLUE
    with left:
        figures.ranking(
            shown,
            "cosine",
            [charts.ORANGE if match.word == other else usual for match in shown],
            title=f"Nearest to “{word}”",
            key="neighbours",
            on_click=lambda picked: typed.put(subject, **{"beside" if run else "near": picked}),
        )
        st.caption(
            "The cosine is 1 when two vectors point the same way, and 0 at right angles. "
            f"All {len(vectors):,} words were compared. Click a bar to "
            + ("see why." if run else "move to that word.")
        )
    with right:
        if run is None:
            _draw_neighbourhood(subject, word, nearest)
        elif other is not None:
            _explain(subject, run, (word, other))


def _choose_other(subject: Subject, word: str, nearest: str) -> str | None:
    if subject.typed.setdefault("compared", word) != word:
        typed.put(subject, compared=word, beside="")  # a new word starts from its own neighbour
    box, verdict = st.columns(2, vertical_alignment="bottom", gap="medium")
    with box:
        asked = typed.text(subject, "beside", "Why is it near…", "", placeholder=nearest)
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


def _explain(subject: Subject, run: Run, pair: tuple[str, str]) -> None:
    window, (first, second) = run.settings.window, map(subject.vectors.find, pair)
    within = f"within {window} word{'s' * (window > 1)} of both"
    contexts = remembered(
        subject, "contexts", pair, lambda: shared_contexts(run.corpus, first, second, window)
    )
    if not contexts:
        st.info(
            f"No word turns up {within} more often than chance. "
            "If they are close, it is through a longer chain of words, or by luck."
        )
        return
    chart, quotes = st.columns(2, gap="medium")
    with chart:
        _draw_contexts(pair, contexts)
        st.caption(
            "Words end up close when they keep the same company. "
            f"These turn up {within}, counted in the text itself."
        )
    quotes.html(_quotations(pair, contexts[:QUOTED]))


def _quotations(pair: tuple[str, str], contexts: list[SharedContext]) -> str:
    """Each sentence once, with all the words that it was chosen for marked."""
    cards: dict[str, tuple[str, list[str]]] = {}
    for context in contexts:
        for word, sentence, colour in zip(pair, context.quotes, COLOURS, strict=True):
            cards.setdefault(sentence, (colour, []))[1].extend([word, context.word])
    return "".join(
        figures.card(figures.quotation(sentence, marked), colour)
        for sentence, (colour, marked) in cards.items()
    )


def _draw_contexts(pair: tuple[str, str], contexts: list[SharedContext]) -> None:
    series = [
        {
            "name": f"near {word}",
            "values": lifts,
            "texts": [f"{lift:,.{int(lift < 10)}f}×" for lift in lifts],
            "colours": [colour] * len(contexts),
        }
        for word, colour, lifts in zip(
            pair, COLOURS, zip(*(c.lifts for c in contexts), strict=True), strict=True
        )
    ]
    hints = [
        f"{c.word}: sightings near {pair[0]} {c.counts[0]:,}, near {pair[1]} {c.counts[1]:,}"
        for c in contexts
    ]
    limits = (0, max(max(context.lifts) for context in contexts))
    words, measure = [context.word for context in contexts], "times more often than chance"
    title = f"Words that turn up near both “{pair[0]}” and “{pair[1]}”"
    figures.bars(words, series, limits, measure, hints, key="shared_contexts", title=title)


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
