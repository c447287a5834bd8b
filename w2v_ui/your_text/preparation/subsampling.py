"""The Subsampling tab: the keep curve, and a sentence as one epoch might see it."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.prepare.preview import example
from w2v_core.corpus.prepare.text import TextCorpus
from w2v_core.settings import Resolved
from w2v_core.training.models import applies, model_of
from w2v_core.training.sampling import keep_probability
from w2v_ui.widgets import charts, controls, escaped
from w2v_ui.your_text.preparation.sentences import example_number, show_sentence

LABELLED = 5  # words named on the curve


def show_subsampling(corpus: TextCorpus, settings: Resolved) -> None:
    if not applies("subsample", settings):
        st.info(f"{model_of(settings).title} takes in every word, so none is skipped.")
        return
    keep = keep_probability(corpus.counts, settings.subsample)
    left = keep @ corpus.counts / len(corpus.tokens)
    curve, beside = st.columns([1, 1], gap="medium")
    with curve:
        charts.show(
            keep_curve(corpus, keep, settings.subsample),
            "The chance that a use of a word is kept, against the word's share of the text. "
            f"The commonest word is kept {keep[0]:.0%} of the time.",
            key="keep_curve",
            height=400,
        )
    with beside:
        st.markdown(
            "Very common words stand beside everything, so they teach little. Training skips "
            f"them at random, afresh each time that it reads the text. **{left:.0%} of the text "
            "is left** on each reading.",
            help="Training follows word2vec.c and gensim. The paper's rule keeps a little less, "
            "and is often quoted as 1 − √(t/f), which is the chance of *skipping* a word.",
        )
        controls.knob("subsample", value=settings.subsample)
        st.caption("In the chart, *t* is this setting and *f* is a word's share of the text.")
        controls.back_to_automatic("subsample")
        sentence = example(corpus.receipt, example_number())
        words = [word for word, fate in sentence.words if fate in ("kept", "glued")]
        draws = np.random.default_rng(example_number()).random(len(words))
        fates = [
            (word, "kept" if draw < keep[corpus.ids[word]] else "skipped")
            for word, draw in zip(words, draws, strict=True)
        ]
        show_sentence(corpus, sentence, fates, "Struck out: skipped in one draw.")


def keep_chances(counts: Ints, subsample: float) -> tuple[Ints, Floats, Floats]:
    """A word for each count, rarest first; its share of the text; its chance by the paper."""
    _, ids = np.unique(counts, return_index=True)
    shares = counts[ids] / counts.sum()
    paper = np.minimum(np.sqrt(subsample / shares), 1) if subsample else np.ones(len(ids))
    return ids, shares, paper


def keep_curve(corpus: TextCorpus, keep: Floats, subsample: float) -> go.Figure:
    ids, shares, paper = keep_chances(corpus.counts, subsample)
    figure = go.Figure()
    figure.add_scatter(
        x=shares,
        y=keep[ids],
        name="used here: √(t/f) + t/f",
        mode="lines+markers",
        marker={"size": 4},
        line={"color": charts.BLUE},
        text=[escaped.chart(corpus.words[i]) for i in ids],
        hovertemplate="%{text}: kept %{y:.0%}<extra></extra>",
    )
    figure.add_scatter(
        x=shares,
        y=paper,
        name="the paper: √(t/f)",
        mode="lines",
        line={"color": charts.ORANGE, "dash": "dash"},
        hoverinfo="skip",
    )
    # Named at even steps down the curve, so that no two names meet.
    _, places = np.unique((keep[ids[::-1]] * LABELLED).astype(int), return_index=True)
    named = ids[::-1][places]
    figure.add_scatter(
        x=corpus.counts[named] / len(corpus.tokens),
        y=keep[named],
        text=[escaped.chart(corpus.words[i][:16]) for i in named],
        mode="markers+text",
        textposition="top right",
        textfont={"size": charts.font_size()},
        marker={"color": charts.BLUE, "size": 9},
        cliponaxis=False,
        showlegend=False,
        hoverinfo="skip",
    )
    span = np.log10([shares[0] / 1.3, shares[-1] * 2.5])
    figure.update_xaxes(title="f, the word's share of the text", type="log", range=span)
    figure.update_xaxes(dtick=1, tickformat="~%")
    figure.update_yaxes(title="chance of being kept", range=[0, 1.08], tickformat=".0%")
    return figure
