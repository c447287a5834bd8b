"""fastText on the loop that trains word2vec.

fastText reads and writes some twenty rows for each word of each window. Here that is done once a
*round* of blocks: each word in it is put together from its pieces, word2vec trains those vectors as
usual, and each word's move is then handed to its pieces.

A piece gets the moves of all its words at once, and their plain sum would overshoot. So it is
divided by the root of the number of words that have the piece.
"""

from typing import NamedTuple

import numpy as np
from numba import uint64

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.pieces import Spelling
from w2v_core.settings import Resolved
from w2v_core.training.fast.blocks import round_edges
from w2v_core.training.fast.compiled import compiled, inlined
from w2v_core.training.fast.engine import FastEngine
from w2v_core.training.fast.lanes import WIDTH, do_not_unroll, load, prefetch, row, spread, store
from w2v_core.training.fast.layout import CACHE_LINE, aligned
from w2v_core.training.snapshot import Snapshot


class Bags(NamedTuple):
    """`Spelling.bags`, as compiled code takes it."""

    starts: Ints
    rows: Ints
    weights: Floats
    shares: Floats  # of the word's move, for each of those rows
    table: Floats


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
        table, bags = aligned(*start.pieces.shape), spelling.bags
        table[:, : self.dim] = start.pieces
        shares = (spelling.users**-0.5).astype(np.float32)[bags.indices]
        self.bags = Bags(
            bags.indptr.astype(np.int64), bags.indices.astype(np.int32), bags.data, shares, table
        )
        self.before = aligned(*start.centre.shape)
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
        return centre.copy(), context.copy(), self.bags.table[:, : self.dim].copy()

    def _round(self, first: int, last: int) -> Floats:
        words = self._words_in(self.word2vec.blocks[first:last])
        self._put_together(words)
        losses = self.word2vec.train(first, last).sum(axis=0) if last else np.zeros(3)
        hand_out_moves(self.bags, words, self.word2vec.model.centre, self.before)
        return losses

    def _put_together(self, words: Ints) -> None:
        put_together(self.bags, words.astype(np.int64), self.word2vec.model.centre, self.before)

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
def put_together(bags: Bags, words: Ints, centre: Floats, before: Floats) -> None:
    """Set each word's centre vector to the mean of its rows, and keep a copy in `before`."""
    for n in range(len(words)):
        word = words[n]
        fetch_rows(bags, words[min(n + 1, len(words) - 1)])
        for i in range(0, centre.shape[1], WIDTH):
            mean = spread(0.0)
            for j in range(uint64(bags.starts[word]), uint64(bags.starts[word + 1])):
                do_not_unroll()
                mean += bags.weights[j] * load(row(bags.table, bags.rows[j]), i)
            store(row(centre, word), i, mean)
            store(row(before, n), i, mean)


@compiled
def hand_out_moves(bags: Bags, words: Ints, centre: Floats, before: Floats) -> None:
    for n in range(len(words)):
        word = words[n]
        fetch_rows(bags, words[min(n + 1, len(words) - 1)])
        for i in range(0, centre.shape[1], WIDTH):
            move = load(row(centre, word), i) - load(row(before, n), i)
            for j in range(uint64(bags.starts[word]), uint64(bags.starts[word + 1])):
                do_not_unroll()
                piece = row(bags.table, bags.rows[j])
                store(piece, i, load(piece, i) + bags.shares[j] * move)


@inlined
def fetch_rows(bags: Bags, word: int) -> None:
    for j in range(bags.starts[word], bags.starts[word + 1]):
        for i in range(0, bags.table.shape[1], CACHE_LINE):
            do_not_unroll()
            prefetch(row(bags.table, bags.rows[j]), i)
