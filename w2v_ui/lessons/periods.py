"""The pictures of a lesson that compares two periods."""

import streamlit as st

from w2v_core.comparison import Comparison, figures, report, word_figures
from w2v_core.errors import InputError
from w2v_core.lessons.experiment import Outcome, run_experiment
from w2v_core.lessons.lesson import Lesson
from w2v_ui.paths import ROOT
from w2v_ui.state.visitor import me
from w2v_ui.widgets import choices, clickable, figure, waiting


def preview(lesson: Lesson) -> None:
    """The lesson's word, as each period uses it."""
    outcome = waiting.result_of("lesson corpus", lesson, lambda: run_experiment(lesson), "Reading")
    if outcome:
        profile = _found(outcome).word(lesson.words[0])
        quoted = "".join(report.side_html(profile, side, brief=True) for side in (0, 1))
        clickable.show(f'<div class="sides">{quoted}</div>', "lesson_quotations", lambda _: None)


def luck(outcome: Outcome) -> None:
    figure.show(figures.luck(_found(outcome).compared), "lesson_luck")


def differences(outcome: Outcome) -> None:
    figure.show(figures.differently(_found(outcome).compared), "lesson_differences")


def periods(outcome: Outcome) -> None:
    found, (word, *others) = _found(outcome), outcome.lesson.words
    try:
        drawn = word_figures.closeness(found.compared, found.over_time(word, others))
    except InputError as error:
        return waiting.show_error(error)
    figure.show(drawn, "lesson_periods", titled=True)
    st.caption(drawn.caption)


def offer_own_words(lesson: Lesson) -> None:
    if st.button("Try your own words", icon=":material/compare_arrows:"):
        me().use_source(lesson.corpus)
        first, second = lesson.sides
        choices.put(step="Compare", part="One word", compared=lesson.words[0])
        choices.put(by="year", side_1=first, side_2=second)
        st.switch_page(ROOT / "pages" / "your_text.py")


def _found(outcome: Outcome) -> Comparison:
    assert outcome.comparison is not None
    return outcome.comparison
