"""A lesson before the student's prediction, and after it."""

from html import escape

import streamlit as st

from w2v_core import context, english
from w2v_core.lessons.claims import Number
from w2v_core.lessons.experiment import Outcome, run_experiment
from w2v_core.lessons.lesson import Lesson
from w2v_core.sources import corpus_values, load_corpus
from w2v_core.training.models import applies
from w2v_ui.lessons import contents, periods, pictures
from w2v_ui.paths import ROOT
from w2v_ui.relatives import getting, use_maps
from w2v_ui.state.visitor import me
from w2v_ui.widgets import choices, escaped, waiting

SLOT = "lesson"
EXAMPLES = 4
EXPLORE_TOOLS = {
    "neighbours": "neighbours",
    "analogy": "analogy",
    "answers": "analogy",
    "leans": "bias",
}
STYLE = """<style>
.st-key-prediction [role="radiogroup"] p { font-size: 1.05rem; }
.lesson-number { margin: 0; display: flex; gap: 0.6rem; align-items: baseline; }
.lesson-number b { font-size: 1.5rem; line-height: 1.3; }
</style>"""


def ask(name: str, lesson: Lesson) -> None:
    me().jobs.drop(SLOT)
    st.html(STYLE)
    words, picture = st.columns([1, 1], gap="large")
    with words:
        st.subheader(lesson.question, anchor=False)
        st.markdown(lesson.introduction)
        with st.container(border=True, key="prediction"):
            choice = st.radio(
                "**Your prediction**",
                range(len(lesson.choices)),
                index=None,
                format_func=lesson.choices.__getitem__,
                key=f"prediction_{name}",
            )
            st.button(
                "Commit, and run the experiment",
                type="primary",
                icon=":material/play_arrow:",
                disabled=choice is None,
                on_click=contents.notebook().predictions.update,
                args=({lesson: choice},),
            )
    with picture:
        preview(lesson)


def preview(lesson: Lesson) -> None:
    """What the first run starts from: a few of its sentences, and its untrained vectors."""
    if lesson.sides:
        return periods.preview(lesson)
    if lesson.uses:
        use_maps.listed(lesson.uses)
        return getting.offer()
    if not lesson.trains:
        pictures.english_map()
        st.caption(english.CREDIT)
        return
    settings = lesson.runs[0].settings
    corpus = waiting.result_of(
        "lesson corpus",
        (lesson.corpus, corpus_values(lesson.corpus, settings)),
        lambda: load_corpus(lesson.corpus, settings),
        "Preparing the text",
    )
    if corpus:
        if applies("epochs", settings):  # counting has no "before training"
            pictures.untrained_map(corpus, settings)
        count = min(EXAMPLES if corpus.synthetic else 1, corpus.sentence_count)
        middle = (corpus.sentence_count - count) // 2
        sentences = [escaped.markdown(corpus.sentence_text(middle + n)[:240]) for n in range(count)]
        if source := corpus.sentence_source(middle):
            sentences.append(f":gray[:small[{escaped.markdown(source)}]]")
        st.markdown("  \n".join([":gray[From the text that it will read:]", *sentences]))


def reveal(name: str, lesson: Lesson) -> None:
    st.subheader(lesson.question, anchor=False)
    experiment(name, lesson, contents.notebook().predictions[lesson])


def experiment(name: str, lesson: Lesson, predicted: int | None, alone: bool = True) -> None:
    st.html(STYLE)
    if lesson.uses and not context.is_at_hand():
        getting.offer()
        if alone and (following := contents.following(name)):
            st.button("Next lesson", on_click=contents.turn_to, args=(following,))
        return
    repeat = contents.notebook().repeats.get(lesson, 0)
    outcome = waiting.result_of(
        SLOT, (lesson, repeat), lambda: run_experiment(lesson, repeat), "Training"
    )
    if outcome is None:
        return
    for slip in outcome.slips:
        st.warning(escaped.markdown(f"A slip in this lesson's file. {slip}"))
    _verdict(outcome, predicted)
    _results(outcome)
    explanation, further = st.columns([3, 2], gap="large")
    with explanation:
        st.subheader(outcome.fill_in(lesson.explanation.heading), anchor=False)
        st.markdown(outcome.fill_in(lesson.explanation.text))
    with further:
        st.space("small")
        for section in lesson.further:
            with st.expander(outcome.fill_in(section.heading)):
                st.markdown(outcome.fill_in(section.text))
        _onwards(name, outcome, repeat, alone)
        if not lesson.trains or any(run.settings.start == english.NAME for run in lesson.runs):
            st.caption(f"General English: {english.CREDIT}")
    for kind in lesson.pictures[1:]:
        pictures.show(kind, outcome)


def _results(outcome: Outcome) -> None:
    """The first picture, and a column of numbers for each run."""
    lesson = outcome.lesson
    draw_run = pictures.FOR_EACH_RUN.get(lesson.pictures[0])
    if draw_run is None:
        pictures.show(lesson.pictures[0], outcome)
        if not lesson.measures:
            return
    for n, column in enumerate(st.columns(len(lesson.runs), border=lesson.pictures[0] != "maps")):
        with column, st.container(gap="xsmall"):
            if lesson.trains:
                st.markdown(f"**{escaped.markdown(lesson.runs[n].label)}**")
            if draw_run:
                draw_run(outcome, n)
            st.html(
                "".join(
                    f'<p class="lesson-number"><b>{outcome.spell(Number(measure, n))}</b> '
                    f"{escape(measure.label)}</p>"
                    for measure in lesson.measures
                )
                or "<p></p>"
            )


def _verdict(outcome: Outcome, predicted: int | None) -> None:
    lesson = outcome.lesson
    answer = lesson.choices[lesson.answer]
    if outcome.broken_claims:
        broken = escaped.markdown("; ".join(claim.text for claim in outcome.broken_claims))
        st.warning(
            f"This run did not go as the lesson expects ({broken}). "
            f"Trust the numbers over the text{', and try another seed' * lesson.trains}. "
            f"The usual answer: **{answer}**"
        )
    elif predicted is None:
        st.markdown(f"The answer: **{answer}**")
    elif predicted == lesson.answer:
        st.markdown(f":green-badge[:material/check: You were right] The answer: **{answer}**")
    else:
        st.markdown(
            f":orange-badge[:material/lightbulb: Not quite] "
            f":gray[You predicted: {escaped.markdown(lesson.choices[predicted])}]  \n"
            f"The answer: **{answer}**"
        )


def _onwards(name: str, outcome: Outcome, repeat: int, alone: bool) -> None:
    lesson, book = outcome.lesson, contents.notebook()
    with st.container(horizontal=True):
        if following := contents.following(name):
            st.button("Next lesson", type="primary", on_click=contents.turn_to, args=(following,))
        if lesson.sides:
            _offer_seed(lesson, lesson.runs[0].settings.seed + repeat, repeat)
            periods.offer_own_words(lesson)
        elif lesson.trains:
            _offer_runs(outcome, repeat)
        elif st.button("Try your own words", icon=":material/explore:"):
            if lesson.pictures[0] == "uses":
                choices.put(chapter="4 Read the context", uses="typed")
                st.switch_page(ROOT / "pages" / "relatives.py")
            choices.put(vectors=english.NAME, tool=EXPLORE_TOOLS[lesson.pictures[0]])
            st.switch_page(ROOT / "pages" / "explore.py")
        if alone:
            st.button("Predict again", type="tertiary", on_click=book.forget, args=(lesson,))


def _offer_seed(lesson: Lesson, seed: int, repeat: int) -> None:
    st.button(
        "Try another seed",
        help=f"Trains again with other random numbers. This was seed {seed}.",
        icon=":material/casino:",
        on_click=contents.notebook().repeats.update,
        args=({lesson: repeat + 1},),
    )


def _offer_runs(outcome: Outcome, repeat: int) -> None:
    lesson = outcome.lesson
    _offer_seed(lesson, outcome.runs[0].settings.seed, repeat)
    labels = [run.label for run in lesson.runs]
    chosen = st.menu_button(
        "Open in the Playground",
        range(len(labels)),
        format_func=lambda n: escaped.markdown(labels[n]),
        icon=":material/scatter_plot:",
    )
    if chosen is not None:
        me().use_source(lesson.corpus)
        me().workspace.borrow(**outcome.runs[chosen].chosen.values())
        st.switch_page(ROOT / "pages" / "playground.py")
