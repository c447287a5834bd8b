"""What a text can be divided by: a column, its files, their folders, or a year in their names.

>>> years = Field.of("year", ["1990", "1850", "", "1901"])
>>> years.kind, years.values, years.of_document.tolist()
('year', ('1850', '1901', '1990'), [2, 0, -1, 1])
>>> years.select("1900-1999").tolist(), years.select("..1901").tolist()
([False, True, True], [True, True, False])
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.errors import InputError
from w2v_core.grouping import NO_GROUP
from w2v_core.reading.documents import Reading
from w2v_core.reading.fields import year_in
from w2v_core.reading.tables import one_spelling
from w2v_core.reporting.cells import NEARLY_ALL, as_dates, as_numbers, doubt_about_dates

LABEL, NUMBER, YEAR, DATE = "label", "number", "year", "date"
FILE, FOLDER = "file", "folder"
OR, TO = " | ", ".."  # as a side is spelled in a link or a project file
RANGE = re.compile(r"\s*(?:\.\.|–|\bto\b)\s*")
WITH_HYPHEN = {DATE: re.compile(r"(\d{4})-(\d{4})"), NUMBER: re.compile(r"([\d.]+)-([\d.]+)")}
YEARS = (1000, 2100)
LISTED = 8  # values, in a message


@dataclass(frozen=True, eq=False)
class Field:
    name: str
    kind: str
    values: tuple[str, ...]  # labels come commonest first, and the others in rising order
    of_document: Ints  # an index into `values`, or NO_GROUP
    numbers: Floats  # for each value, unless they are labels; a date counts days from 1970
    doubt: str = ""  # how the dates were read, where that was a guess

    @classmethod
    def of(cls, name: str, cells: Sequence[str], labels: bool = False) -> "Field":
        spelling = {cell: cell for cell in cells} if labels else one_spelling(cells)
        uses = Counter(filter(None, map(spelling.__getitem__, cells)))
        values = [value for value, _ in uses.most_common()]
        kind, numbers = (LABEL, None) if labels or not uses else _ordered(values, uses)
        places = np.arange(len(values))
        if numbers is not None:
            known = np.isfinite(numbers)
            places[~known] = NO_GROUP
            numbers, places[known] = np.unique(numbers[known], return_inverse=True)
        place_of = dict(zip(values, places.tolist(), strict=True))
        of_document = np.array([place_of.get(spelling[cell], NO_GROUP) for cell in cells])
        if numbers is None:
            return cls(name, kind, tuple(values), of_document, np.zeros(0))
        spelled = (
            numbers.astype("datetime64[D]") if kind == DATE else map("{:.10g}".format, numbers)
        )
        doubt = doubt_about_dates(values) if kind == DATE else ""
        return cls(name, kind, tuple(map(str, spelled)), of_document, numbers, doubt)

    @property
    def is_time(self) -> bool:
        return self.kind in (YEAR, DATE)

    @property
    def listed(self) -> str:
        if self.kind != LABEL:
            return f"{self.values[0]} to {self.values[-1]}"
        more = len(self.values) - LISTED
        return ", ".join(value[:40] for value in self.values[:LISTED]) + (
            f" and {more:,} more" if more > 0 else ""
        )

    def select(self, side: str) -> np.ndarray:
        """Which values a side names: one, a list such as `1,2`, or a range such as `1790..1899`."""
        chosen = np.zeros(len(self.values), bool)
        parts = [side] if self._place(side) is not None else side.split(OR if OR in side else ",")
        for part in map(str.strip, parts):
            if (place := self._place(part)) is not None:
                chosen[place] = True
            elif (within := self._within(part)).any():
                chosen |= within
            else:
                raise InputError(
                    f"No document has “{part[:60]}” as its {self.name}. There are: {self.listed}."
                )
        return chosen

    def spell(self, chosen: np.ndarray, join: str = OR, to: str = TO) -> str:
        """The other way round from `select`."""
        places = np.flatnonzero(chosen)
        if self.kind == LABEL:
            return join.join(self.values[place] for place in places)
        runs = np.split(places, np.flatnonzero(np.diff(places) > 1) + 1)
        ends = (dict.fromkeys([self.values[run[0]], self.values[run[-1]]]) for run in runs)
        return join.join(map(to.join, ends))

    def in_words(self, chosen: np.ndarray) -> str:
        if self.kind == LABEL and (count := np.count_nonzero(chosen)) > 2:
            return f"{self.values[chosen.argmax()]} and {count - 1:,} more"
        spelled = self.spell(chosen, ", ", " to " if self.kind == DATE else "–")
        is_bare = self.kind == NUMBER or (self.kind == LABEL and len(spelled) < 3)
        return f"{self.name} {spelled}" if is_bare else spelled

    @cached_property
    def _places(self) -> dict[str, int]:
        exact = {value: place for place, value in enumerate(self.values)}
        return {_loosely(value): place for value, place in exact.items()} | exact

    def _place(self, value: str) -> int | None:
        return self._places.get(value, self._places.get(_loosely(value)))

    def _within(self, part: str) -> np.ndarray:
        hyphened = WITH_HYPHEN[DATE if self.kind == DATE else NUMBER].fullmatch(part)
        ends = hyphened.groups() if hyphened and TO not in part else RANGE.split(part, maxsplit=1)
        first, last = ends[0], ends[-1]
        if self.kind == LABEL or not (first or last):
            return np.zeros(len(self.values), bool)
        try:
            low = self._span(first)[0] if first else -np.inf
            high = self._span(last)[1] if last else np.inf
        except (ValueError, OverflowError):
            example = f"{self.values[0]}{TO}{self.values[-1]}"
            raise InputError(f"“{part[:60]}” is not a range. Write one like {example}.") from None
        return (self.numbers >= low) & (self.numbers <= high)

    def _span(self, end: str) -> tuple[float, float]:
        """A month or a year stands for all of its days."""
        if self.kind != DATE:
            return float(end), float(end)
        start = np.datetime64(end)
        first, after = np.array([start, start + 1]).astype("datetime64[D]").astype(float)
        return first, after - 1


def _loosely(value: str) -> str:
    """Pages and messages show a run of spaces as one, so that is how it gets typed."""
    return " ".join(value.casefold().split())


def _ordered(values: list[str], uses: Counter[str]) -> tuple[str, Floats | None]:
    if (days := as_dates(values)) is not None:
        return DATE, np.where(np.isnat(days), np.nan, days.astype(float))
    if (numbers := as_numbers(values, [uses[value] for value in values])) is None:
        return LABEL, None
    known = numbers[np.isfinite(numbers)]
    are_years = ((known % 1 == 0) & (known >= YEARS[0]) & (known <= YEARS[1])).all()
    return YEAR if are_years else NUMBER, numbers


def fields_of(reading: Reading) -> dict[str, Field]:
    """Those with two values or more. The likeliest to be wanted comes first."""
    paths = [PurePosixPath(file.name) for file in reading.files]
    of_files = {FOLDER: [str(path.parent) for path in paths], FILE: list(map(str, paths))}
    if np.mean([bool(year_in(path.name)) for path in paths]) >= NEARLY_ALL:
        of_files[YEAR] = [year_in(path.name) for path in paths]
    sizes = [file.documents for file in reading.files]
    columns = {name: Field.of(name, reading.column(name)) for name in reading.field_names}
    fields = {
        name: Field.of(name, np.repeat(np.array(cells, object), sizes).tolist(), name != YEAR)
        for name, cells in of_files.items()
    }
    labelled = {file.label_column for file in reading.files}
    ranked = sorted(
        (field for field in (fields | columns).values() if len(field.values) > 1),
        key=lambda field: (
            field.name not in (FOLDER, FILE) or len(field.values) > 2,
            field.name not in labelled and field.name != FOLDER,
            not field.is_time,
            len(field.values),
        ),
    )
    return {field.name: field for field in ranked}
