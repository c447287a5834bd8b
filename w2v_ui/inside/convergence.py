"""Where training converges: learned scores against the best ones."""

import math
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_core.arrays import Floats
from w2v_core.theory.convergence import (
    OFTEN,
    Cells,
    fit,
    frequent_pairs,
    learned_scores,
    longer_runs,
)
from w2v_core.theory.optimum import Optimum
from w2v_core.training.run import Run
from w2v_ui.inside.parts import scrubber
from w2v_ui.inside.work import agreed, optimum_of, standard_run, trained
from w2v_ui.paths import ROOT
from w2v_ui.state.visitor import me
from w2v_ui.widgets import charts, choices, escaped

HEIGHT = 400


def show() -> None:
    if shift := me().choices.pop("shift", ""):  # only a released link to the SVD has this
        choices.put(shifted=shift)
        _open_svd()
    run = standard_run("convergence", needs_negatives=True)
    if run is None:
        return
    optimum = optimum_of("convergence_scores", run, np.arange(len(run.corpus.words)))
    if optimum is None:
        return
    cells = frequent_pairs(optimum)
    if len(cells[0]) < 2:
        st.info("Too few words ever meet in a window. Use a longer text.")
        return
    left, right = st.columns(2, gap="large")
    with left:
        _closing_in(run, optimum, cells)
    st.caption(_about(run, optimum, cells))
    if st.button("See an SVD find such vectors with no training", icon=":material/table:"):
        _open_svd()
    with right:
        _moving_by_log_k(run, optimum, cells)


def _open_svd() -> None:
    choices.put(chapter="1 Count", stage="svd")
    st.switch_page(ROOT / "pages" / "relatives.py")


@st.fragment  # scrubbing need not redraw the rest
def _closing_in(run: Run, optimum: Optimum, cells: Cells) -> None:
    st.markdown("##### Every pair has a best score, and training heads for it")
    picture, verdict = st.container(), st.container()
    snapshot = scrubber(run, "point", otherwise=1.0)
    best, learned = optimum.scores[cells], learned_scores(snapshot, optimum, cells)
    words = [escaped.chart(run.corpus.words[i]) for i in optimum.ids]
    pairs = [f"{words[row]} → {words[column]}" for row, column in zip(*cells, strict=True)]
    figure = go.Figure(_cloud(best, learned, charts.BLUE, hovertext=pairs, hoverinfo="text+x+y"))
    figure.add_trace(_line(best, 0, charts.GREY, name="learned = best"))
    # The axis holds the start and the end, so that it stays still while the scrubber moves.
    heights = np.concatenate([[0], best, learned, learned_scores(run.latest, optimum, cells)])
    figure.update_xaxes(title="best score: log[P(c|w) / q(c)] − log k")
    figure.update_yaxes(title="learned score u·v", range=[heights.min() - 0.2, heights.max() + 0.2])
    found = fit(best, learned)
    summary = (
        f"Correlation **{found.correlation:.2f}**, slope **{found.slope:.2f}**, "
        f"mean error **{found.mean_error:+z.2f}**. A perfect fit has 1, 1 and 0."
    )
    with picture:
        alt = "Learned against best scores. " + summary.replace("*", "")
        charts.show(figure, alt, key="learned_against_best", height=HEIGHT)
    verdict.markdown(summary)


def _moving_by_log_k(run: Run, optimum: Optimum, cells: Cells) -> None:
    st.markdown("##### More negatives lower every best score by log k")
    runs = longer_runs(run.corpus, run.settings)
    if not agreed("Train with k = 1, 5 and 20", run.corpus, runs):
        return
    figure, rows, association = go.Figure(), [], optimum.association[cells]
    for settings, colour in zip(runs, (charts.GREEN, charts.ORANGE, charts.PINK), strict=True):
        k = settings.k
        result = trained(f"convergence_{k}", run.corpus, settings, f"Training with k = {k}")
        if result is None:
            return
        learned = learned_scores(result.run.latest, optimum, cells)
        found = fit(replace(optimum, k=k).scores[cells], learned)
        name = f"k = {k} (blew up)" if result.blew_up else f"k = {k}"
        figure.add_trace(_cloud(association, learned, colour, hoverinfo="skip"))
        figure.add_trace(_line(association, math.log(k), colour, name=name))
        lowered = np.mean(association - learned)
        numbers = f"{math.log(k):.2f}", f"{lowered:z.2f}", f"{found.correlation:.2f}"
        rows.append(f"<tr><th>{name}</th><td>{'</td><td>'.join(numbers)}</td>")
        rows.append(f"<td>{found.slope:.2f}</td></tr>")
    figure.update_xaxes(title="log[P(c|w) / q(c)]")
    figure.update_yaxes(title="learned score u·v")
    alt = "Learned scores for k of 1, 5 and 20, each beside the line that theory predicts."
    charts.show(figure, alt, key="scores_for_each_k", height=HEIGHT)
    heads = f"After {runs[0].epochs} epochs", "log k", "lowered by", "correlation", "slope"
    st.html(
        f"<div class='inside'><table><thead><tr><th>{'</th><th>'.join(heads)}</th></tr></thead>"
        f"{''.join(rows)}</table></div>"
    )


def _cloud(x: Floats, y: Floats, colour: str, **hover: object) -> go.Scatter:
    marker = {"color": colour, "size": 5, "opacity": 0.6}
    return go.Scatter(x=x, y=y, mode="markers", marker=marker, showlegend=False, **hover)


def _line(x: Floats, drop: float, colour: str, name: str) -> go.Scatter:
    ends = np.array([x.min() - 0.1, x.max() + 0.1])
    line = {"color": colour, "dash": "dash"}
    return go.Scatter(x=ends, y=ends - drop, mode="lines", line=line, name=name, showlegend=True)


def _about(run: Run, optimum: Optimum, cells: Cells) -> str:
    often = optimum.true[cells].min() >= OFTEN
    text = (
        f"Each dot is one of {len(cells[0]):,} pairs that training meets "
        f"{f'{OFTEN} or more times an epoch' if often else 'most often'}. P(c|w) is the share of "
        "word w's pairs that are with c, and q(c) is c's chance as a negative. At exponent 1, "
        "log[P(c|w) / q(c)] is known as pointwise mutual information (PMI)."
    )
    words = len(run.corpus.words)
    if len(optimum.ids) < words:
        text += (
            f" Only the {len(optimum.ids)} commonest words are used. With {words:,} words and "
            f"{run.settings.dim} numbers for each, not every pair can have its best score."
        )
    return text
