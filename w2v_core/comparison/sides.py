"""The two sides of a comparison: which documents are on each."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.comparison.fields import LABEL, Field
from w2v_core.errors import InputError
from w2v_core.grouping import NO_GROUP
from w2v_core.reading.documents import Reading

REST = "rest"  # as the second side: every other value
LONGEST_NAME = 44


@dataclass(frozen=True, eq=False)
class Sides:
    field: Field
    chosen: tuple[np.ndarray, np.ndarray]  # for each side, which of the field's values it has

    @property
    def names(self) -> tuple[str, str]:
        """Cut in the middle, as the names of files may differ at either end."""
        half = LONGEST_NAME // 2
        first, second = (
            name if len(name) <= LONGEST_NAME else f"{name[:half]}…{name[-half:]}"
            for name in map(self.field.in_words, self.chosen)
        )
        is_rest = self.field.kind == LABEL and (self.chosen[0] | self.chosen[1]).all()
        return first, "the rest" if is_rest and self.chosen[1].sum() > 2 else second

    @property
    def spelled(self) -> tuple[str, str]:
        return self.field.spell(self.chosen[0]), self.field.spell(self.chosen[1])

    @property
    def of_document(self) -> Ints:
        """0, 1 or NO_GROUP."""
        of_value = np.select(list(self.chosen), [0, 1], NO_GROUP)
        return np.append(of_value, NO_GROUP)[self.field.of_document]


def find_field(fields: Mapping[str, Field], by: str, text_name: str) -> Field:
    """With no name given, the likeliest."""
    if not fields:
        raise InputError(
            f"{text_name} has nothing to divide it by. Bring two files or folders together, or a "
            "table with a column such as an author, a rating or a date."
        )
    loose = {name.casefold(): field for name, field in fields.items()}
    if by and not (by in fields or by.casefold() in loose):
        raise InputError(
            f"{text_name} has no field “{by[:60]}” with two values or more. "
            f"Choose from: {', '.join(list(fields)[:20])}."
        )
    return fields.get(by) or loose.get(by.casefold()) or next(iter(fields.values()))


def choose_sides(field: Field, sides: tuple[str, ...] = ()) -> Sides:
    """Unless the sides are named, a field must have two values, or be years or dates."""
    if not sides:
        if len(field.values) > 2 and not field.is_time:
            raise InputError(
                f"{field.name} has {len(field.values):,} values ({field.listed}). "
                "Name the two sides, as with --sides FIRST SECOND."
            )
        return likely_sides(field)
    if len(sides) != 2:
        raise InputError(f"A comparison has two sides, not {len(sides)}.")
    first = field.select(sides[0])
    second = ~first if sides[1] == REST and REST not in field.values else field.select(sides[1])
    if (first & second).any():
        raise InputError(
            f"Both sides have {field.in_words(first & second)}. Give it to one of them."
        )
    if not second.any():
        raise InputError(f"The first side has every {field.name}. Leave some for the second.")
    return Sides(field, (first, second))


def likely_sides(field: Field) -> Sides:
    """The two commonest labels, the two halves of a scale, or the time before and after the middle
    document."""
    places = np.arange(len(field.values))
    if field.kind == LABEL:
        first, second = sorted([0, 1], key=lambda place: np.argmax(field.of_document == place))
        return Sides(field, (places == first, places == second))
    split = len(places) // 2
    if field.is_time:
        before = np.cumsum(np.bincount(field.of_document[field.of_document != NO_GROUP]))
        split = 1 + int(np.abs(before[:-1] - before[-1] / 2).argmin())
    return Sides(field, (places < split, places >= split))


def side_by_side(first: Reading, second: Reading, names: tuple[str, str]) -> tuple[Reading, Sides]:
    """Two texts that were read apart, as one with a side each."""
    reading = Reading(
        " and ".join(names),
        first.documents + second.documents,
        first.files + second.files,
        first.problems + second.problems,
        first.digest + second.digest,
        labelled_by="file",
    )
    of_document = np.repeat([0, 1], [len(first.documents), len(second.documents)])
    return reading, likely_sides(Field("text", LABEL, names, of_document, np.zeros(0)))
