"""The drawn half of one update: the vectors as points, and their moves as arrows."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from w2v_core.arrays import Floats
from w2v_core.theory.update import Example, Update
from w2v_ui.widgets import charts, escaped

CENTRE, TRUE, NOISE = charts.GREEN, charts.BLUE, charts.RED  # the same as in inside.css
ROOM = np.array([520, 300])  # about the pixels that the plot has, for placing labels
LONGEST_ARROW = 0.4  # of the picture


def magnification(update: Update) -> float:
    """A real step is far too short to see. This is a round number that makes it visible."""
    points, moves = _geometry(update)
    spans = np.ptp(np.vstack([points, [0, 0]]), axis=0).clip(min=1e-12)
    wanted = LONGEST_ARROW / max(np.abs(moves / spans).max(), 1e-6)
    return max(float(f"{wanted:.1g}"), 1.0)


def plane(words: Sequence[str], example: Example, update: Update, moved: bool) -> go.Figure:
    points, moves = _geometry(update)
    tips = points + magnification(update) * moves
    # Both beats share their axes, so that nothing jumps when the arrows appear.
    everything = np.vstack([points, tips, [0, 0]])
    low, span = everything.min(axis=0), np.ptp(everything, axis=0).clip(min=1e-12)
    low, span = low - [0.14, 0.16] * span, [1.28, 1.32] * span

    names = [words[example.centre], *(words[word] for word in example.contexts)]
    colours = [CENTRE, TRUE, *[NOISE] * len(example.negatives)]
    firsts = [0, *sorted(1 + np.unique(example.contexts, return_index=True)[1])]
    figure = go.Figure()
    for name, chosen, symbol in [
        ("v, the centre", firsts[:1], "diamond"),
        ("u, true: pulled" if moved else "u, true", firsts[1:2], "circle"),
        ("u, negative: pushed" if moved else "u, negative", firsts[2:], "x"),
    ]:
        if chosen:
            figure.add_scatter(
                x=points[chosen, 0],
                y=points[chosen, 1],
                mode="markers",
                name=name,
                marker={"color": colours[chosen[0]], "size": 11, "symbol": symbol},
                hovertext=[escaped.chart(names[n]) for n in chosen],
                hoverinfo="text",
            )
    spoke = {"color": CENTRE, "width": 2, "dash": "dot"}
    shapes = [{"type": "line", "x0": 0, "y0": 0, "x1": points[0, 0], "y1": 0, "line": spoke}]
    notes = [_arrow(points[n], tips[n], colours[n]) for n in firsts if moved]
    taken = [(*pixel, 14.0) for pixel in (points - low) / span * ROOM]
    for n in firsts:
        shift = _free_place((points[n] - low) / span * ROOM, names[n], taken, moves[n, 1] > 1e-12)
        if shift:
            label = {"text": escaped.chart(names[n]), "showarrow": False}
            font = {"color": colours[n], "size": charts.font_size() + 2}
            notes.append({"x": points[n, 0], "y": points[n, 1], "font": font, **label, **shift})
    bare = {"showgrid": False, "showticklabels": False}
    figure.update_layout(annotations=notes, shapes=shapes, showlegend=True)
    figure.update_xaxes(
        range=[low[0], low[0] + span[0]],
        title="← lower score with v · higher score →",
        zeroline=True,
        zerolinecolor=charts.GREY,
        **bare,
    )
    figure.update_yaxes(range=[low[1], low[1] + span[1]], zeroline=False, **bare)
    return figure


def _geometry(update: Update) -> tuple[Floats, Floats]:
    """The places and the moves of v, then of each u."""
    points = update.in_plane(np.vstack([update.v, update.u]))
    return points, update.in_plane(np.vstack([update.v_after, update.u_after])) - points


def _arrow(start: Floats, tip: Floats, colour: str) -> dict:
    ends = {"ax": start[0], "ay": start[1], "axref": "x", "ayref": "y", "x": tip[0], "y": tip[1]}
    return {**ends, "text": "", "arrowcolor": colour, "arrowwidth": 2.5, "arrowhead": 2}


def _free_place(pixel: Floats, name: str, taken: list, below: bool) -> dict | None:
    """A shift that keeps a label off the boxes (x, y, width) in `taken`, which it then joins."""
    height = charts.font_size() + 4
    width = 0.55 * height * len(name)
    side, up = width / 2 + 10, -height if below else height
    for dx, dy in [(0, up), (0, -up), (side, 0), (-side, 0), (side, up), (-side, -up)]:
        x, y = pixel + np.array([dx, dy])
        clear = all(abs(x - a) >= (width + w) / 2 or abs(y - b) > height - 1 for a, b, w in taken)
        if clear and width / 2 <= x <= ROOM[0] - width / 2:
            taken.append((x, y, width))
            return {"xshift": dx, "yshift": dy}
    return None
