"""Figures as SVG. The page, the report and a saved file all show the same drawing."""

import re
import textwrap
from collections.abc import Iterable
from html import escape
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.reporting.map_picture import Room

WIDTH = 1000
COLOURS = ("#1f7fc4", "#d55e00", "#009e73", "#cc79a7", "#999933", "#8877dd")  # the sides come first
GREY, INK = "#8b929c", "currentColor"
TYPE, SMALL_TYPE, TITLE_TYPE = 15, 13, 20
LETTERS_IN_TITLE, LETTERS_IN_CAPTION = 80, 140  # to a line
BESIDE_A_DOT, NEARBY = (-0.75, 0.75), tuple(sorted(np.arange(-20, 21) / 4, key=abs))  # lines
NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Figure(NamedTuple):
    name: str  # for its file
    title: str
    caption: str  # the sides and the method
    body: str
    height: int

    def inline(self) -> str:
        """In the colour of the text round it."""
        return self._svg(self.body, self.height, 'width="100%"')

    def standalone(self) -> str:
        """Dark on white, with its title above and its caption below."""
        title = textwrap.wrap(self.title, LETTERS_IN_TITLE)
        caption = textwrap.wrap(self.caption, LETTERS_IN_CAPTION)
        top = 20 + 26 * len(title)
        height = top + self.height + 20 + 18 * len(caption)
        parts = [
            f'<rect width="{WIDTH}" height="{height}" fill="white"/>',
            *(text(12, 24 + 26 * n, s, TITLE_TYPE, bold=True) for n, s in enumerate(title)),
            f'<g transform="translate(0 {top})">{self.body}</g>',
            *(
                text(12, top + self.height + 18 * n, line, SMALL_TYPE, "#555")
                for n, line in enumerate(caption, 1)
            ),
        ]
        return self._svg("".join(parts), height, f'width="{WIDTH}" height="{height}" color="#222"')

    def _svg(self, body: str, height: int, look: str) -> str:
        return NOT_IN_XML.sub(
            "",
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" {look} '
            f'role="img" aria-label="{escape(self.title)}" fill="{INK}" '
            f'font-family="Source Sans, Helvetica, Arial, sans-serif">{body}</svg>',
        )


class Panel(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def place(self, points: Floats, low: Floats, high: Floats) -> Floats:
        """`low` goes to the bottom left corner, and `high` to the top right."""
        shares = (points - low) / np.maximum(high - low, 1e-9)
        start, end = np.array([[self.left, self.bottom], [self.right, self.top]])
        return start + shares * (end - start)

    def fit(self, points: Floats) -> Floats:
        return self.place(points, points.min(axis=0), points.max(axis=0))

    def axes(
        self, xs: Iterable[tuple[float, str]], ys: Iterable[tuple[float, str]], x: str, y: str
    ) -> str:
        """Ticks are given by their place on the figure."""
        middle = (self.top + self.bottom) / 2
        parts = [text(at, self.bottom + 14, s, SMALL_TYPE, anchor="middle") for at, s in xs]
        for at, label in ys:
            parts.append(line(np.array([[self.left, at], [self.right, at]]), GREY, 1, 0.3))
            parts.append(text(self.left - 6, at, label, SMALL_TYPE, anchor="end"))
        parts.append(text((self.left + self.right) / 2, self.bottom + 36, x, anchor="middle"))
        turn = f"translate({self.left - 52:.0f} {middle:.0f}) rotate(-90)"
        return f'{"".join(parts)}<g transform="{turn}">{text(0, 0, y, anchor="middle")}</g>'


def text(
    x: float,
    y: float,
    words: str,
    size: int = TYPE,
    colour: str = INK,
    anchor: str = "start",
    bold: bool = False,
) -> str:
    look = (
        f'font-size="{size}" fill="{colour}" text-anchor="{anchor}"' + ' font-weight="600"' * bold
    )
    return f'<text x="{x:.0f}" y="{y + 0.35 * size:.0f}" {look}>{escape(words)}</text>'


def shortened(words: str, letters: int) -> str:
    half = letters // 2
    return words if len(words) <= letters else f"{words[: half - 1]}…{words[-half:]}"


def clickable(word: str, drawn: str) -> str:
    return f'<g data-pick="{escape(word)}">{drawn}</g>'


def label(
    room: Room,
    words: str,
    at: Floats,
    colour: str = INK,
    size: int = TYPE,
    shifts: tuple[float, ...] = BESIDE_A_DOT,
) -> str:
    """At the first free place, so many lines under a point. Nothing, if none is free."""
    look = f'fill="{colour}" text-anchor="middle" transform="translate(0 {0.3 * size:.0f})"'
    drawn = room.label(words, at, size, shifts)
    return drawn and f"<g {look}>{drawn}</g>"


def dots(points: Floats, colour: str, size: float, opacity: float = 1) -> str:
    path = "".join(dict.fromkeys(f"M{x:.0f} {y:.0f}h.1" for x, y in points.tolist()))
    return _stroke(path, colour, size, opacity)


def line(points: Floats, colour: str, width: float = 2, opacity: float = 1) -> str:
    return _stroke(_path(points), colour, width, opacity)


def band(upper: Floats, lower: Floats, colour: str) -> str:
    outline = _path(np.vstack([upper, lower[::-1]]))
    return f'<path d="{outline}Z" fill="{colour}" stroke="{colour}" opacity="0.16"/>'


def _path(points: Floats) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points.tolist())


def _stroke(path: str, colour: str, width: float, opacity: float) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" '
        f'opacity="{opacity}" stroke-linecap="round" stroke-linejoin="round"/>'
    )
