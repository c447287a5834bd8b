"""Why two words are close: the context words that both keep company with.

This counts the text and never looks at the vectors, so it is evidence, not a restatement.

>>> lines = ["dog barks loudly", "cat purrs loudly", "sun shines brightly"]
>>> corpus = Corpus.from_sentences("pets", [line.split() for line in lines])
>>> [(c.word, c.counts) for c in shared_contexts(corpus, corpus.ids["dog"], corpus.ids["cat"], 2)]
[('loudly', (1, 1))]
"""

from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.vectors import highest
from w2v_core.word_search import any_of, trimmed_around

MOST_USES = 20_000  # of a commoner word, an evenly spaced sample is as telling and much quicker
GOOD_QUOTE, EXCERPT, LONGEST_QUOTE = 14, 40, 70  # tokens
LONGEST_SENTENCE = 400  # tokens. Beyond it a text has no punctuation, and its tokens will do
QUOTE_REACH = 120  # characters


class SharedContext(NamedTuple):
    word: str
    counts: tuple[int, ...]  # times seen near each of the two words
    lifts: tuple[float, ...]  # those counts, as multiples of what chance would give
    quotes: tuple[str, ...]  # for each of the two words, a sentence where the context is near it
    sources: tuple[str, ...]  # where those stand


class Company(NamedTuple):
    """One entry for each token in a window around a use of one word."""

    tokens: Ints
    centres: Ints  # the position in the corpus of that use
    sentences: Ints


def company(corpus: Corpus, word: int, window: int) -> Company:
    uses = np.flatnonzero(corpus.tokens == word)
    uses = uses[:: 1 + len(uses) // MOST_USES]
    sentences = np.searchsorted(corpus.offsets, uses, side="right") - 1
    around = uses[:, None] + np.delete(np.arange(-window, window + 1), window)
    starts, ends = corpus.offsets[sentences, None], corpus.offsets[sentences + 1, None]
    use, slot = np.nonzero((around >= starts) & (around < ends))
    return Company(corpus.tokens[around[use, slot]], uses[use], sentences[use])


def shared_contexts(
    corpus: Corpus, first: int, second: int, window: int, count: int = 8
) -> list[SharedContext]:
    """The words seen near both more often than chance would have it, most telling first."""
    companies = [company(corpus, word, window) for word in (first, second)]
    seen = np.array([np.bincount(c.tokens, minlength=len(corpus.words)) for c in companies])
    shares = seen / np.maximum(seen.sum(axis=1, keepdims=True), 1)
    lifts = shares * len(corpus.tokens) / np.maximum(corpus.counts, 1)
    # Lift alone would favour rare flukes, and count alone would favour "the".
    telling = (np.log1p(seen) * np.log(np.maximum(lifts, 1))).min(axis=0)
    telling[[first, second]] = 0
    found = []
    for context in highest(telling, count):
        if telling[context] > 0:
            places = [_together(corpus, near, context) for near in companies]
            found.append(
                SharedContext(
                    corpus.words[context],
                    tuple(seen[:, context].tolist()),
                    tuple(lifts[:, context].tolist()),
                    tuple(quote(corpus, *place) for place in places),
                    tuple(corpus.sentence_source(sentence) for sentence, _ in places),
                )
            )
    return found


def _together(corpus: Corpus, near: Company, context: int) -> tuple[int, int]:
    """A sentence of a good length with the context in it, and the word's position."""
    found = np.flatnonzero(near.tokens == context)
    lengths = corpus.offsets[near.sentences[found] + 1] - corpus.offsets[near.sentences[found]]
    best = found[np.argmin(np.abs(lengths - GOOD_QUOTE))]
    return int(near.sentences[best]), int(near.centres[best])


def quote(corpus: Corpus, sentence: int, position: int) -> str:
    """A sentence as it was written or, if it is long, the part around one position."""
    start, end = corpus.offsets[sentence : sentence + 2]
    if end - start <= LONGEST_QUOTE:
        return corpus.sentence_text(sentence)
    text = corpus.sentence_text(sentence) if end - start <= LONGEST_SENTENCE else ""
    if uses := list(any_of([corpus.words[corpus.tokens[position]]]).finditer(text)):
        expected = len(text) * (position - start) / (end - start)
        use = min(uses, key=lambda use: abs(use.start() - expected))
        before, after = trimmed_around(use, QUOTE_REACH)
        return before + use[0] + after
    left = max(start, position - EXCERPT // 2)
    right = min(end, left + EXCERPT)
    words = [corpus.words[token] for token in corpus.tokens[left:right]]
    return " ".join(["…"] * int(left > start) + words + ["…"] * int(right < end))
