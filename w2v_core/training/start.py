"""Where a run starts: whether it can train at all, and the untrained model."""

import math

import numpy as np

from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import InputError
from w2v_core.settings import Resolved
from w2v_core.training.huffman import huffman_paths
from w2v_core.training.sampling import keep_probability
from w2v_core.training.snapshot import Snapshot


def refuse_if_untrainable(corpus: Corpus, settings: Resolved) -> None:
    if np.count_nonzero(corpus.counts) < 2:
        raise InputError(
            "The text has fewer than two different words. Add text, or lower the minimum count."
        )
    if np.diff(corpus.offsets).max() < 2:
        raise InputError(
            "No sentence has two words, so no word has a context. Use running text, not a list."
        )
    if settings.engine == "fast" and (settings.objective, settings.mistake) != ("negative", "none"):
        raise InputError(
            "The fast engine only does negative sampling, without deliberate mistakes. "
            "Set the engine to torch or to automatic."
        )


def untrained(corpus: Corpus, settings: Resolved) -> Snapshot:
    """Both tables small and random: were one all zero, the other would get no first gradient."""
    shape = (2, len(corpus.words), settings.dim)
    tables = np.random.default_rng(settings.seed).random(shape, np.float32)
    tables -= 0.5
    tables /= settings.dim
    context = tables[0 if settings.mistake == "one_table" else 1]
    return Snapshot(0.0, 0, *untrained_losses(corpus, settings), tables[0], context)


def untrained_losses(corpus: Corpus, settings: Resolved) -> tuple[float, float]:
    """The positive and negative loss when every score is 0, so that every guess is a toss-up."""
    if settings.objective == "softmax":
        return math.log(len(corpus.words)), 0.0
    if settings.objective == "hierarchical":
        choices = np.count_nonzero(huffman_paths(corpus.counts)[1], axis=1)
        kept = corpus.counts * keep_probability(corpus.counts, settings.subsample)
        return float(np.average(choices, weights=kept)) * math.log(2), 0.0
    return math.log(2), settings.k * math.log(2)
