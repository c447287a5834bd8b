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
    words, counts = corpus.words[:CANDIDATES], corpus.counts[:CANDIDATES]
    shares = counts / counts.sum()
    commonness = shares / (shares + COMMON)  # from 0 to 1
    letters = np.array([len(word) for word in words])
    length = letters / (letters @ shares)  # 1 is the length of an average token

    # Pronouns come in bursts of dialogue, so a common word must be burstier to count.
    bursts = burstiness(corpus.tokens, size)[:CANDIDATES]
    luck = np.sqrt(BLOCK / len(corpus.tokens))  # what an even word scores by chance, on a good day
    interest = (bursts - luck - commonness / 2).clip(0) * (1 - commonness)
    # Middling words fill the remaining places. A table of short rows in no order has no bursts to
    # tell its subject from its grammar, so there the common words stay in as well.
    interest += 0.05 * (1 - commonness) ** (4 if bursts[:MAP_WORDS].mean() > 0.02 else 1)
    for grouping in corpus.groupings.values():
        interest += 0.5 * (grouping.labels[:CANDIDATES] >= 0)

    # In a script without capitals, a long word that is used often is the best guess at a name.
    caseless = np.array([word[0].isalpha() and word.upper() == word.lower() for word in words])
    is_name = caseless & (length > 1.3)
    if capitalised is not None:
        is_name |= capitalised[:CANDIDATES] > NAME_CAPITALS
    interest += is_name * 0.1 * np.log1p(10 * shares / COMMON)

    # Every language keeps its grammar words short, so short and common together is a bad sign.
    score = interest * np.sqrt(counts) * np.minimum(length, 1) ** (1.5 + 6 * commonness)
    return np.argsort(-score, kind="stable")[: np.clip(size // 5, FEWEST_MAP_WORDS, MAP_WORDS)]


def burstiness(tokens: Ints, size: int) -> Floats:
    """For each word, the log of the blocks that would hold it by chance over those that do."""
    blocks = tokens[: len(tokens) // BLOCK * BLOCK].reshape(-1, BLOCK)
    if not len(blocks):
        return np.zeros(size)
    blocks = np.sort(blocks[:: len(blocks) // MOST_BLOCKS + 1])
    uses = np.bincount(blocks.ravel(), minlength=size)
    observed = np.bincount(blocks[np.diff(blocks, prepend=-1) != 0], minlength=size)
    expected = len(blocks) * -np.expm1(-uses / len(blocks))
    # Adding 4 keeps a word with three uses on one page from looking special.
    return np.log((expected + 4) / (observed + 4))
