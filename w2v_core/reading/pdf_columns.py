"""A PDF page's text, one column after another, even if it was set row by row across them."""

from bisect import bisect
from collections.abc import Iterator
from statistics import median
from typing import Any

import numpy as np

BROKEN = "\ufffe"  # PDFium's sign for a hyphen and the line end after it
GUTTER = 8  # points; a wider gap than any between words
WIDEST_PAGE = 14_400  # points, as the format allows
CROSSING = 0.15  # of the lines, such as titles, may run over a gutter
FEWEST_ROWS = 5
FEWEST_WORDS = 3  # in a usual line of prose. A table's cells hold fewer, and its rows stay whole.


def page_text(page: Any) -> str:
    """`page` is PDFium's text page, which keeps the order in which the text was set."""
    text = page.get_text_range().replace(BROKEN, "-\n")
    spans = np.array([page.get_rect(n) for n in range(page.count_rects())]).reshape(-1, 4)[:, ::2]
    cuts = gutters(spans)
    returns = np.diff(np.searchsorted(cuts, spans[:, 0])) < 0
    if np.count_nonzero(returns) >= max(FEWEST_ROWS, text.count("\n") / 2):  # after most lines
        columns: list[list[str]] = [[] for _ in range(len(cuts) + 1)]
        for column, line in lines_within(page, cuts):
            columns[column].append(line)
        if all(
            lines and median(len(s.split()) for s in lines) >= FEWEST_WORDS for lines in columns
        ):
            return "\n".join(line for lines in columns for line in lines)
    return text


def gutters(spans: np.ndarray) -> list[float]:
    """Where each column but the first starts. `spans` holds the two ends of each run of text.

    >>> gutters(np.array([[50, 500]] + [[50, 240], [300, 500]] * 10))
    [296.0]
    """
    ends = np.nan_to_num(spans).clip(0, WIDEST_PAGE).astype(int)
    starting, ending = (np.bincount(side, minlength=WIDEST_PAGE + 1) for side in ends.T)
    lines = np.cumsum(starting - ending)  # that pass over each point across the page
    inked = np.flatnonzero(lines > CROSSING * lines.max())
    return (inked[1:][np.diff(inked) > GUTTER] - GUTTER / 2).tolist()


def lines_within(page: Any, cuts: list[float]) -> Iterator[tuple[int, str]]:
    """Each line with its column. One that crosses a gutter without a gap stays whole."""
    from pypdfium2.raw import FPDFText_GetUnicode

    line, column, reached = "", 0, 0.0
    for index in range(page.count_chars()):
        letter = chr(FPDFText_GetUnicode(page, index))
        if not letter.isspace():
            left, _, right, _ = page.get_charbox(index)
            jumps = left > reached + GUTTER and bisect(cuts, left) != column
            if jumps or line.endswith(("\n", "\2")) or not line.strip():  # \2 is a line's hyphen
                if line.strip():
                    yield column, line.strip().replace("\2", "-")
                line, column = "", bisect(cuts, left)
            reached = right
        line += letter
    yield column, line.strip()
