r"""Tell from the first lines of a file of vectors how the rest is laid out.

>>> layout = layout_of(b'"V1","V2"\n"dog",0.5,-1\n"cat",0.1,2\n')
>>> layout.dim, layout.start, layout.dialect.separator
(2, 10, ',')
"""

import csv
import re
from collections import Counter
from itertools import accumulate, takewhile
from typing import NamedTuple

from w2v_core.errors import InputError
from w2v_core.formats.records import NUMBER, Dialect, is_binary

MOST_DIMENSIONS = 4096
SAMPLE = 12  # lines
EXPECTED = (
    "Give a word2vec, GloVe, fastText .vec or CSV file: on each line, a word and its numbers."
)
HEADER = re.compile(rb"\s*(\d{1,11})[ \t]+(\d{1,11})[ \t\r]*\n")


class Layout(NamedTuple):
    dim: int
    start: int  # the bytes before the first record
    promised: int | None = None  # the number of words, if a header gives it
    binary: bool = False
    dialect: Dialect = Dialect()


def layout_of(opening: bytes, has_words: bool = True) -> Layout:
    if not has_words:
        layout = Layout(len(opening.lstrip().partition(b"\n")[0].split()), start=0)
    elif header := HEADER.match(opening):
        promised, dim = map(int, header.groups())
        rest = opening[header.end() :]
        layout = Layout(dim, header.end(), promised, is_binary(rest, dim))
        if not layout.binary and _is_quoted(rest.split(b"\n")[:SAMPLE]):
            layout = layout._replace(dialect=Dialect(" "))
    else:
        layout = _without_header(opening)
    if not 2 <= layout.dim <= MOST_DIMENSIONS:
        raise InputError(f"has dimension {layout.dim:,}, not 2 to {MOST_DIMENSIONS:,}. {EXPECTED}")
    return layout


def _without_header(opening: bytes) -> Layout:
    *lines, last = opening.split(b"\n")
    lines = lines or [last]  # otherwise the last may be cut short
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    filled = [(at, line) for at, line in zip(starts, lines, strict=False) if line.strip(b" \t\r,;")]
    sample = [line for _, line in filled[:SAMPLE]]
    # With tabs, a word may hold spaces. The first of the dialects that fit best is taken.
    spaces = ("\t", " " if _is_quoted(sample) else None)
    dialects = [Dialect(separator) for separator in (*spaces, ",", ";")]
    dialect = max(dialects, key=lambda dialect: _usual_numbers(_rows(sample, dialect)))
    rows = _rows(sample, dialect)
    dim = _usual_numbers(rows)
    if not dim:
        raise InputError(f"does not start like a file of vectors. {EXPECTED}")
    # A title or the names of the columns may come first. A row that is only damaged is an error.
    skipped = len(list(takewhile(_is_heading, rows[:-1])))
    rows, start = rows[skipped:], filled[skipped][0]
    firsts = [row[0] for row in rows]
    if all(map(NUMBER.fullmatch, firsts)) and not all(first.isdigit() for first in firsts):
        raise InputError(
            "has numbers but no words. The Embedding Projector keeps those in a second file: "
            "open a zip of the two, with that one called metadata.tsv."
        )
    if all(
        first.isdigit() and len(row) == dim + 2 for first, row in zip(firsts, rows, strict=True)
    ):
        dialect = Dialect(dialect.separator or " ", numbered=True)
    return Layout(dim, start, dialect=dialect)


def _is_quoted(lines: list[bytes]) -> bool:
    """R quotes every word. Elsewhere a quotation mark is a word, or a part of one."""
    filled = [line for line in lines if line.strip()]
    quoted = [line for line in filled if re.match(rb'".+"\s', line)]
    return 2 * len(quoted) > len(filled)


def _rows(lines: list[bytes], dialect: Dialect) -> list[list[bytes]]:
    try:
        return [dialect.fields(line) for line in lines]
    except csv.Error:
        return []


def _numbers(row: list[bytes]) -> int:
    """How many numbers end the row, leaving its first field to be the word."""
    return len(list(takewhile(NUMBER.fullmatch, reversed(row[1:]))))


def _usual_numbers(rows: list[list[bytes]]) -> int:
    counts = Counter(_numbers(row) for row in rows if not _counts_columns(row))
    usual = max(filter(None, counts), key=counts.__getitem__, default=0)
    return usual if 3 * counts[usual] >= len(rows) else 0


def _is_heading(row: list[bytes]) -> bool:
    return _counts_columns(row) or sum(bool(NUMBER.fullmatch(cell)) for cell in row) < 2


def _counts_columns(row: list[bytes]) -> bool:
    """Whether it is pandas's heading, in which the columns are called 0, 1, 2 and so on."""
    names = [float(name) for name in takewhile(NUMBER.fullmatch, reversed(row))][::-1]
    is_labelled = len(names) == len(row) or len(names) > 2 or row[0] in (b"", b"word")
    return is_labelled and len(names) > 1 and names == list(range(len(names)))
