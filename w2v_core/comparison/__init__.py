"""How two texts, authors or periods use their words. docs/comparing.md gives the method.

`learn_space` is the slow part, and knows no sides. `compare_sides` tests every word. A single
word's `Profile` and `Timeline` then take milliseconds.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from w2v_core.comparison.comparison import Comparison
from w2v_core.comparison.fields import Field, fields_of
from w2v_core.comparison.report import save_comparison
from w2v_core.comparison.result import compare_sides
from w2v_core.comparison.sides import Sides, choose_sides, find_field, side_by_side
from w2v_core.comparison.space import learn_space
from w2v_core.errors import InputError
from w2v_core.notes import ComparisonNotes
from w2v_core.project import Project, open_places
from w2v_core.reading.documents import Reading
from w2v_core.settings import Settings
from w2v_core.sources import Places, reading_of
from w2v_core.steps import Steps, as_part, finish

__all__ = ["Comparison", "compare", "comparison_of", "save_comparison"]


def compare(
    source: Places,
    other: Places | None = None,
    *,
    by: str | None = None,
    sides: tuple[str, str] | None = None,
    word: str | None = None,
    close_to: str | Sequence[str] | None = None,
    text_alone: bool | None = None,
    hide_names: bool | None = None,
    **settings: Any,
) -> Comparison:
    """Compare two sources, or the two `sides` of one that is divided `by` a field.

    `word` is the one that a saved report or figure shows, and over time it is measured against
    the words `close_to`. The other keywords are those of `train`.
    """
    if other is not None and (by or sides):
        raise InputError("Two sources are a side each. To divide them by a field, give one list.")
    given = [source] if other is None else [source, other]
    projects = [finish(open_places(places, settings)) for places in given]
    chosen = {
        "word": word,
        "close_to": close_to.split() if isinstance(close_to, str) else close_to,
        "text_alone": text_alone,
        "hide_names": hide_names,
    }
    notes = overridden(projects[0].notes.comparison, by=by, sides=sides, **chosen)
    return finish(of_projects(projects, given, notes))


def overridden(notes: ComparisonNotes, **given: Any) -> ComparisonNotes:
    """What is None stays as the notes have it, but sides go with their field, and the words
    to measure against with their word."""
    given = {name: value for name, value in given.items() if value is not None}
    if given.get("by", notes.by) != notes.by:
        notes = replace(notes, sides=())
    if given.get("word", notes.word) != notes.word:
        notes = replace(notes, close_to=())
    given |= {name: tuple(map(str, given[name])) for name in given.keys() & {"sides", "close_to"}}
    return replace(notes, **given)


def of_projects(
    projects: list[Project], places: list[Any], notes: ComparisonNotes
) -> Steps[Comparison]:
    """One text to divide, or two that are a side each. `places` are where they were read from."""
    settings, readings = projects[0].settings, []
    for project in projects:
        readings.append((yield from reading_of(project.source, project.settings)))
    if len(readings) == 1:
        return (yield from comparison_of(readings[0], settings, notes))
    reading, sides = side_by_side(readings[0], readings[1], _names(places, readings))
    return (yield from _compare(reading, settings, notes, sides, fields_of(reading)))


def comparison_of(
    reading: Reading, settings: Settings, notes: ComparisonNotes
) -> Steps[Comparison]:
    fields = fields_of(reading)
    sides = choose_sides(find_field(fields, notes.by, reading.name), notes.sides)
    return (yield from _compare(reading, settings, notes, sides, fields))


def time_field(sides: Sides, fields: dict[str, Field]) -> Field | None:
    return next((field for field in (sides.field, *fields.values()) if field.is_time), None)


def _compare(
    reading: Reading,
    settings: Settings,
    notes: ComparisonNotes,
    sides: Sides,
    fields: dict[str, Field],
) -> Steps[Comparison]:
    space = yield from as_part(learn_space(reading, settings, notes.text_alone), 0, 0.6)
    if notes.word:
        space.find(notes.word)  # a slip of the keyboard should not wait for the test
    compared = yield from as_part(compare_sides(space, sides), 0.6, 1)
    return Comparison(compared, time_field(sides, fields), notes)


def _names(places: list[Any], readings: list[Reading]) -> tuple[str, str]:
    """The shortest that tell the two apart."""
    paths = [
        Path(place if isinstance(place, str | Path) else reading.name)
        for place, reading in zip(places, readings, strict=True)
    ]
    for first, second in ([path.name for path in paths], map(str, paths)):
        if first and second and first != second:
            return first, second
    return f"{paths[0]} (first)", f"{paths[1]} (second)"
