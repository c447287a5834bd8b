"""Which words say most about a text, found with no stop list and in any language.

A telling word comes in bursts: "turtle" fills a few pages of Alice and is absent from the rest,
while "the" and "rather" fall evenly (Church and Gale's residual IDF, 1995). Protagonists are on
every page too, so words that keep their capital in mid-sentence get a lift of their own.

Authors differ in their grammar too, so a word is not telling just because one book uses it more.
"""

from collections.abc import Mapping
from typing import Protocol

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.grouping import Grouping

MAP_WORDS = 1000
FEWEST_MAP_WORDS = 100
BLOCK = 500  # tokens, about a page
MOST_BLOCKS = 8000
CANDIDATES = 20_000  # rarer words than these have no chance, so they are not scored
COMMON = 0.002  # words above this share of a text are mostly grammar
NAME_CAPITALS = 0.8
BOOK_BLOCKS, BOOK_SHARE = 10, 0.04  # a file this long has bursts of its own to measure
STYLE, SUBJECT = 8, 24  # times more often under one label than elsewhere
HEADING = 3  # tokens, at most


class Text(Protocol):
    """What is read of a `Corpus`, which itself asks this file for its map's words."""

    @property
    def words(self) -> tuple[str, ...]: ...
    @property
    def counts(self) -> Ints: ...
    @property
    def tokens(self) -> Ints: ...
    @property
    def offsets(self) -> Ints: ...
    @property
    def groupings(self) -> Mapping[str, Grouping]: ...
    @property
    def synthetic(self) -> bool: ...


def telling_words(
    corpus: Text, capitalised: Floats | None = None, sentence_labels: Ints | None = None
) -> Ints:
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
    files = sentence_labels if "file" in corpus.groupings else None
    bursts = burstiness(corpus.tokens, size, books(corpus.offsets, files))[:CANDIDATES]
    luck = np.sqrt(BLOCK / len(corpus.tokens))  # what an even word scores by chance, on a good day
    interest = (bursts - luck - commonness / 2).clip(0) * (1 - commonness)
    # Middling words fill the remaining places. A table of short rows in no order has no bursts to
    # tell its subject from its grammar, so there the common words stay in as well.
    interest += 0.05 * (1 - commonness) ** (4 if bursts[:MAP_WORDS].mean() > 0.02 else 1)
    for grouping in corpus.groupings.values():
        owned = np.flatnonzero(grouping.labels[:CANDIDATES] >= 0)
        interest[owned] += 0.5 * exclusiveness(corpus, owned, sentence_labels)

    # In a script without capitals, a long word that is used often is the best guess at a name.
    caseless = np.array([word[0].isalpha() and word.upper() == word.lower() for word in words])
    is_name = caseless & (length > 1.3)
    if capitalised is not None:
        is_name |= capitalised[:CANDIDATES] > NAME_CAPITALS
    interest += is_name * 0.1 * np.log1p(10 * shares / COMMON)

    # Every language keeps its grammar words short, so short and common together is a bad sign.
    score = interest * np.sqrt(counts) * np.minimum(length, 1) ** (1.5 + 6 * commonness)
    score[in_headings(corpus)[:CANDIDATES]] = -1
    return np.argsort(-score, kind="stable")[: np.clip(size // 5, FEWEST_MAP_WORDS, MAP_WORDS)]


def burstiness(tokens: Ints, size: int, parts: Ints | None = None) -> Floats:
    """For each word, the log of the blocks that would hold it by chance over those that do.

    `parts` has a number for each block. Chance then spreads a word within each part alone.
    """
    blocks = tokens[: len(tokens) // BLOCK * BLOCK].reshape(-1, BLOCK)
    step = len(blocks) // MOST_BLOCKS + 1
    parts = (np.zeros(len(blocks), int) if parts is None else parts)[::step]
    blocks = np.sort(blocks[::step])
    observed = np.bincount(blocks[np.diff(blocks, prepend=-1) != 0], minlength=size)
    expected = np.zeros(size)
    for part, length in zip(*np.unique(parts, return_counts=True), strict=True):
        uses = np.bincount(blocks[parts == part].ravel(), minlength=size)
        expected += length * -np.expm1(-uses / length)
    # Adding 4 keeps a word with three uses on one page from looking special.
    return np.log((expected + 4) / (observed + 4))


def books(offsets: Ints, sentence_files: Ints | None) -> Ints | None:
    """For each block, the long file that it starts in. Short files all count as one, -1."""
    if sentence_files is None:
        return None
    starts = np.arange(offsets[-1] // BLOCK) * BLOCK
    files = sentence_files[np.searchsorted(offsets, starts, side="right") - 1]
    _, which, lengths = np.unique(files, return_inverse=True, return_counts=True)
    return np.where(lengths[which] >= max(BOOK_BLOCKS, BOOK_SHARE * len(files)), files, -1)


def exclusiveness(corpus: Text, ids: Ints, sentence_labels: Ints | None) -> Floats:
    """For words that are mostly under one label: 1 if it is their subject, 0 if only its style."""
    if sentence_labels is None:
        return np.ones(len(ids))
    lengths = np.diff(corpus.offsets)
    label_sizes = np.bincount(sentence_labels + 1, lengths)
    places = np.flatnonzero(np.isin(corpus.tokens, ids, kind="table"))
    labels = sentence_labels[np.searchsorted(corpus.offsets, places, side="right") - 1] + 1
    codes = corpus.tokens[places] * np.int64(len(label_sizes)) + labels
    pairs, uses = np.unique(codes, return_counts=True)
    words, labels = np.divmod(pairs, len(label_sizes))
    home = 2 * uses > corpus.counts[words]
    uses, words, size = uses[home], words[home], label_sizes[labels[home]]
    times = uses / (corpus.counts[words] - uses + 0.5) * (len(corpus.tokens) - size) / size
    result = np.zeros(len(corpus.words))
    result[words] = np.interp(times, (STYLE, SUBJECT), (0, 1))
    return result[ids]


def in_headings(corpus: Text) -> np.ndarray:
    """Which words, like "chapter", stand mostly in lines far shorter than the text's sentences."""
    lengths = np.diff(corpus.offsets)
    tokens = corpus.tokens[np.repeat(lengths <= HEADING, lengths)]
    if len(tokens) > 0.1 * len(corpus.tokens):  # short lines are what this text is made of
        return np.zeros(len(corpus.words), bool)
    return np.bincount(tokens, minlength=len(corpus.words)) > 0.6 * corpus.counts
