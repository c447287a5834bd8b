"""fastText: negative sampling, with each word built from its pieces. See pieces.py."""

from dataclasses import replace
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.pieces import Pieces, Spelling
from w2v_core.settings import Resolved, Settings
from w2v_core.training.models.base import Model, Trainer
from w2v_core.training.models.engines import ADAM_COPIES, Fast, Torch
from w2v_core.training.models.negative_sampling import NegativeSampling
from w2v_core.training.snapshot import Snapshot
from w2v_core.vectors import Vectors, spelling_of

if TYPE_CHECKING:
    from w2v_core.training.losses import TwoTables

ROUNDS_COST = 1.4  # times word2vec's time
ENTRY_BYTES = 20  # for each row of each word: the lists that lead from one to the other
_SPELLINGS: WeakKeyDictionary[Corpus, Spelling] = WeakKeyDictionary()


def spelling(corpus: Corpus) -> Spelling:
    """Worked out once for a corpus, and dropped with it."""
    if corpus not in _SPELLINGS:
        _SPELLINGS[corpus] = spelling_of(corpus.words)
    return _SPELLINGS[corpus]


class FastOnPieces(Fast):
    def epoch_seconds(self, corpus: Corpus, settings: Resolved, model: Model) -> float:
        return ROUNDS_COST * super().epoch_seconds(corpus, settings, model)

    def working_bytes(self, corpus: Corpus, settings: Resolved, model: Model) -> int:
        from w2v_core.training.fast.cost import row_bytes, working_bytes

        bags = spelling(corpus).bags
        own = row_bytes(settings) * sum(bags.shape) + ENTRY_BYTES * bags.nnz
        return working_bytes(corpus, settings, keeps_tables=True) + own

    def trainer(self, corpus: Corpus, settings: Resolved, model: Model, start: Snapshot) -> Trainer:
        from w2v_core.training.fast.subwords import SubwordEngine

        return SubwordEngine(corpus, settings, start, spelling(corpus))


class TorchOnPieces(Torch):
    def epoch_seconds(self, corpus: Corpus, settings: Resolved, model: Model) -> float:
        """Adam passes over every row in each batch, and so does the mean."""
        words, rows = spelling(corpus).bags.shape
        return super().epoch_seconds(corpus, settings, model) * rows / words

    def working_bytes(self, corpus: Corpus, settings: Resolved, model: Model) -> int:
        pieces = 4 * settings.dim * model.piece_rows(corpus)
        return super().working_bytes(corpus, settings, model) + ADAM_COPIES * pieces

    def trainer(self, corpus: Corpus, settings: Resolved, model: Model, start: Snapshot) -> Trainer:
        import torch

        from w2v_core.training import subwords

        tables = torch.tensor(start.pieces), torch.tensor(start.context)
        return subwords.TorchOnPieces(
            corpus, settings, subwords.FastText(spelling(corpus), *tables)
        )


class FastText(NegativeSampling):
    title = "fastText"
    engines = FastOnPieces(), TorchOnPieces()
    knobs = NegativeSampling.knobs - {"start", "objective", "mistake"}
    defined_in = "w2v_core.training.subwords"

    def definition(self, settings: Settings) -> str:
        return "FastText"

    def piece_rows(self, corpus: Corpus) -> int:
        return len(spelling(corpus).users)

    def untrained(self, corpus: Corpus, settings: Resolved) -> Snapshot:
        """A word's own row starts as in word2vec. A shared one starts at 0, and so says nothing."""
        start, bags = super().untrained(corpus, settings), spelling(corpus).bags
        pieces = np.zeros((self.piece_rows(corpus), settings.dim), np.float32)
        own_share = bags.data[bags.indptr[:-1], None]
        pieces[: len(corpus.words)] = start.centre
        start.centre[:] *= own_share
        return replace(start, pieces=pieces)

    def vectors(self, corpus: Corpus, snapshot: Snapshot) -> Vectors:
        pieces = None if snapshot.pieces is None else Pieces(spelling(corpus), snapshot.pieces)
        return replace(super().vectors(corpus, snapshot), pieces=pieces)

    def in_torch(
        self, settings: Settings, counts: Ints, centre: Floats, context: Floats, sparse: bool
    ) -> "TwoTables":
        """Once its words have been put together, it scores a pair as word2vec does."""
        return NegativeSampling().in_torch(settings, counts, centre, context, sparse)
