"""Ways to divide a text's passages apart from their themes: by a column, a file or a place.

>>> stars = breakdown_by("stars", ["5", "1", "5", "", "1", "5"])
>>> stars.kind, stars.groups, stars.labels.tolist()
('number', ('1', '5'), [1, 0, 1, -1, 0, 1])
>>> themes = np.array([0, 1, 0, 0, 1, 1])
>>> stars.counts(themes, 2).tolist(), stars.means(themes, 2).round(1).tolist()
([[0, 2], [2, 1]], [5.0, 2.3])
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.grouping import NO_GROUP
from w2v_core.reading.tables import one_spelling
from w2v_core.reporting.cells import as_dates, as_numbers, doubt_about_dates
from w2v_core.steps import Progress, Steps
from w2v_core.themes import Passages

MOST_COLUMNS = 40  # that are looked at
MOST_VALUES, RANGES = 11, 5  # more different numbers than the first go into the second's ranges
MOST_PERIODS = 24
MOST_LABELS, LONGEST_LABEL = 300, 80
PLACES, PASSAGES_PER_PLACE = 20, 8
YEAR = re.compile(r"1[4-9]\d\d|20\d\d")
SERIAL = re.compile(
    r"(.*[ _.])?(id|index|no|nr|#|unnamed: 0|zip|phone)|.*(?-i:[a-z]I[dD])", re.IGNORECASE
)


@dataclass(frozen=True, eq=False)
class Breakdown:
    name: str
    kind: Literal["number", "label", "time", "place"]
    groups: tuple[str, ...]  # labels come commonest first, and the others in their own order
    labels: Ints  # for each passage, an index into `groups`, or NO_GROUP
    numbers: Floats | None = None  # for each passage; NaN if it has none
    doubt: str = ""  # how the cells were read, where that was a guess

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.labels[self.labels != NO_GROUP], minlength=len(self.groups))

    def counts(self, themes: Ints, count: int) -> Ints:
        """Entry [t, g] counts the passages of theme t in group g. `themes` has each passage's."""
        both = (themes != NO_GROUP) & (self.labels != NO_GROUP)
        cells = themes[both] * len(self.groups) + self.labels[both]
        return np.bincount(cells, minlength=count * len(self.groups)).reshape(
            count, len(self.groups)
        )

    def means(self, themes: Ints, count: int) -> Floats:
        """For each theme; NaN if none of its passages has a number."""
        assert self.numbers is not None
        both = (themes != NO_GROUP) & np.isfinite(self.numbers)
        sizes = np.bincount(themes[both], minlength=count)
        return np.bincount(themes[both], self.numbers[both], count) / np.where(sizes, sizes, np.nan)


def breakdowns(passages: Passages) -> Steps[list[Breakdown]]:
    """All that would tell something. The first is by the label column, if there is one."""
    reading = passages.reading
    labelled = [file.label_column for file in reading.files if file.label_column]
    titles = {file.title_column for file in reading.files}
    names = [
        name for name in dict.fromkeys([*labelled, *reading.field_names]) if name not in titles
    ]
    found = []
    for done, name in enumerate(names := names[:MOST_COLUMNS]):
        yield Progress(done / len(names), "Reading the other columns")
        found.append(breakdown_by(name, passages.column(name)))
    files = [reading.files[file].name for file in passages.files.tolist()]
    found.append(_by_label("file name", files))
    if not labelled and reading.labels[0] != tuple(sorted(set(files))):  # such as their folders
        groups, labels = reading.labels
        cells = np.array([*groups, ""], object)[np.append(labels, NO_GROUP)[passages.documents]]
        if 1 < len(groups) < len(reading.files):
            found.insert(0, _by_label("group of files", cells.tolist()))
    if not any(file.table and (file.table.numbers or file.title_column) for file in reading.files):
        found.append(_by_place(passages))
    return [breakdown for breakdown in found if breakdown and np.count_nonzero(breakdown.sizes) > 1]


def breakdown_by(name: str, cells: Sequence[str]) -> Breakdown | None:
    """None for a column such as an id or a free text, which groups nothing."""
    cells = [cell.strip() for cell in cells]
    uses = Counter(filter(None, cells))
    if len(uses) < 2:
        return None
    values = list(uses)
    numbered = {value: number for number, value in enumerate(values)}
    places = np.array([numbered.get(cell, NO_GROUP) for cell in cells])
    if all(map(YEAR.fullmatch, values)):
        return _by_year(name, np.append(np.array(values, float), np.nan)[places])
    if (dates := as_dates(values)) is not None:
        periods = _by_date(name, np.append(dates, np.datetime64("NaT", "D"))[places])
        return replace(periods, doubt=doubt_about_dates(values))
    if SERIAL.fullmatch(name) or (numbers := as_numbers(values, list(uses.values()))) is None:
        return _by_label(name, cells)
    if len(values) == uses.total() > MOST_VALUES and (np.diff(numbers) > 0).all():
        return None  # it only numbers the rows
    return _by_number(name, np.append(numbers, np.nan)[places])


def _by_label(name: str, cells: Sequence[str]) -> Breakdown | None:
    different = set(cells)
    if len(different) > min(MOST_LABELS, len(cells) / 2 + 1):
        return None
    spelling = one_spelling(cells)
    uses = Counter(filter(None, map(spelling.get, cells)))
    if not uses or np.median([len(label) for label in uses]) > LONGEST_LABEL:
        return None
    numbered = {label: number for number, (label, _) in enumerate(uses.most_common())}
    labels = np.array([numbered.get(spelling[cell], NO_GROUP) for cell in cells])
    return Breakdown(name, "label", tuple(numbered), labels)


def _by_number(name: str, numbers: Floats) -> Breakdown:
    known = np.isfinite(numbers)
    starts = np.unique(numbers[known])
    groups = [f"{value:,.10g}" for value in starts]
    if len(starts) > MOST_VALUES:
        values = starts
        starts = np.unique(np.quantile(numbers[known], np.arange(RANGES) / RANGES, method="lower"))
        edges = np.searchsorted(values, [*starts, np.inf])
        spans = (dict.fromkeys([groups[first], groups[end - 1]]) for first, end in pairwise(edges))
        groups = [" to ".join(span) for span in spans]
    labels = np.where(known, np.searchsorted(starts, numbers, side="right") - 1, NO_GROUP)
    return Breakdown(name, "number", tuple(groups), labels, numbers)


def _by_date(name: str, days: np.ndarray) -> Breakdown:
    """By the shortest period that gives few enough of them."""
    known = ~np.isnat(days)
    mondays = days - (days.astype(int) + 3) % 7  # day 0 was a Thursday
    months = days.astype("datetime64[M]")
    for starts, step, spelling in (
        (days, 1, "%Y-%m-%d"),
        (mondays, 7, "week of %Y-%m-%d"),
        (months, 1, "%Y-%m"),
        (months - months.astype(int) % 3, 3, "quarter from %Y-%m"),
    ):
        periods = np.arange(starts[known].min(), starts[known].max() + 1, step)
        if len(periods) <= MOST_PERIODS:
            groups = tuple(period.strftime(spelling) for period in periods.tolist())
            labels = np.where(known, np.searchsorted(periods, starts), NO_GROUP)
            return Breakdown(name, "time", groups, labels)
    return _by_year(name, np.where(known, days.astype("datetime64[Y]").astype(int) + 1970, np.nan))


def _by_year(name: str, years: Floats) -> Breakdown:
    first, last = int(np.nanmin(years)), int(np.nanmax(years))
    step = next((n for n in (1, 2, 5, 10, 20, 50) if last // n - first // n < MOST_PERIODS), 500)
    starts = range(first - first % step, last + 1, step)
    spans = (dict.fromkeys([max(year, first), min(year + step - 1, last)]) for year in starts)
    labels = np.nan_to_num((years - starts[0]) // step, nan=NO_GROUP).astype(int)
    return Breakdown(name, "time", tuple("–".join(map(str, span)) for span in spans), labels)


def _by_place(passages: Passages) -> Breakdown | None:
    if not passages.are_cut and len(passages.reading.files) > 1:
        return None
    count = next((n for n in (PLACES, 10, 5) if len(passages) >= n * PASSAGES_PER_PLACE), 2)
    groups = tuple(f"{100 * n // count}–{100 * (n + 1) // count}%" for n in range(count))
    return Breakdown("place in the text", "place", groups, (passages.positions * count).astype(int))
