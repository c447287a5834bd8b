"""The view's frame: the sides on top, the work, and then one of four parts."""

from typing import Any

import streamlit as st

from w2v_core.comparison import Comparison, report, time_field, wording
from w2v_core.notes import ComparisonNotes, Notes
from w2v_core.reading.documents import Reading
from w2v_ui.state.visitor import me
from w2v_ui.widgets import choices, controls, escaped
from w2v_ui.widgets.project import file_stem
from w2v_ui.your_text.comparison import choosing, one_word, rankings, work
from w2v_ui.your_text.shown import Shown

DIFFERENTLY, MORE, WORD, TIME = "Used differently", "Used more", "One word", "Over time"
EXAMPLE = ComparisonNotes("year", ("1790..1899", "1934..2026"), "energy", ("zeal", "fuel"))


def show(shown: Shown) -> None:
    with st.container(gap="xsmall"):
        _show(shown)


def _show(shown: Shown) -> None:
    notes = shown.notes
    choosing.take_from_link(notes)
    with st.container(gap=None):
        divisible = work.divisible(shown)
    if divisible is None:
        return
    reading, fields = divisible
    if not fields:
        return _nothing_to_divide(reading)
    years = fields["year"].values if reading.digest == "speeches" and "year" in fields else ()
    is_example = "1899" in years and "1934" in years
    if is_example and not (notes.comparison.by or notes.comparison.sides):
        choosing.note(notes, by=EXAMPLE.by, sides=EXAMPLE.sides)
        if not notes.comparison.word:
            choosing.note(notes, word=EXAMPLE.word, close_to=EXAMPLE.close_to)
    sides = choosing.sides_in_force(notes, fields, reading.name)
    choosing.show_controls(notes, fields, sides)
    choosing.put_in_link(notes.comparison)

    time = time_field(sides, fields)
    bar = st.container(horizontal=True, vertical_alignment="center")
    with bar:
        parts = [DIFFERENTLY, MORE, WORD, *[TIME] * bool(time)]
        look: dict[str, Any] = {"label_visibility": "collapsed", "required": True}
        opening = WORD if is_example else DIFFERENTLY
        if me().choices.get("part") == TIME and not time:
            choices.put(part="")
        part = choices.pick(st.segmented_control, "part", "Show", parts, opening, **look)
    with st.container(gap=None):
        found = work.compare(shown, reading, sides, time)
    if found:
        with bar:
            if part in (WORD, TIME):
                one_word.word_box(notes, found)
            if part == TIME:
                one_word.close_to_box(notes, found)
            st.space("stretch")
            _hide_names(notes)
        _show_part(part, notes, found)
        with bar:
            _hand_over(notes, found)


def _show_part(part: str, notes: Notes, found: Comparison) -> None:
    def open_word(word: str) -> None:
        one_word.choose(notes, word)
        choices.put(part=TIME if part == TIME else WORD)

    if part in (DIFFERENTLY, MORE):
        rankings.show(found, part == MORE, open_word)
    elif part == WORD:
        one_word.show_sides(found, open_word)
    else:
        one_word.show_over_time(found, open_word)
    if part == WORD:
        st.caption(escaped.markdown(" ".join([wording.summary(found.compared), *found.cautions])))


def _nothing_to_divide(reading: Reading) -> None:
    st.info(
        f"To compare, a text needs two sides, and {escaped.markdown(reading.name)} is in one "
        "piece. Drop in **two or more files together**, a zip of folders, or a table with a column "
        "such as an author, a rating or a date.",
        icon=":material/compare_arrows:",
    )
    st.button("See an example: the speeches", on_click=me().use_source, args=("speeches",))


def _hide_names(notes: Notes) -> None:
    st.toggle(
        "Hide names",
        help="Leaves out words that are nearly always written with a capital.",
        **controls.bound(
            "compare_hide_names",
            notes.comparison.hide_names,
            lambda new: choosing.note(notes, hide_names=new),
        ),
    )


def _hand_over(notes: Notes, found: Comparison) -> None:
    with st.popover("Method", type="tertiary", icon=":material/info:"), st.container(width=520):
        st.markdown(escaped.markdown(wording.methods(found.compared)))
        st.toggle(
            "Learn from this text alone",
            help="With no head start, nothing comes from today's English. It needs more text.",
            **controls.bound(
                "compare_text_alone",
                notes.comparison.text_alone,
                lambda new: choosing.note(notes, text_alone=new),
            ),
        )
    fold = st.popover("Download", icon=":material/download:", key="compare_save", on_change="rerun")
    if not fold.open:
        return
    stem = f"{file_stem(found.compared.space.text.name)}-comparison"
    found = found.with_known_words()
    with fold, st.container(width=320, gap="xsmall"):
        for label, suffix, make in (
            ("Every word (CSV)", ".csv", lambda: report.as_csv(found)),
            ("Report (HTML)", ".html", lambda: report.as_html(found).encode(errors="replace")),
        ):
            st.download_button(label, make, stem + suffix, on_click="ignore")
        st.caption("Each figure has its own PNG and SVG buttons. The themes' report has this too.")
