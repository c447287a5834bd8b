"""Why negative sampling: what three objectives learn, and what each costs."""

import plotly.graph_objects as go
import streamlit as st

from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved
from w2v_core.theory.objective_cost import BATCH, MOST_DIM, Cost, measure_costs, rows_touched
from w2v_core.theory.variants import objectives, some_k
from w2v_core.training.cost import in_words
from w2v_core.training.models import engine_of
from w2v_core.training.run import Run
from w2v_ui.inside.parts import Maps
from w2v_ui.inside.work import agreed, computed, from_random, on_grammar, seconds_for, trained
from w2v_ui.state.visitor import me
from w2v_ui.widgets import charts, current, word_groups

NAMES = {
    "softmax": ("Full softmax", "Scores every word", charts.RED),
    "hierarchical": ("Hierarchical softmax", "Walks down a tree", charts.ORANGE),
    "negative": ("Negative sampling", "Scores k + 1 words", charts.BLUE),
}
MAP_WORDS = 64


def show() -> None:
    run = current.run()
    _maps(run, *_affordable(run))
    _costs(some_k(run.settings), min(run.settings.dim, MOST_DIM))


def _affordable(run: Run) -> tuple[Corpus, Resolved]:
    """The visitor's corpus, unless the three would take long on it and they have not agreed."""
    settings = from_random(run)
    runs = objectives(settings)
    times = {name: seconds_for(run.corpus, [each]) for name, each in runs.items()}
    slowest = max(times, key=times.__getitem__)
    if times[slowest] > engine_of(runs[slowest]).limit_seconds:
        st.info(
            f"{NAMES[slowest][0]} would take about {in_words(times[slowest])} on this text, "
            "so it is not started. The maps are of `grammar` instead.",
            icon=":material/hourglass_disabled:",
        )
    elif agreed("Train all three on this text", run.corpus, runs.values()):
        return run.corpus, settings
    else:
        st.caption("Until then, the maps are of the built-in `grammar`.")
    return on_grammar(run)


def _maps(run: Run, corpus: Corpus, settings: Resolved) -> None:
    ids = corpus.map_words[:MAP_WORDS]
    maps = Maps(
        corpus, ids, word_groups.groupings(run) if corpus is run.corpus else corpus.groupings
    )
    variants = objectives(settings).items()
    for column, (objective, variant) in zip(st.columns(3), variants, strict=True):
        name, how, _ = NAMES[objective]
        with column:
            result = trained(f"objectives_{objective}", corpus, variant, name)
            if result is None:
                return
            rows = result.run.latest.rows(ids)
            maps.heading(f"{name} (blew up)" if result.blew_up else name, rows)
            maps.draw(name, rows, f"map_{objective}", height=230 if me().view.large else 260)
            touched = rows_touched(objective, corpus.counts, variant.k)
            engine = result.run.engine.name
            st.caption(f"{how}. With the centre: **{touched:,.0f} rows**. On the {engine} engine.")


def _costs(k: int, dim: int) -> None:
    costs = computed("objectives_costs", None, (k, dim), lambda: measure_costs(k, dim), "Timing")
    if costs is None:
        return
    height = 265 if me().view.large else 235
    left, right = st.columns(2, gap="large")
    with left:
        alt = "Rows touched by one pair against the size of the vocabulary, for each objective."
        figure = _lines(costs, "rows", 1, "rows a pair").update_yaxes(tick0=1, dtick=2)
        charts.show(figure, alt, key="rows", height=height)
    with right:
        alt = "Measured time of one step against the size of the vocabulary, for each objective."
        figure = _lines(costs, "seconds", 1000, "milliseconds a step")
        charts.show(figure, alt, key="time_a_step", height=height)
    softmax, tree, negative = costs[-3:]
    st.markdown(
        f"At {softmax.vocabulary:,} words, a step of full softmax takes "
        f"**{softmax.seconds / negative.seconds:,.0f} times** as long as one of negative sampling, "
        f"and hierarchical softmax {tree.seconds / negative.seconds:.1f} times. "
        f"At {costs[0].vocabulary} words it is {costs[0].seconds / costs[2].seconds:.1f} "
        f"and {costs[1].seconds / costs[2].seconds:.1f} times."
    )
    st.caption(
        f"Processor time on this machine, with all three timed in torch: batches of {BATCH} pairs, "
        f"dimension {dim}, k = {k}, counts that follow Zipf's law, and updates of only the rows "
        "that were read. A Huffman tree has the words as its leaves and gives common words short "
        "paths; each fork on the way is one yes-or-no score."
    )


def _lines(costs: list[Cost], field: str, scale: float, title: str) -> go.Figure:
    figure = go.Figure()
    for objective, (name, _, colour) in NAMES.items():
        own = [cost for cost in costs if cost.objective == objective]
        figure.add_scatter(
            x=[cost.vocabulary for cost in own],
            y=[scale * getattr(cost, field) for cost in own],
            name=name.split()[0] if me().view.large else name,  # or the legend takes two rows
            line={
                "color": colour,
                "width": 3,
                "dash": "dot" if objective == "hierarchical" else None,
            },
        )
    figure.update_xaxes(type="log", title="words in the vocabulary", dtick=1, tickformat=",")
    return figure.update_yaxes(type="log", title=title, dtick=1, tickformat=",~g")
