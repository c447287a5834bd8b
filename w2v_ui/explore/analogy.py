"""a − b + c, drawn as a parallelogram, with the words nearest its fourth corner."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from w2v_core.measures.resampling import RESAMPLES
from w2v_core.queries.axes import angle_between_steps, parallelogram
from w2v_core.vectors import Match, Vectors
from w2v_ui.explore import examples, figures, how_sure, source, typed
from w2v_ui.explore.subject import Subject
from w2v_ui.player.still import word_map
from w2v_ui.state.remembering import remembered
from w2v_ui.widgets import charts, escaped

BOXES = {"a": "Start from", "b": "− take away", "c": "+ add"}
ANSWERS, DRAWN = 8, 3


def show(subject: Subject) -> None:
    offered = remembered(subject, "analogies", None, lambda: examples.analogies(subject))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        asked = [
            typed.text(subject, name, label, example, width=150)
            for (name, label), example in zip(BOXES.items(), offered[0], strict=True)
        ]
        for n, words in enumerate(offered):
            if words != asked:
                st.button(
                    escaped.markdown(_sum(words)),
                    key=f"explore_example_{n}",
                    type="tertiary",
                    icon=":material/lightbulb:",
                    on_click=typed.put,
                    args=(subject,),
                    kwargs=dict(zip(BOXES, words, strict=True)),
                )
        if offered[0][0] != "king":
            source.english_button("king − man + woman, on english", a="king", b="man", c="woman")
    subject = typed.with_built_words(subject, *asked, are_lists=False)
    vectors = subject.vectors
    found = [typed.word(subject, name, word) for name, word in zip(BOXES, asked, strict=True)]
    a, b, c = found
    if a is None or b is None or c is None:
        return
    given = [vectors.words[i] for i in (a, b, c)]
    picture, side = st.columns([3, 2], gap="medium")
    with side:
        headline, bars = st.empty(), st.container()
        keep_inputs = typed.switch(subject, "inputs", "Put the three input words back", False)
    everything = vectors.analogy(given[0], given[1], given[2], ANSWERS + 3, keep_inputs=True)
    if given in offered:
        everything = examples.decent(everything)
    answers = [match for match in everything if keep_inputs or match.word not in given][:ANSWERS]
    if not answers:
        headline.info("There is no other word to answer with.")
        return
    headline.subheader(escaped.markdown(f"{_sum(given)} ≈ {answers[0].word}"), anchor=False)
    with picture:
        draw_parallelogram(vectors, (a, b, c), answers)
    among = keep_inputs | ~np.isin(np.arange(len(vectors)), (a, b, c))
    held = how_sure.times_among(subject, answers, [a, c], [b], among, ANSWERS)
    with bars:
        colours = [charts.BLUE if match.word in given else charts.GREEN for match in answers]
        title = f"Nearest to {_sum(given)}"
        figures.ranking(
            answers, "cosine with the sum", colours, key="analogy_answers", title=title, held=held
        )
        if held and held[0] is not None:
            first = how_sure.times_among(subject, answers[:1], [a, c], [b], among, 1)[0]
            st.caption(
                f"**{escaped.markdown(answers[0].word)}** comes first in {first} of {RESAMPLES} "
                f"resamples. A word *holds* in one if it is among the first {ANSWERS}."
                + how_sure.caveat(subject)
            )
    side.caption(_about_inputs(given, everything[0], keep_inputs))


def _sum(words: Sequence[str]) -> str:
    return "{} − {} + {}".format(*words)


def _about_inputs(given: Sequence[str], best: Match, keep_inputs: bool) -> str:
    if keep_inputs:
        return "Every word may answer now. The input words are in blue."
    effect = (
        f"Here that matters: **{escaped.markdown(best.word)}** itself is nearest."
        if best.word in given
        else "Here the answer would win anyway."
    )
    return f"The three input words are left out of the answers, as is the custom. {effect}"


def draw_parallelogram(
    vectors: Vectors, given: tuple[int, int, int], answers: Sequence[Match]
) -> None:
    """Both arrows are real: from b to a, and from c to the best answer that is no input word."""
    others = [i for match in answers if (i := vectors.ids[match.word]) not in given][:DRAWN]
    corners, places = parallelogram(vectors, *given, others)
    a, b, c = (vectors.words[i] for i in given)
    about = f"The arrow is the step from {b} to {a}."
    if others and a != b:
        d = vectors.words[others[0]]
        angle = angle_between_steps(vectors, given[0], given[1], others[0], given[2])
        about = (
            f"The arrows are the steps from {b} to {a} and from {c} to {d}. "
            f"They are {angle:.0f}° apart; a perfect analogy has 0°."
        )
    word_map(
        [a, b, c, _sum((a, b, c)), *(vectors.words[i] for i in others)],
        np.vstack([corners, places]),
        np.array([0, 0, 0, 1] + [2] * len(others)),
        ["input words", "their sum", "nearest words"],
        key="parallelogram",
        height=420,
        arrows=[(1, 0), (2, 4)] if others else [(1, 0)],
        faded=range(5, 4 + len(others)),
        lines=[(1, 2), (0, 3), (2, 3)],
        description=about,
    )
    st.caption(
        escaped.markdown(about) + " The dashed lines lead to the sum, where a perfect answer would "
        "be. Each answer is drawn at its true distance from there."
    )
