"""What a sweep has found so far: a row of maps, a curve, and a sentence on the effect."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import streamlit as st

from w2v_core.experiments import sweep_report as report
from w2v_core.experiments.sweep import Sweep
from w2v_core.experiments.sweep_report import Quantity
from w2v_ui.experiments import figures
from w2v_ui.state.visitor import me
from w2v_ui.widgets import charts, choices, escaped

if TYPE_CHECKING:
    from streamlit.delta_generator import DeltaGenerator

SHAPES = "●▲■"  # in the order that the maps use them
MEASURES = {
    "Gap": "The gap is the mean cosine of two words in one group, less that of two words in "
    "different groups. At 0 the vectors know nothing of the groups.",
    "Rare words": "The cosine gap, for the rarer and the more frequent half of each group.",
    "Purity": "Purity is the share of a word's nearest neighbours that are in its own group.",
    "Loss": "Raw losses cannot be compared, because the lowest possible loss, the floor, moves "
    "with the settings. So this is how far the loss has fallen, from untrained (0%) to the floor "
    "(100%).",
    "Time": "The time spent on training alone. It grows when the computer is busy.",
}


def show(sweep: Sweep, final: bool) -> "DeltaGenerator":
    """Returns the place for the sweep's progress. Only a `final` sweep gets a verdict."""
    maps = st.container()
    curve, side = st.columns([5, 4], gap="medium")
    with side:
        measure, grouping = _choose_measure(sweep)
        judged, drawn = _quantities(sweep, measure, grouping)
        sentences = [report.effect_sentence(sweep, quantity) for quantity in judged if final]
        status = st.container(horizontal=True, vertical_alignment="center")
        with st.container(key="effect"):
            for sentence in sentences:
                verdict, _, rest = sentence.partition(":")
                st.markdown(f"**{escaped.markdown(verdict)}:** {escaped.markdown(rest)}")
        if caveats := report.caveats(sweep, judged[0]):
            st.markdown(":orange[:material/warning:] " + " ".join(caveats))
        meaning = "" if judged[0].kind == "loss_removed" else MEASURES[measure]
        st.caption(f"{meaning} Bands and bars run from the lowest seed to the highest.")
        if problems := report.problems(sweep):
            st.warning("\n\n".join(map(escaped.markdown, problems)), icon=":material/warning:")
        st.download_button(
            "Download CSV",
            lambda: report.to_csv(sweep),
            f"sweep-{sweep.plan.setting}.csv",
            "text/csv",
            icon=":material/download:",
            on_click="ignore",
            disabled=not sweep.points,
        )
    with maps:
        _maps(sweep, grouping, final)
    with curve:
        alt = " ".join([f"The {judged[0].name} against {sweep.plan.setting}.", *sentences])
        _curves(sweep, drawn, alt, final)
    return status


def _curves(sweep: Sweep, drawn: list[Quantity], alt: str, final: bool) -> None:
    height = 265 if me().view.large else 310
    rows = [row for quantity in drawn for row in report.by_value(sweep, quantity).values()]
    if any(np.isfinite(row).any() for row in rows):
        charts.show(figures.sweep_curves(sweep, drawn), alt, key="sweep-curve", height=height)
    elif final:
        st.info(f"There is no curve, because no run has given a {drawn[0].name}.")
    else:
        st.container(height=height).caption("The curve grows here as the runs finish.")


def _choose_measure(sweep: Sweep) -> tuple[str, str]:
    names = sweep.grouping_names
    measure = choices.one_of("measure", MEASURES, "Gap")
    grouping = choices.one_of("groups", names, names[0])
    labels = "collapsed" if me().view.large else "visible"  # keeps the verdict on the screen
    pick = partial(st.segmented_control, required=True, label_visibility=labels)
    if me().shows("experiment"):
        with st.container(horizontal=True):
            pick("Measure", list(MEASURES), **choices.bound("measure", measure))
            if len(names) > 1:
                pick("Groups", names, **choices.bound("groups", grouping))
    return measure, grouping


def _quantities(sweep: Sweep, measure: str, grouping: str) -> tuple[list[Quantity], list[Quantity]]:
    """Those that get a sentence, and those that are drawn."""
    if measure in ("Gap", "Purity"):
        kind = measure.lower()
        return [Quantity(kind, grouping)], [Quantity(kind, name) for name in sweep.grouping_names]
    drawn = {
        "Rare words": [Quantity("rare_gap", grouping), Quantity("frequent_gap", grouping)],
        "Loss": [report.loss_quantity(sweep)],
        "Time": [Quantity("seconds")],
    }[measure]
    return drawn, drawn


def _maps(sweep: Sweep, grouping: str, final: bool) -> None:
    maps, values = sweep.maps, sweep.plan.values
    fits = all(len(sweep.plan.setting + figures.value_label(v)) < 17 for v in values)
    prefix = f"{sweep.plan.setting} = " if fits else ""
    height = 155 if me().view.large else 195
    absent = "Not run." if final else "Still to come…"
    failed = {point.value for point in sweep.points if point.problem}
    with st.container(horizontal=True, key="sweep_maps"):
        for n, value in enumerate(values):
            title = prefix + figures.value_label(value)
            # Its height is fixed, so that nothing jumps when the map arrives.
            with st.container(height=height, border=value not in maps):
                if value in maps:
                    figures.draw_map(
                        maps[value],
                        grouping,
                        list(maps.values()),
                        small=True,
                        key=f"sweep_map_{n}",
                        height=height - 8,
                        title=title,
                    )
                else:
                    st.markdown(f"**{escaped.markdown(title)}**")
                    st.caption("The run failed." if value in failed else absent)
    key = ["Each dot is a word. The maps share a scale, and are turned to match."]
    if maps:
        names = max((figures.group_names(drawn, grouping) for drawn in maps.values()), key=len)
        key += [
            f':color[●]{{foreground="{charts.colour(n)}"}}&nbsp;{escaped.markdown(name)}'
            for n, name in enumerate(names[: len(charts.PALETTE)])
        ]
        if roles := figures.shapes(next(iter(maps.values())), grouping):
            key += [f"{mark}&nbsp;{name}" for mark, name in zip(SHAPES, roles.names, strict=False)]
    st.caption(" &ensp; ".join(key))
