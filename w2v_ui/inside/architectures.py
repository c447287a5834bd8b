"""Skip-gram against CBOW, over several seeds."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_core.arrays import Floats
from w2v_core.experiments.architectures import (
    ALL,
    ARCHITECTURES,
    TWINS,
    Contest,
    contenders,
    contest,
)
from w2v_core.experiments.effect import judge
from w2v_core.measures.clusters import CLUSTERS
from w2v_core.measures.retraining import MOST_TOKENS
from w2v_core.training.models import engine_of, resolve
from w2v_ui.inside.parts import GAP
from w2v_ui.inside.work import agreed, computed, from_random
from w2v_ui.state.visitor import me
from w2v_ui.widgets import charts, current, escaped, word_groups
from w2v_ui.widgets.word_groups import SOURCES

NAMES, COLOURS = ("skip-gram", "CBOW"), (charts.BLUE, charts.ORANGE)
MATTERS = 0.03  # a smaller difference does not show on a map
ABOUT_TWINS = (
    "This text has no known groups, so half the uses of some words were given to a twin. "
    "The bars are the share of those words that find their own twin nearest among them."
)


def show() -> None:
    run = current.run()
    corpus, settings = run.corpus, from_random(run)
    st.markdown(
        "**Skip-gram** makes one prediction for each pair in a window. "
        "**CBOW** averages the window's vectors and makes one prediction, of the middle word."
    )
    rates = {
        name: resolve(
            me().settings.replace(model=settings.model, architecture=name, start=settings.start),
            corpus,
        ).learning_rate
        for name in ARCHITECTURES
    }
    seeds = 5 if engine_of(settings).is_quick else 3
    entries = contenders(settings, rates, seeds)
    share = min(MOST_TOKENS / len(corpus.tokens), 1)
    if not agreed(f"Train both, {seeds} times each", corpus, entries, share):
        return
    # Clusters were found in one of the two models, so they would favour it.
    groupings = {name: g for name, g in word_groups.groupings(run).items() if name != CLUSTERS}
    key = (*entries, *((name, grouping.labels.tobytes()) for name, grouping in groupings.items()))
    result = computed(
        "architectures", corpus, key, lambda: contest(corpus, entries, groupings), "Training"
    )
    if result is None:
        return
    _draw(result)
    notes = [
        f"Bars are means and dots are the {seeds} seeds. Both trained for {settings.epochs} epochs "
        f"on the {settings.engine} engine, skip-gram at learning rate {rates['skipgram']:g} and "
        f"CBOW at {rates['cbow']:g}.",
    ]
    if any(half == ALL for _, half in result.quality):
        more = " Raise Skew in the settings to make some rare." if corpus.name == "topics" else ""
        notes.append(f"The words are about equally common, so none count as rare.{more}")
    if share < 1:
        notes.append(f"They read {MOST_TOKENS:,} words from all through the text.")
    notes.append(ABOUT_TWINS if (TWINS, "rare") in result.quality else GAP)
    st.caption(" ".join(notes))


def _draw(result: Contest) -> None:
    groupings = list(dict.fromkeys(name for name, _ in result.quality))
    timing, *columns = st.columns([2] + [3] * len(groupings), gap="large")
    with timing:
        skipgram, cbow = result.seconds.mean(axis=1)
        ratio = f"CBOW took **{cbow / skipgram:.2f} times** as long as skip-gram."
        if judge(result.seconds, 0).verdict == "noise":
            ratio = "The difference in time is within the noise of the clock."
        figure = _bars("Time, in seconds", {"a whole run": result.seconds}, ".2g")
        charts.show(figure, ratio.replace("*", ""), key="architecture_time", height=380)
        st.markdown(ratio)
    for column, name in zip(columns, groupings, strict=True):
        tables = {
            f"{half} words": table for (of, half), table in result.quality.items() if of == name
        }
        verdict = "  \n".join(_verdict(words, table) for words, table in tables.items())
        with column:
            measure = "twins found" if name == TWINS else f"gap by {SOURCES.get(name, name)}"
            title = escaped.chart(measure).capitalize()
            alt = verdict.replace("*", "")
            charts.show(_bars(title, tables, ".2f"), alt, key=f"architecture_{name}", height=380)
            st.markdown(verdict)


def _verdict(words: str, table: Floats) -> str:
    effect, leader = judge(table, MATTERS), NAMES[table.mean(axis=1).argmax()]
    lead = np.ptp([round(mean, 2) for mean in table.mean(axis=1).tolist()])  # as the bars show it
    return (
        f"For {words}, "
        + {
            "real": f"**{leader}** is ahead by {lead:.2f}.",
            "tiny": "the difference is too small to matter.",
            "noise": "the difference is within the luck of the seeds.",
        }[effect.verdict]
    )


def _bars(title: str, tables: dict[str, Floats], number: str) -> go.Figure:
    figure = go.Figure()
    for side, (name, colour) in enumerate(zip(NAMES, COLOURS, strict=True)):
        rows = [table[side] for table in tables.values()]
        places = [n + 0.4 * side - 0.2 for n in range(len(rows))]
        means = [row.mean() for row in rows]
        figure.add_bar(x=places, y=means, width=0.36, name=name, marker_color=colour)
        for place, row in zip(places, rows, strict=True):
            dots = {"color": charts.GREY, "size": 7, "line": {"width": 1, "color": "white"}}
            spread = [place + 0.04 * (n - (len(row) - 1) / 2) for n in range(len(row))]
            figure.add_scatter(x=spread, y=row, mode="markers", marker=dots, showlegend=False)
            label = {"text": f"{row.mean():{number}}", "showarrow": False, "yshift": 16}
            figure.add_annotation(x=place, y=max(row.max(), 0), **label)
    figure.update_xaxes(tickvals=list(range(len(tables))), ticktext=list(tables))
    figure.update_yaxes(showgrid=False, showticklabels=False, zerolinecolor=charts.GREY)
    return figure.update_layout(title=title, margin_t=5 * charts.font_size(), hovermode=False)
