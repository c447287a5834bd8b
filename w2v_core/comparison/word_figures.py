"""One word drawn: among its neighbours on both sides, and over time."""

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.comparison import drawing, wording
from w2v_core.comparison.drawing import COLOURS, GREY, INK, NEARBY, SMALL_TYPE, Figure, Panel
from w2v_core.comparison.figures import caption
from w2v_core.comparison.profile import Profile
from w2v_core.comparison.result import Compared
from w2v_core.comparison.timeline import CONFIDENCE, Timeline
from w2v_core.maps.projection import flatten
from w2v_core.reporting.map_picture import Room

HEIGHT = 340
MAP, PATH, LINES = Panel(480, 44, 910, 290), Panel(90, 44, 910, 290), Panel(70, 14, 860, 280)
LIST_WIDTH, LIST_PITCH = 195, 27
PATH_NEIGHBOURS = 3


def neighbours(compared: Compared, profile: Profile) -> Figure:
    parts = []
    for n, side in enumerate(profile.sides):
        left = 12 + n * LIST_WIDTH
        parts.append(
            drawing.text(left, 12, drawing.shortened(side.name, 21), 16, COLOURS[n], bold=True)
        )
        lead = wording.counted(side.uses, "uses") + "; nearest:" * bool(side.neighbours)
        parts.append(drawing.text(left, 34, lead, 14, GREY))
        for row, match in enumerate(side.neighbours):
            y, word = 62 + row * LIST_PITCH, drawing.shortened(match.word, 20)
            bar = np.array([[left, y + 12], [left + 170 * max(match.cosine, 0), y + 12]])
            drawn = drawing.line(bar, COLOURS[n], 3, 0.5) + drawing.text(left, y, word)
            parts.append(drawing.clickable(match.word, drawn))

    colours: dict[str, str] = {}
    for n, side in enumerate(profile.sides):
        colours |= {m.word: INK if m.word in colours else COLOURS[n] for m in side.neighbours}
    used = [n for n, side in enumerate(profile.sides) if side.uses]
    marks = [(f"{profile.word}, {profile.sides[n].name}", COLOURS[n]) for n in used]
    parts += _map(compared, MAP, profile.means[used], marks, colours)
    method = (
        "Neighbours are the words whose usual contexts are most like this word's on that side, "
        f"from {wording.training(compared)}. Bars are cosines, and the map is by PCA. "
        f"{wording.verdict(compared, profile)}"
    )
    title = f"“{profile.word}”: " + " against ".join(compared.sides.names)
    return Figure("neighbours", title, caption(compared, method), "".join(parts), HEIGHT)


def path(compared: Compared, timeline: Timeline) -> Figure:
    known = [n for n, period in enumerate(timeline.periods) if period.neighbours]
    near = (m.word for period in timeline.periods for m in period.neighbours[:PATH_NEIGHBOURS])
    marks = [(timeline.periods[n].name, _between(n / (len(timeline.periods) - 1))) for n in known]
    parts = _map(compared, PATH, timeline.means[known], marks, dict.fromkeys(near, GREY))
    title = f"The path of “{timeline.word}” among its neighbours, period by period"
    method = "Its mean context in each period, on a map by PCA. Short steps may be chance."
    return Figure("path", title, _over_time(compared, timeline, method), "".join(parts), HEIGHT)


def closeness(compared: Compared, timeline: Timeline) -> Figure:
    values, errors, count = timeline.closeness, timeline.errors, len(timeline.periods)
    reached = np.nan_to_num([values - errors, values + errors]).clip(-1, 1)
    low, high = np.array([[-0.5, reached.min(initial=0)], [count - 0.5, reached.max(initial=0.1)]])

    def at(period: Ints | int, value: Floats | float) -> Floats:
        return LINES.place(np.column_stack([period, np.clip(value, -1, 1)]), low, high)

    step = 0.1 if high[1] - low[1] < 0.8 else 0.2
    levels = np.arange(np.ceil(low[1] / step), high[1] / step) * step
    ys = [(at(0, y)[0, 1], f"{y:z.1f}".replace("-", "−")) for y in levels]
    parts = [LINES.axes([], ys, "", "closeness (mean cosine)")]
    for n, period in enumerate(timeline.periods):
        x, (first, _, last) = at(n, 0)[0, 0], period.name.partition(" to ")
        lines = [first, *[f"to {last}"] * bool(last), wording.counted(period.uses, "uses")]
        for row, words in enumerate(lines, 1):
            colour = GREY if row == len(lines) else INK
            parts.append(
                drawing.text(x, LINES.bottom + 16 * row, words, SMALL_TYPE, colour, "middle")
            )
    room = Room()
    for word, colour, its, error in zip(timeline.chosen, COLOURS, values.T, errors.T, strict=False):
        if len(known := np.flatnonzero(np.isfinite(its))):
            for run in np.split(known, np.flatnonzero(np.diff(known) > 1) + 1):
                upper, lower = (at(run, its[run] + sign * error[run]) for sign in (1, -1))
                parts += drawing.band(upper, lower, colour), drawing.line(at(run, its[run]), colour)
            parts.append(drawing.dots(at(known, its[known]), colour, 7))
            end = np.array([LINES.right + 20, at(0, its[known[-1]])[0, 1]])
            parts.append(
                drawing.clickable(word, drawing.label(room, word, end, colour, 16, NEARBY))
            )
    title = f"How close the uses of “{timeline.word}” come to other words, period by period"
    method = (
        "The mean cosine between the context of each use and the other word's usual context. "
        f"Bands are {CONFIDENCE:.0%} intervals, from the scatter of whole {timeline.noun}."
    )
    return Figure(
        "closeness", title, _over_time(compared, timeline, method), "".join(parts), HEIGHT
    )


def _over_time(compared: Compared, timeline: Timeline, method: str) -> str:
    span = f"{timeline.field.values[0]} to {timeline.field.values[-1]}"
    return (
        f"{wording.source(compared)}, all of {span}, in {len(timeline.periods)} periods. "
        f"{method} From {wording.training(compared)}. Made with Word2Vec Playground."
    )


def _map(
    compared: Compared,
    panel: Panel,
    means: Floats,
    marks: list[tuple[str, str]],
    colours: dict[str, str],
) -> list[str]:
    """One word's places, joined by a line, among other words. Each mark is a name and a colour."""
    if not (len(means) and colours):
        return []
    landmarks = compared.space.landmarks
    points = flatten(np.vstack([means, *map(landmarks.__getitem__, colours)]))[0]
    points[:, 0] *= 1 if points[0, 0] <= points[len(means) - 1, 0] else -1
    places, room = panel.fit(points), Room()
    room.taken = np.hstack([places[: len(means)], np.full((len(means), 2), 7)])
    parts = [drawing.line(places[: len(means)], GREY, 2, 0.5)]
    for (name, colour), place in zip(marks, places, strict=False):
        parts.append(drawing.dots(place[None], colour, 14))
        drawn = drawing.label(room, name, place, colour, 16, NEARBY)
        parts.append(f'<g font-weight="700">{drawn}</g>')
    for (word, colour), place in zip(colours.items(), places[len(means) :], strict=True):
        parts.append(drawing.clickable(word, drawing.label(room, word, place, colour, 14, NEARBY)))
    return parts


def _between(share: float) -> str:
    """From the first side's colour to the second's.

    >>> _between(0), _between(1)
    ('#1f7fc4', '#d55e00')
    """
    first, last = (np.array(list(bytes.fromhex(colour[1:]))) for colour in COLOURS[:2])
    return "#" + bytes(np.rint(first + share * (last - first)).astype(np.uint8)).hex()
