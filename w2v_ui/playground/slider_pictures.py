"""The small picture under each of the three sliders, drawn from the run's own corpus."""

from html import escape

import numpy as np
import streamlit as st

from w2v_core.arrays import Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.training.run import Run
from w2v_core.training.sampling import draw_negatives, noise_distribution

SENTENCES_TRIED = 200
SENTENCE_WORDS = 13  # as many as fit
MOST_BARS = 64


def example(corpus: Corpus) -> tuple[Ints, int]:
    """A sentence that is long enough to show a window, and the place of a telling word in it."""
    lengths = np.diff(corpus.offsets)
    tried = np.linspace(len(lengths) // 10, len(lengths) - 1, SENTENCES_TRIED).astype(int)
    fitting = tried[np.argsort(np.abs(lengths[tried] - SENTENCE_WORDS), kind="stable")[:8]]
    # One that has lost words to the minimum count would read badly.
    whole = min(fitting, key=lambda i: abs(len(corpus.sentence_text(i).split()) - lengths[i]))
    sentence = corpus.sentence(whole)[:SENTENCE_WORDS]
    # The rarest of the middle few, since the commonest words mean least.
    first = max(len(sentence) // 2 - 1, 0)
    return sentence, first + int(np.argmax(sentence[first : first + 3]))


def negatives(run: Run) -> None:
    corpus, settings = run.corpus, run.settings
    if not run.model.draws_negatives:
        return _show("", f"The {settings.objective} objective draws no negatives.")
    if settings.k == 0:
        return _show("", "No negatives: words are pulled together, and nothing pushes them apart.")
    sentence, middle = example(corpus)
    drawn = draw_negatives(corpus.counts, settings.exponent, settings.k, settings.seed)
    chips = " ".join(
        f'<span class="negative">{escape(corpus.words[word])}</span>' for word in drawn
    )
    centre = escape(corpus.words[sentence[middle]])
    _show(
        f'<div class="words{" many" * (settings.k > 12)}">{chips}</div>',
        f"One draw of random words to push away from <b>{centre}</b>",
    )


def window(run: Run) -> None:
    corpus, reach = run.corpus, run.settings.window
    sentence, middle = example(corpus)
    radii = np.arange(run.engine.smallest_radius(run.settings), reach + 1)
    chips = []
    for place, word in enumerate(sentence):
        chance = np.mean(radii >= abs(place - middle))
        kind = "centre" if place == middle else "context" if chance else "outside"
        text = escape(corpus.words[word])
        chips.append(f'<span class="{kind}" style="--chance:{chance:.2f}">{text}</span>')
    centre = escape(corpus.words[sentence[middle]])
    _show(
        f'<div class="words">{" ".join(chips)}</div>',
        f"Shaded words pull on <b>{centre}</b>"
        + (", far ones less often" if len(radii) > 1 else ""),
    )


def noise(run: Run) -> None:
    if not run.model.draws_negatives or run.settings.k == 0:
        return _show("", "With no negatives to draw, the exponent does nothing.")
    counts = run.corpus.counts
    in_text, drawn = counts / counts.sum(), noise_distribution(counts, run.settings.exponent)
    shares, scale = np.array([in_text, drawn]), ""
    if len(counts) > MOST_BARS:  # a real text's counts span several powers of ten
        ranks = np.geomspace(1, np.count_nonzero(counts), MOST_BARS // 2).round().astype(int)
        shares, scale = shares[:, np.unique(ranks) - 1], ", log scales"
        shares = np.log(shares / (shares.min() / 2))
    heights = 100 * shares / max(shares.max(), 1.2 * shares[0].max())
    bars = "".join(f'<i style="--text:{a:.0f}%;--drawn:{b:.0f}%"></i>' for a, b in heights.T)
    _show(
        '<div class="bars" role="img" aria-label="Each word\'s share of the text and of the '
        f'negatives, commonest first">{bars}</div>'
        f'<div class="order">common → rare words{scale}</div>',
        f"<b>{escape(run.corpus.words[0])}</b> is {_percent(in_text[0])} of the "
        f'<span class="text">text</span> and {_percent(drawn[0])} of the '
        '<span class="drawn">negatives</span>',
    )


def _percent(share: float) -> str:
    return "under 0.1%" if share < 0.001 else f"{share:.1%}"


def _show(picture: str, caption: str) -> None:
    st.html(f'<div class="w2v-picture">{picture}<p>{caption}</p></div>')
