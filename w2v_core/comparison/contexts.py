"""One use of a word as a vector, made from the words round it.

    context = [ the words nearby, nearer ones counting more | the word before | the word after ]

Its axes are then stretched by how well each tells words apart (Fisher's discriminants), since two
senses of a word differ in much the same ways as two words do.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.cosines import unit

WINDOW = 10
NEARBY_DIM, ADJACENT_DIM, DIM = 64, 32, 64
ADJACENT_WEIGHT = 0.5
COMMON = 3e-3  # a word with this share of the text counts half among the words nearby
USES_TO_FIT, WORDS_TO_FIT = 60, 2000  # so many uses each of so many words give the axes
RIDGE, MOST_STRETCH = 1e-3, 1  # or one axis would be all that counts in a text of a few formulas
BATCH = 20_000  # uses


@dataclass(frozen=True, eq=False)
class Contexts:
    corpus: Corpus
    nearby: Floats  # a row for each word
    adjacent: Floats
    axes: Floats
    centre: Floats

    @classmethod
    def of(cls, corpus: Corpus, vectors: Floats) -> "Contexts":
        """With plain axes; `stretched` finds better ones."""
        shares = corpus.counts / len(corpus.tokens)
        weights = (COMMON / (COMMON + shares)).astype(np.float32)
        nearby = _reduced(vectors, shares * weights, NEARBY_DIM) * weights[:, None]
        adjacent = ADJACENT_WEIGHT * _reduced(vectors, shares, ADJACENT_DIM)
        size = nearby.shape[1] + 2 * adjacent.shape[1]
        plain = np.eye(size, dtype=np.float32)
        return cls(corpus, nearby, adjacent, plain, np.zeros(size, np.float32))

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
        return replace(self, axes=axes, centre=centre)

    @cached_property
    def sentence_of(self) -> Ints:
        lengths = np.diff(self.corpus.offsets)
        return np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)

    def around(self, uses: Ints, length: int = 1, window: int = WINDOW) -> tuple[Ints, np.ndarray]:
        """The words on both sides of each use, and which of them are in its sentence.

        `length` is the number of words in a use. The word itself is no part of its context.
        """
        tokens, offsets, sentences = self.corpus.tokens, self.corpus.offsets, self.sentence_of[uses]
        places = uses[:, None] + np.r_[-window:0, length : length + window]
        words = tokens.take(places, mode="clip")
        inside = (places >= offsets[sentences, None]) & (places < offsets[sentences + 1, None])
        return words, inside & (words != tokens[uses, None])

    def at(self, uses: Ints, length: int = 1) -> Floats:
        """A vector of length 1 for each use, given by its place in the text."""
        batches = np.split(uses, range(BATCH, len(uses), BATCH))
        return np.concatenate([self._at(batch, length) for batch in batches])

    def _at(self, uses: Ints, length: int) -> Floats:
        from scipy.sparse import csr_array

        words, inside = self.around(uses, length)
        weights = inside / np.abs(np.r_[-WINDOW:0, 1 : WINDOW + 1], dtype=np.float32)
        starts = np.arange(len(uses) + 1, dtype=np.int32) * 2 * WINDOW
        table = csr_array((weights.ravel(), words.ravel(), starts), (len(uses), len(self.nearby)))
        adjacent = [self.adjacent[words[:, n]] * inside[:, [n]] for n in (WINDOW - 1, WINDOW)]
        joined = np.hstack([unit(table @ self.nearby), *adjacent])
        return unit(joined @ self.axes - self.centre @ self.axes)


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
