"""The loss before training. From a random start it is known; from a head start it is measured."""

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved
from w2v_core.training.sampling import draw_negatives, training_windows

SAMPLED_TOKENS, PAIRS = 20_000, 1000


def sampled_losses(
    corpus: Corpus, settings: Resolved, radius: int, centre: Floats, context: Floats
) -> tuple[float, float] | None:
    """Negative sampling's two losses on a sample of the text. None if that has no pair."""
    every = len(corpus.tokens) // SAMPLED_TOKENS + 1
    sample = corpus.subset(np.arange(corpus.sentence_count) % every == 0)
    middles, around = training_windows(sample, settings, radius, settings.seed)
    if not len(middles):
        return None
    inside, random = around >= 0, np.random.default_rng(settings.seed)
    if settings.architecture == "cbow":
        windows = random.integers(len(middles), size=PAIRS)
        v = centre[around[windows]].mean(axis=1, where=inside[windows, :, None])
    else:
        windows, places = random.choice(np.argwhere(inside), PAIRS).T
        v = centre[around[windows, places]]
    negatives = draw_negatives(corpus.counts, settings.exponent, (PAIRS, settings.k), settings.seed)
    true, noise = np.vecdot(context[middles[windows]], v), np.vecdot(context[negatives], v[:, None])
    positive = float(np.logaddexp(0, -true).mean())
    if settings.mistake == "no_minus":
        return positive + float(np.logaddexp(0, -noise).sum(axis=1).mean()), 0.0
    return positive, float(np.logaddexp(0, noise).sum(axis=1).mean())
