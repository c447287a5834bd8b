"""A column's cells are all text. These read them as numbers or as dates, if nearly all are.

>>> as_numbers(["5", "4,5", "3 stars", "1,200", "1.200,5", "1 200", "1.2E+3"]).tolist()
[5.0, 4.5, 3.0, 1200.0, 1200.5, 1200.0, 1200.0]
>>> as_dates(["03/02/2021", "28/02/2021"]).astype(str).tolist()
['2021-02-03', '2021-02-28']
"""

import re
import warnings
from collections.abc import Iterable, Sequence

import numpy as np

from w2v_core.arrays import Floats, Ints

NEARLY_ALL = 0.9
# A leading zero makes it a code.
NUMBER = re.compile(
    r"[$£€]?([-+]?(?!0\d)\d{1,15}(?:[.,]\d+|\s\d{3})*(?:e[-+]?\d\d?)?)"
    r"\s*(?:[%€★]|stars?|/ ?\d+|out of \d+(?: stars)?)?",
    re.IGNORECASE,
)
THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
POINTED_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?")
DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{2,4}|\d{4}-\d\d$|\d{4}([-/.])\d\d?\2\d"
    r"|(\w+,? )?(\d\d?\w{,2}[-. ]+[a-z]{3,9}|[a-z]{3,9}\.? \d\d?\w{,2})[-., ]+\d\d",
    re.IGNORECASE,
)
DAY_AND_MONTH = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.]\d+")
LONGEST_DATE = 40
SAMPLE = 200


def as_numbers(values: Sequence[str], counts: Sequence[int] | None = None) -> Floats | None:
    """`counts` says how many cells have each value. One that is no number becomes NaN.

    1.200 and 1,200 are read as the column's other numbers are written, or else as in English.
    """
    found = ["".join(it[1].split()) if (it := NUMBER.fullmatch(v)) else "" for v in values]
    decimal_comma = set(map(_decimal_mark, found)) - {""} == {","}
    numbers = np.array([_number(digits, decimal_comma) for digits in found])
    return numbers if np.average(np.isfinite(numbers), weights=counts) >= NEARLY_ALL else None


def _decimal_mark(digits: str) -> str:
    """That of the style in which a number is written, or nothing if it could be in either."""
    marks = [mark for mark in digits if mark in ".,"]
    for thousands, decimal in (THOUSANDS, "."), (POINTED_THOUSANDS, ","):
        if thousands.fullmatch(digits):
            return decimal * (len(marks) > 1)
    return "".join(marks[-1:])


def _number(digits: str, decimal_comma: bool) -> float:
    if decimal_comma or _decimal_mark(digits) == ",":
        digits = digits.replace(".", "").replace(",", ".")
    elif THOUSANDS.fullmatch(digits):
        digits = digits.replace(",", "")
    return float(digits) if digits and digits.count(".") < 2 and "," not in digits else np.nan


def as_dates(values: Sequence[str]) -> np.ndarray | None:
    """Days, with NaT for a value that is none.

    Whether 03/02 is in February is decided once, for the whole column.
    """
    sample = values[:: len(values) // SAMPLE + 1]
    if np.mean([_looks_like_date(value) for value in sample]) < NEARLY_ALL:
        return None
    # The time of day is dropped, or its zone could move a row to another day.
    days = [
        re.sub(r"[ T,]+\d\d?:\d\d.*?( \d{4})?$", r"\1", v) * _looks_like_date(v) for v in values
    ]
    different, places = np.unique(days, return_inverse=True)
    best = _parse(different, _is_day_first(values))
    return best[places] if np.isnat(best[places]).mean() <= 1 - NEARLY_ALL else None


def doubt_about_dates(values: Sequence[str]) -> str:
    """Which reading `as_dates` took, unless the column itself settles it.

    >>> doubt_about_dates(["03/02/2021", "28/02/2021"])
    ''
    """
    found = [match for match in map(DAY_AND_MONTH.match, values) if match]
    pairs = _pairs(values)
    unclear = [m[0] for m, (a, b) in zip(found, pairs, strict=True) if a != b and max(a, b) <= 12]
    if not unclear or (pairs > 12).any(axis=0).sum() == 1:
        return ""
    day_first = _is_day_first(values)
    if (day := _parse(np.array(unclear[:1]), day_first).item()) is None:
        return ""
    first = "day" if day_first else "month"
    return (
        f"The dates could be read either way round. They were read {first}"
        f" first, so {unclear[0]} is {day.day} {day:%B %Y}. If that is wrong, save them year first."
    )


def _looks_like_date(value: str) -> bool:
    return len(value) <= LONGEST_DATE and bool(DATE.match(value))


def _pairs(values: Iterable[str]) -> Ints:
    found = filter(None, map(DAY_AND_MONTH.match, values))
    return np.array([(int(match[1]), int(match[2])) for match in found])


def _is_day_first(values: Iterable[str]) -> bool:
    """A number over 12 settles it. Otherwise the dates are taken to lie close together."""
    if not len(pairs := _pairs(values)):
        return False
    first, second = (((part > 12).sum(), np.ptp(part)) for part in pairs.T)
    return bool(first >= second)


def _parse(days: np.ndarray, day_first: bool) -> np.ndarray:
    import pandas as pd

    with warnings.catch_warnings(action="ignore"):
        dates = pd.to_datetime(days, format="mixed", dayfirst=day_first, errors="coerce", utc=True)
    return dates.tz_localize(None).to_numpy().astype("datetime64[D]")
