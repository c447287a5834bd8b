"""The jobs behind a comparison. The view and the themes' report share their results."""

from dataclasses import replace

from w2v_core.comparison import Comparison, time_field
from w2v_core.comparison.fields import Field, fields_of
from w2v_core.comparison.result import compare_sides
from w2v_core.comparison.sides import Sides
from w2v_core.comparison.space import learn_space
from w2v_core.reading.documents import Reading
from w2v_core.settings import Settings
from w2v_core.sources import reading_of
from w2v_core.steps import Progress, Steps
from w2v_ui.widgets.waiting import result_of
from w2v_ui.your_text.comparison import choosing, one_word
from w2v_ui.your_text.shown import Shown

Divisible = tuple[Reading, dict[str, Field]]


def divisible(shown: Shown) -> Divisible | None:
    # The page's sample is a few years of the speeches, and a comparison wants them all.
    source = "speeches" if shown.is_sample else shown.reading
    return result_of("compare_fields", source, lambda: _fields(source), "Reading the columns")


def _fields(source: str | Reading) -> Steps[Divisible]:
    reading = yield from reading_of(source, Settings())
    yield Progress(0.5, "Reading the columns")
    return reading, fields_of(reading)


def compare(shown: Shown, reading: Reading, sides: Sides, time: Field | None) -> Comparison | None:
    settings, notes = shown.settings, shown.notes.comparison
    space = result_of(
        "compare_space",
        (reading, settings, notes.text_alone),
        lambda: learn_space(reading, settings, notes.text_alone),
        "Learning the words",
    )
    compared = space and result_of(
        "compare_sides",
        (space, sides.field.name, sides.spelled),
        lambda: compare_sides(space, sides),
        "Testing every word",
    )
    if not compared:
        return None
    found = Comparison(compared, time, notes)
    # Until a word is chosen, the one that differs most is shown.
    return replace(found, notes=replace(notes, word=notes.word or one_word.first_word(found)))


def as_last_chosen(shown: Shown) -> Comparison | None:
    """The comparison that the text's notes hold, which may have come in a project file."""
    text = divisible(shown) if shown.notes.comparison.by else None
    if not (text and text[1]):
        return None
    reading, fields = text
    sides = choosing.sides_in_force(shown.notes, fields, reading.name)
    return compare(shown, reading, sides, time_field(sides, fields))
