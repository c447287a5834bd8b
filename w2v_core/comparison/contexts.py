"""One use of a word as a vector, made from the words round it.

    context = [ the word before | the word after | its sentence, nearer words first | its passage ]

Its axes are then stretched by how well each tells words apart (Fisher's discriminants), since two
senses of a word differ in much the same ways as two words do.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.cosines import unit

if TYPE_CHECKING:
    from w2v_core.corpus.prepare.text import TextCorpus

WINDOW, PASSAGE = 8, 24  # words on each side
NEARBY_DIM, ADJACENT_DIM, PASSAGE_DIM, DIM = 64, 32, 32, 64
ADJACENT_WEIGHT = 0.5
COMMON = 3e-3  # a word with this share of the text counts half among the words nearby
USES_TO_FIT, WORDS_TO_FIT = 40, 2000  # so many uses each of so many words give the axes
RIDGE, MOST_STRETCH = 1e-3, 1  # or one axis would be all that counts in a text of a few formulas
BATCH = 2000  # uses


@dataclass(frozen=True, eq=False)
class Contexts:
    corpus: "TextCorpus"
    nearby: Floats  # a row for each word
    adjacent: Floats
    passage: Floats
    axes: Floats | None = None
    centre: Floats | float = 0  # along those axes

    @classmethod
    def of(cls, corpus: "TextCorpus", vectors: Floats) -> "Contexts":
        """With plain axes; `stretched` finds better ones."""
        shares = corpus.counts / len(corpus.tokens)
        weights = (COMMON / (COMMON + shares)).astype(np.float32)
        nearby = _reduced(vectors, shares * weights, NEARBY_DIM) * weights[:, None]
        adjacent = ADJACENT_WEIGHT * _reduced(vectors, shares, ADJACENT_DIM)
        adjacent = np.pad(adjacent, [(0, 1), (0, 0)])  # the last row is for no word
        passage = nearby[:, :PASSAGE_DIM].copy()
        return cls(corpus, nearby, adjacent, passage)

    def stretched(self, uses: Ints) -> "Contexts":
        """`uses` are places in the text, word by word."""
        from scipy.linalg import eigh

        rows = self.at(uses)
        starts, sizes = runs(self.corpus.tokens[uses])
        means = sums(rows, starts) / sizes[:, None].astype(np.float32)
        centre = rows.mean(axis=0)
        rows -= np.repeat(means, sizes, axis=0)
        ridge = RIDGE * np.eye(len(centre))
        between = (means - centre).T @ (means - centre) / len(means) + ridge / USES_TO_FIT
        ratios, axes = eigh(between, rows.T @ rows / len(rows) + ridge)
        axes = (axes * np.sqrt(ratios).clip(max=MOST_STRETCH))[:, ::-1][:, :DIM].astype(np.float32)
        return replace(self, axes=axes, centre=centre @ axes)

    @cached_property
    def sentence_of(self) -> Ints:
        lengths = np.diff(self.corpus.offsets)
        return np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)

    @cached_property
    def _document_spans(self) -> Ints:
        """For each sentence, where its document starts and ends."""
        starts, sizes = runs(self.corpus.sentence_documents)
        return np.repeat(self.corpus.offsets[np.column_stack([starts, starts + sizes])], sizes, 0)

    def around(
        self, uses: Ints, length: int, window: int, passage: bool = False
    ) -> tuple[Ints, np.ndarray]:
        """The words on both sides of each use, and which of them are in its sentence or document.

        `length` is the number of words in a use. The word itself is no part of its context, or
        saying it more often would change that.
        """
        tokens, offsets, sentences = self.corpus.tokens, self.corpus.offsets, self.sentence_of[uses]
        spans = (
            self._document_spans[sentences] if passage else offsets[np.add.outer(sentences, [0, 1])]
        )
        steps = np.r_[-window:0, length : length + window].astype(np.int32)
        reach = (spans - uses[:, None]).astype(np.int32)
        words = tokens.take(uses[:, None] + steps, mode="clip")
        return words, (steps >= reach[:, :1]) & (steps < reach[:, 1:]) & (
            words != tokens[uses, None]
        )

    def at(self, uses: Ints, length: int = 1) -> Floats:
        """A vector of length 1 for each use, given by its place in the text."""
        batches = np.split(uses, range(BATCH, len(uses), BATCH))
        return np.concatenate([self._at(batch, length) for batch in batches])

    def _at(self, uses: Ints, length: int) -> Floats:
        words, inside = self.around(uses, length, WINDOW)
        touching = np.where(inside, words, -1)[:, WINDOW - 1 : WINDOW + 1]
        parts = [self.adjacent.take(touching, axis=0).reshape(-1, 2 * self.adjacent.shape[1])]
        distances = np.abs(np.r_[-WINDOW:0, 1 : WINDOW + 1], dtype=np.float32)
        parts.append(_direction(self.nearby, words, inside / distances))
        parts.append(_direction(self.passage, *self.around(uses, length, PASSAGE, passage=True)))
        joined = np.hstack(parts)
        return _unit(joined if self.axes is None else joined @ self.axes - self.centre)


def _direction(table: Floats, words: Ints, weights: np.ndarray) -> Floats:
    """For each row of words, the weighted sum of their vectors, at length 1."""
    from scipy.sparse import csr_array

    starts = np.arange(len(words) + 1, dtype=np.int32) * words.shape[1]
    entries = weights.astype(np.float32).ravel(), words.ravel(), starts
    return _unit(csr_array(entries, (len(words), len(table))) @ table)


def _unit(rows: Floats) -> Floats:
    """As `unit`, but in place, and a few times quicker."""
    rows /= np.sqrt(np.einsum("ud,ud->u", rows, rows)).clip(1e-12)[:, None]
    return rows


def _reduced(vectors: Floats, weights: Floats, dim: int) -> Floats:
    """Directions from the weighted mean, along the axes of greatest spread."""
    rows = unit(vectors)
    rows = rows - np.average(rows, axis=0, weights=weights)
    _, axes = np.linalg.eigh((rows.T * weights) @ rows)
    return unit(rows @ axes[:, ::-1][:, :dim]).astype(np.float32)


def runs(keys: Ints) -> tuple[Ints, Ints]:
    """Where each run of equal keys starts, and its length.

    >>> [part.tolist() for part in runs(np.array([4, 4, 7, 4]))]
    [[0, 2, 3], [2, 1, 1]]
    """
    starts = np.flatnonzero(np.diff(keys, prepend=keys[:1] - 1))
    return starts, np.diff(starts, append=len(keys))


def sums(rows: Floats, starts: Ints) -> Floats:
    """As `np.add.reduceat`, which is several times slower on rows."""
    from scipy.sparse import csr_array

    count = len(rows)
    parts = np.ones(count, rows.dtype), np.arange(count), np.append(starts, count)
    return csr_array(parts, (len(starts), count)) @ rows


def thinned(uses: Ints, most: int) -> Ints:
    """At most so many, evenly spaced.

    >>> thinned(np.arange(10), 4).tolist()
    [0, 2, 5, 7]
    """
    return uses if len(uses) <= most else uses[np.arange(most) * len(uses) // most]
