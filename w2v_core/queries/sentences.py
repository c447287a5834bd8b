"""Sentence vectors by averaging, and a search for the sentences nearest a typed one.

A plain average is mostly "the" and "of". With weights, a word that makes up a share p of the text
counts a / (a + p), after Arora, Liang and Ma (2017).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.prepare.phrases import joined
from w2v_core.corpus.prepare.words import split_words
from w2v_core.cosines import unit
from w2v_core.steps import Progress, Steps
from w2v_core.vectors import Vectors, highest

HALF_WEIGHT_SHARE = 1e-3  # the a above
SENTENCES_PER_STEP = 20_000
TOKENS_PER_STEP = 400_000
LONGEST_PHRASE = 8
CANDIDATES = 2000  # enough to find several different sentences in a text that repeats itself


class Hit(NamedTuple):
    sentence: int
    cosine: float
    position: int  # in the corpus, of the token that did most for the match


def read_sentence(vectors: Vectors, text: str) -> tuple[list[int], list[str]]:
    """The ids of a typed sentence's words and phrases, and the words that have no vector."""
    # What has a vector as it stands, such as an id, is not cut up.
    pieces = [
        piece
        for chunk in text.split()
        for piece in ([chunk] if chunk.lower() in vectors.ids else split_words(chunk))
    ]
    ids: list[int] = []
    unknown: list[str] = []
    while pieces:
        for size in range(min(LONGEST_PHRASE, len(pieces)), 0, -1):
            found = vectors.id_of(reduce(joined, pieces[:size]))
            if found is not None:
                ids.append(found)
                break
        else:
            unknown.append(pieces[0])
        del pieces[:size]
    return ids, unknown


def word_weights(vectors: Vectors, weighted: bool) -> Floats:
    if not weighted:
        return np.ones(len(vectors), np.float32)
    # A file gives no counts, but lists its commonest words first, so Zipf's law stands in.
    counts = 1 / np.arange(1, len(vectors) + 1) if vectors.counts is None else vectors.counts
    return (HALF_WEIGHT_SHARE / (HALF_WEIGHT_SHARE + counts / counts.sum())).astype(np.float32)


@dataclass(frozen=True, eq=False)
class SentenceIndex:
    """Holds one number a sentence, where its vector would take hundreds.

    A dot product with a sum of word vectors is the sum of the words' dot products, so a cosine
    needs only the length of that sum from before.
    """

    corpus: Corpus
    vectors: Vectors
    weights: Floats
    lengths: Floats

    @property
    def nbytes(self) -> int:
        return self.lengths.nbytes + self.weights.nbytes

    def average(self, ids: Sequence[int]) -> Floats:
        return np.average(self.vectors.directions[list(ids)], 0, self.weights[list(ids)])

    def closest(self, ids: Sequence[int], count: int = 5) -> list[Hit]:
        """The sentences nearest the average of these words. A repeated one is listed once."""
        corpus, filled = self.corpus, np.flatnonzero(self.lengths)
        word_scores = self.vectors.directions @ unit(self.average(ids)) * self.weights
        cosines = _sum_by_sentence(corpus, word_scores)[filled] / self.lengths[filled]
        hits: dict[bytes, Hit] = {}
        for best in highest(cosines, CANDIDATES):
            sentence = int(filled[best])
            tokens = corpus.sentence(sentence)
            position = int(corpus.offsets[sentence] + word_scores[tokens].argmax())
            hits.setdefault(tokens.tobytes(), Hit(sentence, float(cosines[best]), position))
            if len(hits) == count:
                break
        return list(hits.values())


def index_sentences(
    corpus: Corpus, vectors: Vectors, weighted: bool = True
) -> Steps[SentenceIndex]:
    """`corpus` must number its words as `vectors` does."""
    from scipy.sparse import csr_array

    weights, offsets = word_weights(vectors, weighted), corpus.offsets
    lengths, start = np.zeros(corpus.sentence_count, np.float32), 0
    while start < len(lengths):
        yield Progress(start / len(lengths), "Averaging each sentence")
        full = int(np.searchsorted(offsets, offsets[start] + TOKENS_PER_STEP))
        end = min(full, start + SENTENCES_PER_STEP, len(lengths))
        tokens = corpus.tokens[offsets[start] : offsets[end]]
        rows = (weights[tokens], tokens, offsets[start : end + 1] - offsets[start])
        bags = csr_array(rows, shape=(end - start, len(vectors)))
        lengths[start:end] = np.linalg.norm(bags @ vectors.directions, axis=1)
        start = end
    return SentenceIndex(corpus, vectors, weights, lengths)


def _sum_by_sentence(corpus: Corpus, word_scores: Floats) -> Floats:
    sums = np.zeros(corpus.sentence_count, np.float32)
    filled: Ints = np.flatnonzero(np.diff(corpus.offsets))
    sums[filled] = np.add.reduceat(word_scores[corpus.tokens], corpus.offsets[filled])
    return sums
