"""The small picture under each of the three sliders, from the run's own corpus.

A picture has `chips` or `bars`, and a `caption` made of plain text and chips.
"""

from typing import Any

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.training.run import Run
from w2v_core.training.sampling import draw_negatives, noise_distribution
from w2v_ui.state.remembering import remembered

Picture = dict[str, Any]

SENTENCES_TRIED = 200
SENTENCE_WORDS = 13  # as many as fit
MOST_BARS = 64


def chip(text: str, kind: str, chance: float = 1) -> dict[str, Any]:
    return {"text": text, "kind": kind, "chance": round(chance, 2)}


def example(corpus: Corpus) -> tuple[Ints, int]:
    """A sentence that is long enough to show a window, and the place of a telling word in it."""
    return remembered(corpus, "example", None, lambda: _example(corpus))


def _example(corpus: Corpus) -> tuple[Ints, int]:
    lengths = np.diff(corpus.offsets)
    tried = np.linspace(len(lengths) // 10, len(lengths) - 1, SENTENCES_TRIED).astype(int)
    fitting = tried[np.argsort(np.abs(lengths[tried] - SENTENCE_WORDS), kind="stable")[:8]]
    # One that has lost words to the minimum count would read badly.
    whole = min(fitting, key=lambda i: abs(len(corpus.sentence_text(i).split()) - lengths[i]))
    sentence = corpus.sentence(whole)[:SENTENCE_WORDS]
    # The rarest of the middle few, since the commonest words mean least.
    first = max(len(sentence) // 2 - 1, 0)
    return sentence, first + int(np.argmax(sentence[first : first + 3]))


def drawn_negatives(run: Run) -> Ints:
    settings = run.settings
    return draw_negatives(run.corpus.counts, settings.exponent, settings.k, settings.seed)


def negatives(run: Run) -> Picture:
    if run.settings.k == 0:
        return {
            "caption": ["No negatives: words are pulled together, and nothing pushes them apart."]
        }
    return {
        "chips": [chip(run.corpus.words[word], "negative") for word in drawn_negatives(run)],
        "caption": ["One draw of random words to push away from ", _centre(run)],
    }


def window(run: Run) -> Picture:
    sentence, middle = example(run.corpus)
    weights = run.engine.reach(run.settings)
    chips = []
    for place, word in enumerate(sentence):
        distance = abs(place - middle)
        chance = float(weights[max(distance - 1, 0)]) if distance <= len(weights) else 0
        kind = "centre" if place == middle else "context" if chance else "outside"
        chips.append(chip(run.corpus.words[word], kind, chance))
    lead = "Shaded words are the company of "
    return {
        "chips": chips,
        "caption": [lead, _centre(run), "; far ones count less" * bool(weights[-1] < 1)],
    }


def noise(run: Run) -> Picture:
    if run.settings.k == 0:
        return {"caption": ["With no negatives to draw, the exponent does nothing."]}
    counts = run.corpus.counts
    in_text, drawn = counts / counts.sum(), noise_distribution(counts, run.settings.exponent)
    shares, scale = np.array([in_text, drawn]), ""
    if len(counts) > MOST_BARS:  # a real text's counts span several powers of ten
        ranks = np.geomspace(1, np.count_nonzero(counts), MOST_BARS // 2).round().astype(int)
        shares, scale = shares[:, np.unique(ranks) - 1], ", log scales"
        shares = np.log(shares / (shares.min() / 2))
    heights = 100 * shares / max(shares.max(), 1.2 * shares[0].max())
    return {
        "bars": heights.T.round().astype(int).tolist(),
        "order": f"common → rare words{scale}",
        "caption": [
            chip(run.corpus.words[0], "word"),
            f" is {_percent(in_text[0])} of the ",
            chip("text", "text"),
            f" and {_percent(drawn[0])} of the ",
            chip("negatives", "drawn"),
        ],
    }


def _centre(run: Run) -> dict[str, Any]:
    sentence, middle = example(run.corpus)
    return chip(run.corpus.words[sentence[middle]], "word")


def _percent(share: float) -> str:
    return "under 0.1%" if share < 0.001 else f"{share:.1%}"
