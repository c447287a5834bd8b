"""Break it: the `grammar` corpus trained properly, and with one part taken away."""

import plotly.graph_objects as go
import streamlit as st

from w2v_core.cosines import group_cosines
from w2v_core.measures.checks import CLEAR_FALL
from w2v_core.numerals import printed
from w2v_core.theory.variants import Attempt, breakages
from w2v_core.training.run import Run
from w2v_ui.inside.parts import Maps
from w2v_ui.inside.work import agreed, from_random, on_grammar, trained_broken
from w2v_ui.widgets import charts, current, escaped

# What each change is. What it does to the model is read from its run.
CHANGES = {
    "Intact": "True pairs are pulled together, and negatives are pushed apart.",
    "No negatives": "With k = 0, pairs are pulled together and nothing pushes back.",
    "Minus sign forgotten": "With σ(u·v) for σ(−u·v), the negatives are pulled in too.",
    "One shared table": "A word's v is also its u, so it can never score below 0 with itself.",
    "Huge learning rate": "At a rate of {rate:g}, a step can overshoot.",
}
COLLAPSED = 0.9  # a mean cosine above which all the words point one way


def show() -> None:
    run = current.run()
    is_grammar = run.corpus.synthetic and run.corpus.name == "grammar"
    corpus, settings = (run.corpus, from_random(run)) if is_grammar else on_grammar(run)
    variants = breakages(settings)
    st.markdown(_what_is_trained(run, is_grammar))
    if not agreed("Train all five", corpus, variants.values()):
        return
    maps = Maps(corpus, corpus.map_words, corpus.groupings)
    results: dict[str, Attempt] = {}
    columns = st.columns(len(variants))
    for column, name in zip(columns, variants, strict=True):
        column.markdown(f"**{name}**")
    for column, (name, variant) in zip(columns, variants.items(), strict=True):
        with column:
            slot = f"breakage_{len(results)}"
            result = trained_broken(name, corpus, variant)
            if result is None:
                return
            results[name] = result
            rows = result.run.latest.rows(corpus.map_words)
            maps.draw(name, rows, f"map_{slot}", height=230, small=True)
            charts.show(
                _loss(result), f"The loss over training: {name}.", key=f"loss_{slot}", height=120
            )
            st.markdown(f"{_about_cosines(result)}  \n{_about_loss(result)}")
            st.caption(CHANGES[name].format(rate=result.run.settings.learning_rate))
    st.caption(
        "All five have the same start. Each dot is a word, coloured by its topic. "
        "A cosine of 1 means that two vectors point the same way."
    )


def _what_is_trained(run: Run, is_grammar: bool) -> str:
    if not is_grammar:
        return (
            "These five train the built-in `grammar`, "
            f"**not {escaped.markdown(run.corpus.name)}**: "
            "it is quick, and its known topics show the damage."
        )
    return "What is each part of the method for? Take it away, and train again."


def _about_cosines(result: Attempt) -> str:
    cosines = group_cosines(result.run.latest.centre, result.run.corpus.groupings["topic"].labels)
    if result.blew_up or cosines is None:
        return "**Training blew up.** The map is its last sound state."
    same, different = map(printed, cosines)
    text = f"Cosine **{same}** within a topic, **{different}** between."
    return f"{text} The words have collapsed." if min(cosines) > COLLAPSED else text


def _about_loss(result: Attempt) -> str:
    first, last = result.run.untrained_loss, result.run.latest.loss
    if result.blew_up:
        return f"The loss ran away from **{first:.2f}**."
    remark = ""
    if last < 0.01 * first:
        remark = ", which looks perfect"
    elif abs(last - first) < CLEAR_FALL * first:
        remark = ": it has hardly moved"
    return f"Loss **{first:.2f} → {last:.2f}**{remark}."


def _loss(result: Attempt) -> go.Figure:
    snapshots = result.run.snapshots
    x, y = [100 * s.progress for s in snapshots], [s.loss for s in snapshots]
    figure = go.Figure(go.Scatter(x=x, y=y, mode="lines", line={"width": 3, "color": charts.BLUE}))
    figure.add_hline(result.run.untrained_loss, line={"color": charts.GREY, "dash": "dot"})
    end = x[-1] or 100
    label = f"first {end:.1g}% →" if end < 10 else "training →"  # a blow-up comes early
    figure.update_xaxes(range=[-0.02 * end, end], tickvals=[end / 2], ticktext=[label])
    return figure.update_yaxes(title="loss", range=[-0.05 * max(y), 1.15 * max(y)], nticks=3)
