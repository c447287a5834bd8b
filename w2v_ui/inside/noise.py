"""Where negatives come from: the counts, the counts raised to the exponent, and real draws."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from w2v_core.arrays import Floats, Ints
from w2v_core.training.sampling import draw_negatives, noise_distribution
from w2v_ui.widgets import charts, choices, controls, current, escaped

DRAWS = (100, 1000, 10_000, 100_000, 1_000_000)
SHOWN = 18
WHOLES = ("text", "noise distribution", "negatives drawn")


def show() -> None:
    run = current.run()
    corpus, exponent = run.corpus, run.settings.exponent
    left, right = st.columns(2, gap="medium")
    with left:
        controls.knob("exponent", "inside_")
        if not run.model.draws_negatives:
            st.info(f"Your model draws no negatives. These are drawn at exponent {exponent:g}.")
    draws = choices.pick(
        right.select_slider, "draws", "Negatives to draw", DRAWS, 1000, "{:,}".format
    )
    drawn = draw_negatives(corpus.counts, exponent, draws, run.settings.seed)
    in_text, chances = (
        corpus.counts / corpus.counts.sum(),
        noise_distribution(corpus.counts, exponent),
    )
    drawn_counts = np.bincount(drawn, minlength=len(corpus.words))

    ids = _spread_over_ranks(int(np.count_nonzero(corpus.counts)))
    names = [corpus.words[i] for i in ids]
    panels = [
        ("Counts in the text", in_text, [f"{n:,}" for n in corpus.counts[ids]], charts.GREY),
        (
            f"Count<sup>{exponent:g}</sup>, as a chance",
            chances,
            list(map(_percent, chances[ids])),
            charts.BLUE,
        ),
        (
            f"{draws:,} real draws",
            drawn_counts / draws,
            [f"{n:,}" for n in drawn_counts[ids]],
            charts.RED,
        ),
    ]
    longest = max(shares[ids].max() for _, shares, _, _ in panels)
    for n, (column, (title, shares, texts, colour)) in enumerate(
        zip(st.columns(3), panels, strict=True)
    ):
        with column:
            figure = _bars(title, names, shares[ids], texts, colour, longest)
            alt = f"Each word's share of the {WHOLES[n]}, from the commonest to the rarest."
            charts.show(
                figure, alt, key=f"noise_{n}", height=(charts.font_size() + 10) * (SHOWN + 1)
            )

    common, rare = (
        f"**{escaped.markdown(corpus.words[i])}**, is {_percent(in_text[i])} of the text "
        f"and {_percent(chances[i])} of the noise"
        for i in (ids[0], ids[-1])
    )
    if in_text[ids[0]] == in_text[ids[-1]]:
        st.markdown("All the words are equally common here, so the exponent changes nothing.")
    else:
        st.markdown(f"The commonest word, {common}. The rarest, {rare}.")
    st.caption(
        f"{len(ids)} of the {len(corpus.words):,} words; every bar is a share of the whole, on one "
        "scale. These are real draws, by the rule that training uses. They come from the whole "
        "vocabulary, so a negative can be a true neighbour."
    )


def _spread_over_ranks(size: int) -> Ints:
    """The commonest few words, then ever wider steps down to the rarest."""
    if size <= SHOWN + 2:
        return np.arange(size)
    extra = np.geomspace(1, size - SHOWN + 1, SHOWN) - 1
    return np.arange(SHOWN) + np.rint(extra).astype(int)


def _percent(share: float) -> str:
    return np.format_float_positional(100 * share, 2, fractional=False, trim="-") + "%"


def _bars(
    title: str, names: list[str], shares: Floats, texts: list[str], colour: str, longest: float
) -> go.Figure:
    # Rows are numbered, because Plotly would read words such as "1999" as numbers or dates.
    rows = list(range(len(names)))
    bars = go.Bar(x=shares, y=rows, text=texts, orientation="h", marker_color=colour)
    figure = go.Figure(bars.update(textposition="outside", hoverinfo="skip", constraintext="none"))
    figure.update_xaxes(range=[0, 1.25 * longest], visible=False)
    labels = [escaped.chart(name[:20]) for name in names]
    figure.update_yaxes(tickvals=rows, ticktext=labels, autorange="reversed")
    return figure.update_layout(title=title)
