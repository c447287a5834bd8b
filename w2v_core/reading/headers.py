"""Find the row that names a table's columns, between any title and the data."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from w2v_core.reading.columns import DATE, LABEL_NAME, TEXT_NAME
from w2v_core.reading.options import NO_HEADER

Row = tuple[int, list[str]]  # its number, and its cells

HAS_DIGIT = re.compile(r"\d").search
QUALTRICS_ID = re.compile(r"""\{["']ImportId["']:""")
SURVEYMONKEY_KINDS = {"Response", "Open-Ended Response"}
ORANGE_WORD = re.compile(r"string|discrete|continuous|time|class|meta|ignore|[cdst]|\w+=\w+")


class Header(NamedTuple):
    row: int  # or NO_HEADER
    cells: list[str]
    first_data_row: int


def find_header(head: Sequence[Row], wanted: int | None, notes: list[str]) -> Header:
    numbers, rows = zip(*(row for row in head if any(row[1])), strict=True)
    if wanted == NO_HEADER:
        return Header(NO_HEADER, [], numbers[0])
    # If the chosen row is empty, the next that is not must be meant.
    start = bisect_left(numbers, wanted) if wanted else count_title_rows(rows)
    if not wanted:  # a header with gaps in it may look like a title
        start = next((i for i in range(start) if count_subheaders(rows[i:])), start)
    if start:
        notes.append(f"Rows above the table were left out: {start}.")
    extra = count_subheaders(rows[start:])
    if not (wanted or extra or is_header(rows[start], rows[start + 1 :])):
        return Header(NO_HEADER, [], numbers[start])
    cells = rows[start]
    if extra:
        notes.append(f"Rows that describe the columns were left out: {extra}.")
        cells = [name or below for name, below in zip_longest(cells, rows[start + 1], fillvalue="")]
    return Header(numbers[start], cells, numbers[start + extra] + 1)


def count_subheaders(rows: Sequence[list[str]]) -> int:
    """Survey tools and Orange put questions, ids or types in rows under the header, `rows[0]`."""
    if len(rows) < 3 or sum(map(bool, rows[0])) < 2:
        return 0
    header, second, third = rows[:3]
    if any(map(QUALTRICS_ID.match, second)):
        return 1
    if any(map(QUALTRICS_ID.match, third)):
        return 2
    kinds = [cell for cell in second if cell in SURVEYMONKEY_KINDS and cell not in third]
    if kinds and (len(kinds) > 1 or not second[0] or kinds != ["Response"]):
        return 1
    if {"string", "s"} & set(second) and is_orange(second) and not is_orange(header):
        return 1 + is_orange(third)
    # Qualtrics without its row of ids: "Start Date" stands under "StartDate".
    respelled = (a != b == a.replace(" ", "") for a, b in zip(second, header, strict=False))
    return int(any(respelled) or "ResponseID" in second)


def is_orange(row: list[str]) -> bool:
    firsts = [words[0] for words in map(str.split, row) if words and len(words) < 3]
    return sum(bool(ORANGE_WORD.fullmatch(word)) for word in firsts) > sum(map(bool, row)) / 2


def count_title_rows(head: Sequence[list[str]]) -> int:
    """Rows at the top with far fewer cells filled than the table's rows have."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in head]
    # A low count, as rows may be ragged; but not the lowest, which may be a footer's.
    usual = sorted(filled[len(filled) // 2 :])[(len(filled) + 5) // 10]
    for row, cells in enumerate(head[:20]):
        unnamed_index = len(cells) == usual and not cells[0] and filled[row] == usual - 1
        names_text = filled[row] > 1 and any(map(TEXT_NAME.fullmatch, cells))
        if filled[row] > usual * 2 / 3 or unnamed_index or names_text:
            return row
    return 0


def is_header(row: list[str], below: Sequence[list[str]]) -> bool:
    """Whether a row names the columns: its cells are short and unlike those under them."""
    widest = max(map(len, below), default=len(row))
    if len(set(row)) > 2 * widest + 2 and max(map(len, row)) <= 40:
        return True  # of a wide table whose rows stop short
    votes = 0
    for place, name in enumerate(cell.strip() for cell in row):
        cells = [other[place].strip() for other in below if place < len(other) and other[place]]
        if (TEXT_NAME.fullmatch(name) or LABEL_NAME.fullmatch(name.lower())) and name not in cells:
            return True
        if not name or not cells:
            continue
        if not HAS_DIGIT(name) and len(cells) > 2 and all(map(DATE.match, cells)):
            return True  # a form's timestamps; its other names may be as long as the answers
        typical = sorted(map(len, cells))[len(cells) // 2]
        if name.endswith("?") and sum("?" in cell for cell in cells) < len(cells) / 20:
            votes += 1
        elif name in cells or len(name) > 150:
            votes -= 2
        elif all(map(HAS_DIGIT, cells)) and len(cells[0].split()) < 5:
            votes += -1 if HAS_DIGIT(name) else 2
        elif typical > 20:
            votes += 1 if len(name) < typical / 2 and len(name.split()) <= 4 else -1
        elif len(set(cells)) <= len(cells) / 4:
            votes += 1
    return votes > 0
