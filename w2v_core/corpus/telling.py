"""Which words say most about a text, found with no stop list and in any language.

A telling word comes in bursts: "turtle" fills a few pages of Alice and is absent from the rest,
while "the" and "rather" fall evenly (Church and Gale's residual IDF, 1995). Protagonists are on
every page too, so words that keep their capital in mid-sentence get a lift of their own.
"""

from typing import TYPE_CHECKING

import numpy as np

from w2v_core.arrays import Floats, Ints

if TYPE_CHECKING:
    from w2v_core.corpus.corpus import Corpus

MAP_WORDS = 1000
FEWEST_MAP_WORDS = 100
BLOCK = 500  # tokens, about a page
MOST_BLOCKS = 8000
CANDIDATES = 20_000  # rarer words than these have no chance, so they are not scored
COMMON = 0.002  # words above this share of a text are mostly grammar
NAME_CAPITALS = 0.8


def telling_words(corpus: "Corpus", capitalised: Floats | None = None) -> Ints:
    """The ids of the words worth drawing, most telling first.

    `capitalised` is each word's share of mid-sentence uses with a capital.
    """
    size = len(corpus.words)
    if corpus.synthetic:
        return np.arange(min(size, MAP_WORDS))
    counts = corpus.counts[:CANDIDATES]
    shares = counts / counts.sum()

    # The small constant still ranks the words when none is bursty, as in a table of short rows.
    interest = burstiness(corpus.tokens, size)[:CANDIDATES].clip(0) + 0.05
    for grouping in corpus.groupings.values():
        interest += 0.5 * (grouping.labels[:CANDIDATES] >= 0)
    commonness = shares / (shares + COMMON)
    interest *= 1 - commonness
    if capitalised is not None:
        interest += (capitalised[:CANDIDATES] > NAME_CAPITALS) * 0.1 * np.log1p(shares / 2e-4)

    # Every language keeps its grammar words short, so short and common together is a bad sign.
    letters = np.array([len(word) for word in corpus.words[:CANDIDATES]])
    fullness = np.minimum(1, letters / (letters @ shares)) ** (1.5 + 6 * commonness)

    score = interest * fullness * np.sqrt(counts)
    return np.argsort(-score, kind="stable")[: np.clip(size // 4, FEWEST_MAP_WORDS, MAP_WORDS)]


def burstiness(tokens: Ints, size: int) -> Floats:
    """For each word, the log of the blocks that would hold it by chance over those that do."""
    blocks = tokens[: len(tokens) // BLOCK * BLOCK].reshape(-1, BLOCK)
    if not len(blocks):
        return np.zeros(size)
    blocks = np.sort(blocks[:: len(blocks) // MOST_BLOCKS + 1])
    uses = np.bincount(blocks.ravel(), minlength=size)
    observed = np.bincount(blocks[np.diff(blocks, prepend=-1) != 0], minlength=size)
    expected = len(blocks) * -np.expm1(-uses / len(blocks))
    # Adding 2 keeps a word with three uses on one page from looking special.
    return np.log((expected + 2) / (observed + 2))
