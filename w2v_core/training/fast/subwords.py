"""fastText on the loop that trains word2vec.

fastText reads and writes some twenty rows for each word of each window. Here that is done once a
*round* of blocks: each word in it is put together from its pieces, word2vec trains those vectors as
usual, and each word's move is then handed to its pieces.

A piece gets the moves of all its words at once, and their plain sum would overshoot. So the sum
shrinks with the root of the number of words that have the piece, and is never over twice the
longest of those moves.
"""

import math
from typing import NamedTuple

import numpy as np
from numba import float32, uint64
from scipy.sparse import csr_array

from w2v_core.arrays import Floats, Ints
from w2v_core.compiled import compiled, inlined
from w2v_core.corpus.corpus import Corpus
from w2v_core.pieces import Spelling
from w2v_core.settings import Resolved
from w2v_core.training.fast.blocks import round_edges
from w2v_core.training.fast.engine import FastEngine
from w2v_core.training.fast.lanes import (
    WIDTH,
    do_not_unroll,
    load,
    prefetch,
    row,
    spread,
    store,
    total,
)
from w2v_core.training.fast.layout import CACHE_LINE, aligned
from w2v_core.training.snapshot import Snapshot

FEW_WORDS = 30  # the sum starts to shrink for a piece of more words than this
LONGEST_SUM = 2.0  # times the longest move in it


class Lists(NamedTuple):
    """A sparse matrix, as compiled code takes it. List i is items[starts[i]:starts[i + 1]]."""

    starts: Ints
    items: Ints
    weights: Floats

    @classmethod
    def of(cls, matrix: csr_array) -> "Lists":
        starts, items = (np.asarray(ids, np.int32) for ids in (matrix.indptr, matrix.indices))
        return cls(starts, items, matrix.data)


class SubwordEngine:
    """To a run, a round is one block."""

    def __init__(
        self, corpus: Corpus, settings: Resolved, start: Snapshot, spelling: Spelling
    ) -> None:
        assert start.pieces is not None
        self.corpus, self.dim = corpus, settings.dim
        self.word2vec = FastEngine(corpus, settings, start)
        self.rounds = round_edges(self.word2vec.edges)
        self.edges = self.word2vec.edges[self.rounds]
        self.rows_of_word, self.words_of_row = map(
            Lists.of, (spelling.bags, spelling.bags.T.tocsr())
        )
        self.pieces, self.moves = (
            aligned(*start.pieces.shape),
            aligned(len(corpus.words) + 1, self.dim),
        )
        self.pieces[:, : self.dim] = start.pieces
        self._round(0, 0)  # so that compiling is not timed as training

    def train(self, first: int, last: int) -> Floats:
        return np.array([self._round(*self.rounds[n : n + 2]) for n in range(first, last)])

    def tables(self) -> tuple[Floats, Floats]:
        """Only the map's words are brought up to date, as a run reads no others from here."""
        self._put_together(self.corpus.map_words)
        return self.word2vec.tables()

    def take_tables(self) -> tuple[Floats, ...]:
        self._put_together(np.arange(len(self.corpus.words)))
        centre, context = self.word2vec.tables()
        return centre.copy(), context.copy(), self.pieces[:, : self.dim].copy()

    def _round(self, first: int, last: int) -> Floats:
        words = self._words_in(self.word2vec.blocks[first:last])
        self._put_together(words)
        losses = self.word2vec.train(first, last).sum(axis=0) if last else np.zeros(3)
        lengths = np.zeros(len(self.corpus.words), np.float32)
        find_moves(words, self.word2vec.model.centre, self.moves, lengths)
        moved = np.empty(len(lengths) + 1, np.int32)
        hand_out_moves(self.words_of_row, self.pieces, self.moves, lengths, moved)
        return losses

    def _put_together(self, words: Ints) -> None:
        centre = self.word2vec.model.centre
        put_together(self.rows_of_word, self.pieces, words.astype(np.int64), centre, self.moves)

    def _words_in(self, blocks: Ints) -> Ints:
        """A window may reach out of its block, but not out of its sentence."""
        text, present = self.word2vec.text, np.zeros(len(self.corpus.words), bool)
        begins = text.offsets[text.offsets.searchsorted(blocks[:, 0], "right") - 1]
        mark_words(
            present, text.tokens, begins, text.offsets[text.offsets.searchsorted(blocks[:, 1])]
        )
        return np.flatnonzero(present)


@compiled
def mark_words(present: np.ndarray, tokens: Ints, begins: Ints, ends: Ints) -> None:
    for n in range(len(begins)):
        for place in range(begins[n], ends[n]):
            present[uint64(tokens[uint64(place)])] = True


@compiled
def put_together(bags: Lists, pieces: Floats, words: Ints, centre: Floats, before: Floats) -> None:
    """Set each word's centre vector to the mean of its rows, and keep a copy in `before`."""
    for n in range(len(words)):
        word = words[n]
        fetch_rows(bags, pieces, words[min(n + 1, len(words) - 1)])
        for i in range(0, centre.shape[1], WIDTH):
            mean = spread(0.0)
            for j in range(uint64(bags.starts[word]), uint64(bags.starts[word + 1])):
                do_not_unroll()
                mean += bags.weights[j] * load(row(pieces, bags.items[j]), i)
            store(row(centre, word), i, mean)
            store(row(before, word), i, mean)


@compiled
def find_moves(words: Ints, centre: Floats, moves: Floats, lengths: Floats) -> None:
    """`moves` holds where each word was. Make that how far it has moved since."""
    for word in words:
        squares = spread(0.0)
        for i in range(0, centre.shape[1], WIDTH):
            do_not_unroll()
            move = load(row(centre, word), i) - load(row(moves, word), i)
            store(row(moves, word), i, move)
            squares += move * move
        lengths[word] = math.sqrt(total(squares))


@compiled
def hand_out_moves(
    users: Lists, pieces: Floats, moves: Floats, lengths: Floats, moved: Ints
) -> None:
    """`moved` and the last row of `moves` are working space."""
    summed = row(moves, len(moves) - 1)
    for piece in range(len(pieces)):
        first, last, count, longest = users.starts[piece], users.starts[piece + 1], 0, float32(0)
        for j in range(uint64(first), uint64(last)):
            do_not_unroll()
            moved[uint64(count)] = word = users.items[j]
            length = lengths[uint64(word)]
            count, longest = count + (length != 0), max(longest, length)
        if not count:
            continue
        squares = spread(0.0)
        for i in range(0, pieces.shape[1], WIDTH):
            prefetch(row(pieces, piece), i)
            move = spread(0.0)
            for n in range(count):
                do_not_unroll()
                move += load(row(moves, moved[n]), i)
            store(summed, i, move)
            squares += move * move
        allowed = LONGEST_SUM * longest / math.sqrt(total(squares))
        share = min(1.0, math.sqrt(FEW_WORDS / (last - first)), allowed)
        for i in range(0, pieces.shape[1], WIDTH):
            do_not_unroll()
            store(row(pieces, piece), i, load(row(pieces, piece), i) + share * load(summed, i))


@inlined
def fetch_rows(bags: Lists, pieces: Floats, word: int) -> None:
    for j in range(bags.starts[word], bags.starts[word + 1]):
        for i in range(0, pieces.shape[1], CACHE_LINE):
            do_not_unroll()
            prefetch(row(pieces, bags.items[j]), i)
