"""One word: on the two sides, and over time."""

from collections.abc import Callable

import streamlit as st

from w2v_core.comparison import Comparison, report, word_figures, wording
from w2v_core.comparison.timeline import FEWEST_UNITS
from w2v_core.errors import InputError
from w2v_core.notes import Notes
from w2v_core.slurs import is_slur
from w2v_ui.widgets import clickable, concordance, controls, escaped, figure
from w2v_ui.your_text.comparison.choosing import note

LONGEST = 100  # characters typed


def choose(notes: Notes, word: str) -> None:
    """The words that the last one was measured against go with it."""
    if word.strip() != notes.comparison.word:
        note(notes, word=word.strip()[:LONGEST], close_to=())


def first_word(found: Comparison) -> str:
    space = found.compared.space
    words = [word.word for word in found.words] + [word.word for word in found.used_more]
    fit = (w for w in words if space.lexicon.is_content[space.text.ids[w]] and not is_slur(w))
    return next(fit, "")


def word_box(notes: Notes, found: Comparison) -> None:
    st.text_input(
        "A word or phrase",
        placeholder="A word or phrase",
        icon=":material/search:",
        label_visibility="collapsed",
        max_chars=LONGEST,
        width=200,
        **controls.bound("compare_word", found.notes.word, lambda new: choose(notes, new)),
    )


def show_sides(found: Comparison, open_word: Callable[[str], None]) -> None:
    try:
        profile = found.word(found.notes.word)
    except InputError as error:
        return _show_problem(found, error)
    if not any(side.uses for side in profile.sides):
        st.info(escaped.markdown(f"Neither side uses “{profile.word}”."))
        return concordance.button(found.compared.space.text, profile.word)
    said = f"{wording.verdict(found.compared, profile)} {wording.frequency_verdict(profile)}"
    st.markdown(f"**{escaped.markdown(profile.word)}.** {escaped.markdown(said)}")
    figure.show(word_figures.neighbours(found.compared, profile), "compare_map", open_word)
    for side, column in enumerate(st.columns(2, gap="medium")):
        with column:
            quoted = f'<div class="sides">{report.side_html(profile, side)}</div>'
            clickable.show(quoted, f"compare_quotations_{side}", open_word)
    concordance.button(found.compared.space.text, profile.word)


def close_to_box(notes: Notes, found: Comparison) -> None:
    def measure_against(typed: str) -> None:
        note(notes, word=found.notes.word, close_to=tuple(typed.replace(",", " ").split()))

    st.text_input(
        "Words to measure it against",
        placeholder="Words to measure it against",
        icon=":material/straighten:",
        label_visibility="collapsed",
        max_chars=LONGEST,
        width=260,
        **controls.bound("compare_close_to", " ".join(found.notes.close_to), measure_against),
    )


def show_over_time(found: Comparison, open_word: Callable[[str], None]) -> None:
    try:
        timeline = found.over_time(found.notes.word, found.notes.close_to)
    except InputError as error:
        return _show_problem(found, error)
    if not any(period.neighbours for period in timeline.periods):
        problem = f"“{timeline.word}” is not in {FEWEST_UNITS} {timeline.noun} of any one period."
        st.info(escaped.markdown(f"{problem} Try a commoner word."))
        return
    for draw in (word_figures.closeness, word_figures.path):
        drawn = draw(found.compared, timeline)
        figure.show(drawn, f"compare_{drawn.name}", open_word, titled=True)
        st.caption(escaped.markdown(drawn.caption))


def _show_problem(found: Comparison, error: InputError) -> None:
    st.info(escaped.markdown(str(error)) if found.notes.word else "Type a word above.")
