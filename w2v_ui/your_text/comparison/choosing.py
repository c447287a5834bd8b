"""What is compared. The text's notes hold it, and a link carries a copy."""

from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from w2v_core.comparison.fields import LABEL, OR, TO, Field
from w2v_core.comparison.sides import REST, Sides, choose_sides, find_field, likely_sides
from w2v_core.errors import InputError
from w2v_core.notes import ComparisonNotes, Notes
from w2v_ui.state import link
from w2v_ui.state.visitor import me
from w2v_ui.widgets import choices, controls, escaped

TITLES = ("One side", "The other side")
MOST_STOPS, MOST_OPTIONS = 300, 2000


def note(notes: Notes, **values: Any) -> None:
    notes.comparison = replace(notes.comparison, **values)


def take_from_link(notes: Notes) -> None:
    """Once, so that a link's choices do not follow the visitor to their next text."""
    given = {n: me().choices.pop(n) for n in _in_link(notes.comparison) if n in me().choices}
    if given:
        sides = given.get("side_1", ""), given.get("side_2", REST)
        notes.comparison = ComparisonNotes(
            by=given.get("by", ""),
            sides=sides if sides[0] else (),
            word=given.get("compared", ""),
            close_to=tuple(given.get("close_to", "").split()),
            text_alone=given.get("compare_alone") == "true",
            hide_names=given.get("compare_nameless") == "true",
        )


def put_in_link(notes: ComparisonNotes) -> None:
    for name, value in _in_link(notes).items():
        choices.on_screen(name, link.spell(value) if value else "")


def _in_link(notes: ComparisonNotes) -> dict[str, object]:
    first, second = notes.sides if len(notes.sides) == 2 else ("", "")
    return {
        "by": notes.by,
        "side_1": first,
        "side_2": second,
        "compared": notes.word,
        "close_to": " ".join(notes.close_to),
        "compare_alone": notes.text_alone,
        "compare_nameless": notes.hide_names,
    }


def sides_in_force(notes: Notes, fields: dict[str, Field], text_name: str) -> Sides:
    """Choices that do not fit this text give way to the likeliest that do."""
    chosen, field = notes.comparison, next(iter(fields.values()))
    try:
        field = find_field(fields, chosen.by, text_name)
        sides = choose_sides(field, chosen.sides) if chosen.sides else likely_sides(field)
    except InputError as error:
        st.toast(escaped.markdown(f"The sides were chosen afresh. {error}"))
        sides, chosen = likely_sides(field), ComparisonNotes()
    note(notes, by=field.name, sides=chosen.sides or sides.spelled)
    return sides


def show_controls(notes: Notes, fields: dict[str, Field], sides: Sides) -> None:
    by, *columns = st.columns([2, 5, 5], gap="medium")
    binding = controls.bound(
        "compare_by", sides.field.name, lambda new: note(notes, by=new, sides=())
    )
    by.selectbox("Divide the text by", list(fields), **binding)
    for number, column in enumerate(columns):
        with column:
            (_labels if sides.field.kind == LABEL else _range)(notes, sides, number)


def _labels(notes: Notes, sides: Sides, number: int) -> None:
    """A value that is taken from the other side changes places with this side's."""
    field = sides.field
    is_rest = notes.comparison.sides[1] == REST and REST not in field.values
    held = [[field.values[n] for n in np.flatnonzero(chosen)] for chosen in sides.chosen]
    held[1] = [] if is_rest else held[1]

    def change(new: list[str]) -> None:
        other = [value for value in held[1 - number] if value not in new]
        if held[1 - number] and not other:
            other = [value for value in held[number] if value not in new]
        first, second = (new, other) if number == 0 else (other, new)
        if not first:
            first, second = second, []
        if first and len(first) < len(field.values):
            note(notes, sides=(OR.join(first), OR.join(second) or REST))

    options = list(dict.fromkeys([*field.values[:MOST_OPTIONS], *held[number]]))
    binding = controls.bound(f"compare_labels_{field.name}_{number}", held[number], change)
    st.multiselect(TITLES[number], options, placeholder="All the rest", **binding)


def _range(notes: Notes, sides: Sides, number: int) -> None:
    """A range that runs into the other side pushes it back."""
    field = sides.field
    ends = [np.flatnonzero(chosen)[[0, -1]].tolist() for chosen in sides.chosen]
    stops = np.linspace(0, len(field.values) - 1, min(len(field.values), MOST_STOPS)).round()

    def change(new: tuple[str, str]) -> None:
        this = field.select(TO.join(new))
        other = sides.chosen[1 - number] & ~this
        both = (this, other if other.any() else ~this)
        if both[1].any():
            note(notes, sides=Sides(field, both[::-1] if number else both).spelled)

    options = [field.values[n] for n in np.union1d(stops.astype(int), ends[number])]
    shown = tuple(field.values[n] for n in ends[number])
    # The options are part of the key, or the last text's range would be looked for among them.
    key = f"compare_range_{number}_{hash(tuple(options))}"
    st.select_slider(TITLES[number], options, shown, **controls.bound(key, shown, change))
