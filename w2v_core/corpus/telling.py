"""Which words say most about a text, found with no stop list and in any language."""

from typing import TYPE_CHECKING

import numpy as np

from w2v_core.arrays import Floats, Ints

if TYPE_CHECKING:
    from w2v_core.corpus.corpus import Corpus

MAP_WORDS = 1000
BLOCK = 500


def telling_words(corpus: "Corpus", capitalised: Floats | None = None) -> Ints:
    """The ids of up to MAP_WORDS words, most telling first."""
    size = len(corpus.words)
    if corpus.synthetic or len(corpus.tokens) < 2 * BLOCK:
        return np.arange(min(size, MAP_WORDS))
    blocks = np.sort(corpus.tokens[: len(corpus.tokens) // BLOCK * BLOCK].reshape(-1, BLOCK))
    counts = np.bincount(blocks.ravel(), minlength=size)
    observed = np.bincount(blocks[np.diff(blocks, prepend=-1) != 0], minlength=size)
    expected = len(blocks) * (1 - np.exp(-counts / len(blocks)))
    score = np.log((expected + 1) / (observed + 1)) * np.log1p(counts)
    if capitalised is not None:
        score += (capitalised > 0.8) * np.log1p(counts) / 2
    return np.argsort(-score, kind="stable")[:MAP_WORDS]
