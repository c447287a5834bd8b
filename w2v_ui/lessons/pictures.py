"""The pictures that a lesson can ask for by name."""

import numpy as np
import streamlit as st

from w2v_core import english
from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import InputError
from w2v_core.lessons.experiment import Outcome
from w2v_core.lessons.word_measures import association, list_ids
from w2v_core.maps.projection import pca
from w2v_core.maps.still_map import StillMap
from w2v_core.settings import Settings
from w2v_core.start_file import RANDOM
from w2v_core.training.run import Run
from w2v_core.vectors import loose
from w2v_ui.experiments.figures import draw_map
from w2v_ui.explore import analogy, bias
from w2v_ui.explore.figures import ranking
from w2v_ui.lessons import curves, periods
from w2v_ui.player import show_player
from w2v_ui.player.still import word_map
from w2v_ui.relatives.use_maps import side_by_side
from w2v_ui.state.view import View
from w2v_ui.widgets import charts, escaped
from w2v_ui.widgets.waiting import show_error

MAP_WORDS, MAP_HEIGHT, NEIGHBOURS = 80, 360, 6
ENGLISH_SAMPLE = (
    "violin piano guitar trumpet flute wheat rice barley potato maize eagle owl sparrow hawk duck"
    " atom electron proton photon molecule"
)


def show(kind: str, outcome: Outcome) -> None:
    if kind in FOR_ALL_RUNS:
        return FOR_ALL_RUNS[kind](outcome)
    for n, column in enumerate(st.columns(len(outcome.lesson.runs))):
        with column:
            st.markdown(f"**{escaped.markdown(outcome.lesson.runs[n].label)}**")
            FOR_EACH_RUN[kind](outcome, n)


def untrained_map(corpus: Corpus, settings: Settings) -> None:
    try:
        drawn = _still_map(Run(corpus, settings))
    except InputError as error:
        return show_error(error)
    vectors = "every vector is random" if settings.start == RANDOM else "borrowed from English"
    title = f"Before training: {vectors}"
    draw_map(drawn, "topic", [drawn], key="untrained", height=420, title=title)


def english_map() -> None:
    vectors, words = english.vectors(), ENGLISH_SAMPLE.split()
    points, _ = pca(vectors.directions[[vectors.ids[word] for word in words]])
    title = f"A few of the {len(vectors):,} words of general English"
    word_map(words, points, key="untrained", title=title)


def _still_map(run: Run, words: tuple[str, ...] = ()) -> StillMap:
    """`words` come first, so that they are sure to get a label."""
    corpus = run.corpus
    first = [found for found in map(run.vectors.id_of, words) if found is not None]
    ids = list(dict.fromkeys([*first, *corpus.map_words[:MAP_WORDS].tolist()]))
    return StillMap.of(run, np.array(ids), corpus.groupings)


def trained_map(outcome: Outcome, n: int) -> None:
    words = outcome.lesson.words
    maps = [_still_map(run, words) for run in outcome.runs]
    drawn = maps[n].turned_to(maps[-1])
    marked = set(map(loose, words))
    highlight = [place for place, word in enumerate(drawn.words) if loose(word) in marked]
    draw_map(drawn, "topic", maps, key=f"lesson_map_{n}", height=MAP_HEIGHT, highlight=highlight)


def _neighbours(outcome: Outcome, n: int) -> None:
    vectors, words = outcome.vectors(n), outcome.lesson.words
    for place, column in enumerate(st.columns(len(words))):
        word = words[place]
        with column:
            if word not in vectors.including([word]):
                st.caption(escaped.markdown(f"“{word}” is not a word here, so it has no vector."))
                continue
            st.caption(escaped.markdown(f"Nearest to “{word}”"))
            matches = vectors.neighbours(word, NEIGHBOURS)
            colours = [charts.colour(place)] * len(matches)
            key = f"lesson_neighbours_{n}_{place}"
            ranking(matches, "cosine", colours, key=key, title=f"Nearest to “{word}”")


def _analogy(outcome: Outcome) -> None:
    vectors = outcome.vectors(0)
    a, b, c = outcome.lesson.words
    try:
        answers = vectors.analogy(a, b, c, NEIGHBOURS)
    except InputError as error:
        return show_error(error)
    picture, bars = st.columns([3, 2], gap="medium")
    with picture:
        analogy.draw_parallelogram(
            vectors, (vectors.find(a), vectors.find(b), vectors.find(c)), answers
        )
    with bars:
        measure = escaped.chart(f"cosine with {a} − {b} + {c}")
        ranking(answers, measure, [charts.GREEN] * len(answers), key="lesson_answers")


def _answers(outcome: Outcome, n: int) -> None:
    vectors, words = outcome.vectors(n), outcome.lesson.words
    for place, column in enumerate(st.columns(len(words) // 3, gap="medium")):
        a, b, c = words[3 * place : 3 * place + 3]
        with column:
            st.markdown(escaped.markdown(title := f"{a} − {b} + {c}"))
            try:
                answers = vectors.analogy(a, b, c, NEIGHBOURS)
            except InputError as error:
                show_error(error)
                continue
            colours = [charts.colour(place)] * len(answers)
            ranking(answers, "cosine", colours, key=f"lesson_answers_{n}_{place}", title=title)


def _leans(outcome: Outcome, n: int) -> None:
    vectors, lists = outcome.vectors(n), outcome.lesson.words
    try:
        found = association(vectors, *lists)
    except InputError as error:
        return show_error(error)
    bias.draw_leans(vectors, list_ids(vectors, lists), found, key=f"lesson_leans_{n}")


def _uses(outcome: Outcome) -> None:
    lesson = outcome.lesson
    trained_on = lesson.corpus if lesson.trains else "general English"
    side_by_side(outcome.vectors(0), trained_on, lesson.words[0], lesson.uses, outcome.placed)


def _player(outcome: Outcome) -> None:
    st.markdown(f"**Watch it learn: {escaped.markdown(outcome.lesson.runs[0].label)}**")
    show_player(outcome.runs[0], key="lesson_player", view=View(), height=480)


FOR_EACH_RUN = {
    "maps": trained_map,
    "neighbours": _neighbours,
    "answers": _answers,
    "leans": _leans,
    "scores": curves.scores,
}
FOR_ALL_RUNS = {
    "player": _player,
    "uses": _uses,
    "luck": periods.luck,
    "differences": periods.differences,
    "periods": periods.periods,
    "analogy": _analogy,
    "loss": curves.loss,
    "noise": curves.noise,
    "keep": curves.keep,
}
