"""What both engines draw at random: the words kept, the windows round them, the negatives.

>>> noise_distribution(np.array([81, 16, 1]), 0.75).round(2).tolist()  # 27 : 8 : 1
[0.75, 0.22, 0.03]

The loops are in draws.py, which is imported late because numba is slow to import.
"""

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved


def noise_distribution(counts: Ints, exponent: float) -> Floats:
    """The chance of each word being drawn as a negative. It is 0 for a word that never occurs."""
    weights = np.power(counts, float(exponent), where=counts > 0, out=np.zeros(len(counts)))
    return weights / weights.sum()


def keep_probability(counts: Ints, subsample: float) -> Floats:
    """The chance that subsampling keeps a token: √(t/f) + t/f, as in word2vec.c and gensim."""
    if subsample == 0:
        return np.ones(len(counts))
    ratio = subsample * counts.sum() / np.maximum(counts, 1)
    return np.minimum(np.sqrt(ratio) + ratio, 1)


def noise_table(counts: Ints, exponent: float) -> Ints:
    """The noise distribution, in the form that `draws.draw_noise` reads."""
    from w2v_core.training.fast import draws

    table = np.empty((len(counts), 3), np.uint32)
    shares = noise_distribution(counts, exponent) * len(counts)
    draws.fill_alias_table(table, shares, np.argsort(shares, kind="stable"))
    return table


def draw_negatives(counts: Ints, exponent: float, size: int | tuple[int, ...], seed: int) -> Ints:
    """Word ids drawn from the noise distribution, by the engines' own sampler."""
    from w2v_core.training.fast import draws

    negatives = np.empty(size, np.int32)
    draws.draw_noise(negatives.reshape(-1), negatives.size, noise_table(counts, exponent), seed)
    return negatives


def smallest_radius(settings: Resolved) -> int:
    """The fast engine draws each radius from 1 to `window`; the torch engine's is fixed."""
    return 1 if settings.engine == "fast" else settings.window


def training_windows(corpus: Corpus, settings: Resolved, seed: int) -> tuple[Ints, Ints]:
    """One epoch's middle words, and for each a row of the words round it, filled up with -1."""
    words, spans = _windows(corpus, settings, seed)
    steps = np.arange(1, settings.window + 1, dtype=np.int32)
    places = np.arange(len(words), dtype=np.int32)[:, None] + np.concatenate([-steps[::-1], steps])
    inside = (places >= spans[:, :1]) & (places < spans[:, 1:])
    around = np.where(inside, words.take(places, mode="clip"), -1)
    has_company = inside.any(axis=1)
    return words[has_company], around[has_company]


def training_pairs(corpus: Corpus, settings: Resolved, seed: int) -> tuple[Ints, Ints]:
    """One epoch's (centres, contexts), in reading order."""
    middles, around = training_windows(corpus, settings, seed)
    inside = around >= 0
    return np.repeat(middles, inside.sum(axis=1)), around[inside]


def _windows(corpus: Corpus, settings: Resolved, seed: int) -> tuple[Ints, Ints]:
    from w2v_core.training.fast import draws

    text = draws.Text.of(corpus, keep_probability(corpus.counts, settings.subsample))
    size = len(corpus.tokens)
    words, spans = np.empty(size + 1, np.int32), np.empty((size + draws.WINDOWS, 2), np.int32)
    radii = smallest_radius(settings), settings.window
    _, kept = draws.draw_windows(words, spans, text, 0, size, *radii, seed)
    return words[:kept], spans[:kept]
