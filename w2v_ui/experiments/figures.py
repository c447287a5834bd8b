"""The charts of the Experiments page."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from w2v_core.arrays import Floats
from w2v_core.experiments.held_out import HeldOut
from w2v_core.experiments.sweep import Sweep
from w2v_core.experiments.sweep_plan import spell
from w2v_core.experiments.sweep_report import SHARES, Quantity, by_value
from w2v_core.grouping import Grouping
from w2v_core.maps.still_map import StillMap
from w2v_core.measures.clusters import CLUSTERS
from w2v_core.settings import Settings
from w2v_ui.player.still import word_map
from w2v_ui.widgets import charts, escaped

# Not the first colours of the palette, which mean groups of words on the maps close by.
LINES = (charts.PALETTE[9], charts.PALETTE[8], charts.PALETTE[6])
SMALLEST_SPAN = 0.5  # so that words which have collapsed to a point look it


def sweep_curves(sweep: Sweep, quantities: Sequence[Quantity]) -> go.Figure:
    """For each quantity, the mean over seeds, in a band from the lowest seed to the highest."""
    values, figure = sweep.plan.values, go.Figure()
    described = Settings.knobs()[sweep.plan.setting]
    for n, quantity in enumerate(quantities):
        colour = LINES[n % len(LINES)]
        rows = [row[~np.isnan(row)] for row in by_value(sweep, quantity).values()]
        places = [place for place, row in enumerate(rows) if len(row)]
        low, mean, high = (np.array([f(rows[p]) for p in places]) for f in (min, np.mean, max))
        if described.limits:  # between two named choices there is nothing to draw
            figure.add_scatter(
                x=places + places[::-1],
                y=[*high, *low[::-1]],
                mode="none",
                fill="toself",
                fillcolor=charts.see_through(colour, 0.25),
                hoverinfo="skip",
                showlegend=False,
            )
        whiskers = {"array": high - mean, "arrayminus": mean - low, "thickness": 1.5}
        figure.add_scatter(
            x=places,
            y=mean,
            error_y=whiskers | {"visible": not described.limits},
            name=quantity.name,
            mode="lines+markers" if described.limits else "markers",
            line={"color": colour, "width": 2, "dash": "dash" if n else "solid"},
            marker={"size": 7 if described.limits else 12, "symbol": n},
            text=[
                "{} (seeds from {} to {})".format(*map(quantity.show, numbers))
                for numbers in zip(mean, low, high, strict=True)
            ],
            hoverinfo="text",
            showlegend=True,
        )
    kind = quantities[0].kind
    figure.update_xaxes(
        title=described.label,
        tickvals=list(range(len(values))),
        ticktext=[escaped.chart(value_label(value)) for value in values],
        range=[-0.3, len(values) - 0.7],
        zeroline=False,
    )
    # From zero, so that a tiny effect looks tiny.
    figure.update_yaxes(
        rangemode="tozero",
        tickformat=".0%" if kind in SHARES else None,
        ticksuffix=" s" if kind == "seconds" else None,
    )
    return figure


def value_label(value: object) -> str:
    text = spell(value) or "none"
    return text if len(text) <= 14 else text[:13] + "…"


def training_curves(title: str, curves: Mapping[str, tuple[Floats, Floats]]) -> go.Figure:
    """Curves against the share of training done, on a logarithmic axis: most happens early."""
    figure = go.Figure()
    for (name, (progress, numbers)), colour, dash in zip(
        curves.items(), (charts.GREY, LINES[0]), ("dash", "solid"), strict=True
    ):
        line = {"color": colour, "dash": dash}
        figure.add_scatter(x=progress[1:], y=numbers[1:], name=name, mode="lines", line=line)
    figure.update_xaxes(
        type="log",
        tickvals=[0.001, 0.01, 0.1, 1],
        ticktext=["0.1%", "1%", "10%", "end"],
        range=[-3.1, 0.15],
        hoverformat=".1%",
    )
    figure.update_yaxes(title=title, rangemode="tozero", hoverformat=".2f")
    return figure


def held_out_curves(found: HeldOut) -> go.Figure:
    figure = go.Figure()
    for name, losses, line in (
        ("sentences it trains on", found.training, {"color": charts.BLUE, "dash": "dash"}),
        ("held-out sentences", found.held_out, {"color": charts.ORANGE, "width": 3}),
    ):
        figure.add_scatter(x=found.epochs[1:], y=losses[1:], name=name, mode="lines", line=line)
    if found.overfits and found.best:
        figure.add_scatter(
            x=[found.epochs[found.best]],
            y=[found.held_out[found.best]],
            name="best on held-out sentences",
            mode="markers",
            marker={"color": charts.ORANGE, "size": 14, "symbol": "diamond"},
        )
    figure.update_xaxes(title="Epochs (logarithmic)", type="log", dtick=1, tickformat=".4~g")
    figure.update_yaxes(title="Loss per pair", hoverformat=".3f")
    return figure


def draw_map(
    drawn: StillMap, grouping: str, others: Sequence[StillMap], small: bool = False, **options: Any
) -> None:
    """One of several maps, on the scale that the widest of them needs."""
    names = sorted(drawn.groupings, key=lambda name: name != grouping)
    groups = drawn.groupings[names[0]] if names else None
    if roles := shapes(drawn, grouping):
        options |= {"shape_labels": roles.labels, "shape_names": roles.names}
    word_map(
        drawn.words,
        drawn.points,
        groups.labels if groups else None,
        group_names(drawn, names[0]) if groups else (),
        min_span=max(SMALLEST_SPAN, *(other.span for other in others)),
        labels=not small,
        legend=not small,
        **options,
    )


def shapes(drawn: StillMap, grouping: str) -> Grouping | None:
    """Roles are drawn as shapes, unless they have the colours."""
    return None if grouping == "role" else drawn.groupings.get("role")


def group_names(drawn: StillMap, grouping: str) -> list[str]:
    """Short enough for a legend. A cluster is named by several words, and keeps the first."""
    names = drawn.groupings[grouping].names
    return [(name.split(",")[0] if grouping == CLUSTERS else name)[:20] for name in names]
