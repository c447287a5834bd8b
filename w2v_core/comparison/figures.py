"""Every tested word as a dot: the real sides on the left, and a random split on the right."""

from collections.abc import Sequence

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.comparison import drawing, wording
from w2v_core.comparison.dealing import LEVEL, USUAL_LEVEL
from w2v_core.comparison.drawing import COLOURS, GREY, Figure, Panel
from w2v_core.comparison.frequency import PER, Keyness
from w2v_core.comparison.result import Compared
from w2v_core.comparison.usage import FEWEST_UNITS, Difference
from w2v_core.reporting.map_picture import Room
from w2v_core.slurs import is_slur

HEIGHT = 396
PANELS = Panel(70, 56, 485, 348), Panel(570, 56, 985, 348)
MOST_LABELS, CANDIDATES = 24, 200
MARKED = COLOURS[2]


def caption(compared: Compared, method: str) -> str:
    return (
        f"{wording.source(compared)}: {wording.sides(compared)}. {method} "
        f"{wording.test(compared)} Made with Word2Vec Playground."
    )


def differently(compared: Compared, hide_names: bool = False) -> Figure:
    splits = compared.real.words, compared.control.words
    headings = [_heading(compared, n, more=False) for n in (0, 1)]
    title = "Words used differently: " + " against ".join(compared.sides.names)
    return _funnels(compared, "used-differently", title, splits, headings, hide_names)


def luck(compared: Compared) -> Figure:
    """The random split twice: as a test of each word by itself would mark it, and as ours does."""
    words = compared.control.words
    lax = [found._replace(differs=found.p_alone <= USUAL_LEVEL) for found in words]
    passing, title = sum(found.differs for found in lax), "A random split"
    headings = [
        (f"{title}, each word tested by itself", f"{passing:,} of {len(words):,} pass (in colour)"),
        ("The same split, allowing for all the words tested", _heading(compared, 1, False)[1]),
    ]
    title += f", with p ≤ {USUAL_LEVEL} for each word, and with p ≤ {LEVEL} for all together"
    return _funnels(compared, "luck", title, (lax, words), headings, hide_names=False)


def _funnels(
    compared: Compared,
    name: str,
    title: str,
    splits: Sequence[list[Difference]],
    headings: list[tuple[str, str]],
    hide_names: bool,
) -> Figure:
    points = [np.array([(np.log10(min(f.uses)), f.size) for f in s]).reshape(-1, 2) for s in splits]
    low = np.array([np.log10(FEWEST_UNITS - 1), 0])
    high = np.vstack([*points, [2, 0.3]]).max(axis=0) * 1.04
    parts, room = [], Room()
    for n, panel in enumerate(PANELS):
        xs = [
            (panel.place(np.array([p, 0]), low, high)[0], f"{10**p:,}") for p in _powers(low, high)
        ]
        levels = np.arange(0, high[1], 0.2)
        ys = [(panel.place(np.array([0, y]), low, high)[1], f"{y:.1f}") for y in levels]
        parts.append(panel.axes(xs, ys, "uses on the side that has fewer", "difference in use"))
        places, colours = panel.place(points[n], low, high), [MARKED] * len(splits[n])
        parts += _above(panel, *headings[n])
        parts += _words(splits[n], places, colours, room, hide_names)
    method = f"Distance between a word's mean contexts, from {wording.training(compared)}."
    return Figure(name, title, caption(compared, method), "".join(parts), HEIGHT)


def more(compared: Compared, hide_names: bool = False) -> Figure:
    splits = [compared.real.used_more, compared.control.used_more]
    least = PER / compared.units.words.min() / 2  # half a use, so that none has a place
    points = [np.log10(np.array([f.rates for f in s]).reshape(-1, 2) + least) for s in splits]
    low = np.full(2, np.log10(least) - 0.25)
    high = np.full(2, np.vstack([*points, low + 1]).max() + 0.1)
    parts, room = [], Room()
    for n, panel in enumerate(PANELS):
        rates = [0, *(10**p for p in _powers(low + 0.6, high))]
        ticks = [(panel.place(np.log10([r + least] * 2), low, high), f"{r:,}") for r in rates]
        names = ("one side", "the other") if n else compared.sides.names
        x, y = (f"{drawing.shortened(name, 22)}, per {PER:,} words" for name in names)
        xs, ys = ([(at[i], said) for at, said in ticks] for i in (0, 1))
        parts.append(panel.axes(xs, ys, x, y))
        places, colours = panel.place(points[n], low, high), [COLOURS[f.side] for f in splits[n]]
        parts += _above(panel, *_heading(compared, n, more=True))
        parts += _words(splits[n], places, colours, room, hide_names)
    title = "Words used more on one side: " + " against ".join(compared.sides.names)
    method = "Frequencies, compared by log-likelihood."
    return Figure("used-more", title, caption(compared, method), "".join(parts), HEIGHT)


def _powers(low: Floats, high: Floats) -> range:
    return range(max(int(np.ceil(low[0])), 0), int(high[0]) + 1)


def _heading(compared: Compared, split: int, more: bool) -> tuple[str, str]:
    findings = (compared.real, compared.control)[split]
    names = " against ".join(drawing.shortened(name, 24) for name in compared.sides.names)
    title = f"Control: the same {compared.units.noun}, split at random" if split else names
    return title, f"{wording.share_beyond_chance(findings, more)} beyond chance (in colour)"


def _above(panel: Panel, title: str, count: str) -> list[str]:
    left = panel.left - 20
    return [drawing.text(left, 12, title, 16, bold=True), drawing.text(left, 33, count)]


def _words(
    found: Sequence[Difference | Keyness],
    places: Floats,
    colours: list[str],
    room: Room,
    hide_names: bool,
) -> list[str]:
    differs = np.array([word.differs for word in found], bool)
    parts = [drawing.dots(places[~differs], GREY, 3.5 if len(found) > 1000 else 5, 0.55)]
    for colour in dict.fromkeys(colours):
        parts.append(drawing.dots(places[differs & (np.array(colours) == colour)], colour, 5, 0.55))
    labels: list[str] = []
    shown = [n for n in np.flatnonzero(differs).tolist() if not (hide_names and found[n].is_name)]
    for n in shown[:CANDIDATES]:
        word = found[n].word
        is_wanted = len(labels) < MOST_LABELS and not is_slur(word)
        if is_wanted and (drawn := drawing.label(room, word, places[n], size=14)):
            parts.append(drawing.dots(places[[n]], colours[n], 7))
            labels.append(drawing.clickable(word, drawn))
    return parts + labels
