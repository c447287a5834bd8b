"""The lessons' charts of the loss, the best scores, the noise and subsampling."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st

from w2v_core.lessons.experiment import Outcome
from w2v_core.steps import finish
from w2v_core.theory import convergence
from w2v_core.theory.optimum import find_optimum, loss_floor
from w2v_core.training.sampling import keep_probability, noise_distribution
from w2v_ui.widgets import charts, escaped
from w2v_ui.your_text.preparation.subsampling import keep_chances

HEIGHT = 330
DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
NAMED_WORDS = 64  # in a larger vocabulary, only the commonest are drawn
GUIDE = {"color": charts.GREY, "dash": "dash", "width": 1.5}


def _line(outcome: Outcome, n: int) -> dict[str, Any]:
    style = {"color": charts.colour(n), "dash": DASHES[n], "width": 3}
    return {"name": escaped.chart(outcome.lesson.runs[n].label), "mode": "lines", "line": style}


def loss(outcome: Outcome) -> None:
    figure, ends = go.Figure(), []
    reads = all(run.model.predicts for run in outcome.runs)
    for n, run in enumerate(outcome.runs):
        later = run.snapshots[1:]
        x = [step.words_seen if reads else step.progress for step in later]
        figure.add_scatter(x=x, y=[step.loss for step in later], **_line(outcome, n))
        ends.append(f"{outcome.lesson.runs[n].label} ends at {run.latest.loss:.2f}")
    floors = [loss_floor(run.corpus, run.settings) for run in outcome.runs]
    for floor in {round(floor, 2) for floor in floors if floor is not None}:
        label = {"text": f"floor {floor}", "textposition": "start", "yanchor": "top"}
        figure.add_hline(floor, line=GUIDE, label=label | {"font": {"size": charts.font_size()}})
    across, up = ("Words read", "Loss per pair") if reads else ("Share of the run", "Loss")
    figure.update_xaxes(title=f"{across} (logarithmic)", type="log", dtick=1)
    figure.update_yaxes(title=up, rangemode="tozero", hoverformat=".2f")
    figure.update_layout(showlegend=True)
    charts.show(figure, f"The loss over training. {'; '.join(ends)}.", key="loss", height=HEIGHT)


def scores(outcome: Outcome, n: int) -> None:
    run = outcome.runs[n]
    if not loss_floor(run.corpus, run.settings) or not run.model.draws_negatives:
        st.caption("Best scores are drawn for skip-gram with negatives, on a small corpus.")
        return
    optimum = finish(find_optimum(run.corpus, run.settings))
    cells = convergence.frequent_pairs(optimum)
    best, learned = optimum.scores[cells], convergence.learned_scores(run.latest, optimum, cells)
    ends, dots = [best.min(), best.max()], {"color": charts.colour(n), "size": 5, "opacity": 0.5}
    figure = go.Figure(layout={"showlegend": False})
    figure.add_scatter(x=ends, y=ends, mode="lines", line=GUIDE, hoverinfo="skip")
    pairs = [f"{run.corpus.words[a]}, {run.corpus.words[b]}" for a, b in zip(*cells, strict=True)]
    text = list(map(escaped.chart, pairs))
    figure.add_scatter(x=best, y=learned, mode="markers", marker=dots, text=text, hoverinfo="text")
    figure.update_xaxes(title="Best score of a pair, from the counts")
    figure.update_yaxes(title="Learned score")
    match = convergence.fit(best, learned).correlation
    alt = f"Learned against best scores for {len(best)} pairs. The correlation is {match:.2f}."
    charts.show(figure, alt, key=f"scores_{n}", height=HEIGHT)


def noise(outcome: Outcome) -> None:
    corpus = outcome.runs[0].corpus
    words = corpus.words[:NAMED_WORDS]
    shares = corpus.counts[:NAMED_WORDS] / len(corpus.tokens)
    grey = charts.see_through(charts.GREY, 0.45)
    figure = go.Figure(go.Bar(y=shares, name="In the text", marker_color=grey))
    tops = []
    for n, run in enumerate(outcome.runs):
        drawn = noise_distribution(corpus.counts, run.settings.exponent)[:NAMED_WORDS]
        figure.add_scatter(y=drawn, **_line(outcome, n))
        tops.append(f"{drawn[0]:.1%} at exponent {run.settings.exponent:g}")
    marked = {n for n, word in enumerate(words) if word in outcome.lesson.words}
    spaced = [n for n in range(0, len(words), 3) if all(abs(n - m) > 2 for m in marked)]
    ticks = {n: escaped.chart(words[n]) for n in spaced}
    ticks |= {n: f"<b>{escaped.chart(words[n])}</b>" for n in marked}
    figure.update_xaxes(
        title="Words, commonest first", tickvals=list(ticks), ticktext=list(ticks.values())
    )
    figure.update_yaxes(title="Share of the negatives", tickformat=".0%", hoverformat=".1%")
    alt = f"Each word's share of the negatives. The commonest has {', '.join(tops)}."
    charts.show(figure, alt, key="noise", height=HEIGHT + 40)


def keep(outcome: Outcome) -> None:
    """Each word's chance of surviving subsampling, as trained and by the paper's formula."""
    figure = go.Figure(layout={"showlegend": True})
    for n, run in enumerate(outcome.runs):
        threshold, counts = run.settings.subsample, run.corpus.counts
        if threshold:
            distinct, shares, in_paper = keep_chances(counts, threshold)
            line = _line(outcome, n)
            style = line.pop("line") | {"dash": "solid"}
            kept = keep_probability(counts, threshold)[distinct]
            figure.add_scatter(x=shares, y=kept, line=style, **line)
            line["name"] += ", by the paper's formula"
            figure.add_scatter(x=shares, y=in_paper, line=style | {"dash": "dot"}, **line)
    figure.update_xaxes(title="A word's share of the text", type="log", tickformat=".1~%")
    figure.update_yaxes(title="Chance of being kept", tickformat=".0%", range=[0, 1.05])
    alt = "The commoner a word and the lower the threshold, the less often the word is kept."
    charts.show(figure, alt, key="keep", height=HEIGHT)
