"""A run: one corpus trained with one set of settings, and snapshots taken along the way.

>>> from w2v_core.steps import finish
>>> corpus = Corpus.from_sentences("pets", [["dogs", "bark"], ["cats", "purr"]] * 100)
>>> run = finish(Run(corpus, Settings(epochs=20, subsample=0)).steps())
>>> round(run.snapshots[0].loss, 2), run.latest.loss < 2.5
(4.16, True)
"""

import time
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import InputError
from w2v_core.settings import Resolved, Settings
from w2v_core.steps import Progress, Steps, as_part
from w2v_core.training import cost, divergence
from w2v_core.training.models import engine_of, model_of, resolve
from w2v_core.training.models.base import Engine, Model, Trainer
from w2v_core.training.sampling import kept_share
from w2v_core.training.schedule import early_first
from w2v_core.training.snapshot import SNAPSHOT_BUDGET, Snapshot
from w2v_core.training.start import first_snapshot, refuse_if_untrainable
from w2v_core.vectors import Vectors

__all__ = ["Run", "Snapshot"]

TURN_SECONDS = 0.05
CHEAP_COPY = 4 * 2**20  # bytes
WORDS_PER_COPIED_ROW = 250  # keeps the copying of large tables to a few percent of the time


class Run:
    """Other threads may read a run while it trains: a snapshot never changes once it is there.

    If all snapshots together would outgrow the budget, all but the last hold only the map's words.
    `latest` is the newest that was taken whole; with large tables it can lag by a few seconds,
    unless `always_whole` asks for every copy, however long the copies take.
    """

    _restored = False

    def __init__(
        self, corpus: Corpus, settings: Settings, snapshots: int = 60, always_whole: bool = False
    ) -> None:
        self.corpus, self.chosen = corpus, settings
        self.settings: Resolved = resolve(settings, corpus)
        refuse_if_untrainable(corpus, self.settings)
        cost.refuse_if_slow(corpus, self.settings)
        self._room, self._nth = cost.reserve(corpus, self.settings, snapshots)
        self.latest = first_snapshot(corpus, self.settings)
        self.snapshots = [self.latest]
        self._room.taken = self.nbytes
        self.seconds = 0.0  # spent on training, without pauses, imports and compiling
        self.done = False
        self._wanted, self._always_whole = max(snapshots, 2), always_whole
        self._keeps_whole = self._nth == 1 and (
            self._wanted == 2 or self._wanted * self.latest.nbytes <= SNAPSHOT_BUDGET
        )

    @classmethod
    def restored(
        cls,
        corpus: Corpus,
        chosen: Settings,
        settings: Resolved,
        snapshots: Sequence[Snapshot],
        latest: Snapshot,
        seconds: float,
    ) -> "Run":
        """A run as it was stored. If it had been stopped, it is not `done` and cannot go on."""
        run = cls.__new__(cls)
        run.corpus, run.chosen, run.settings = corpus, chosen, settings
        run.snapshots, run.latest, run.seconds = list(snapshots), latest, seconds
        run.done, run._restored = latest.progress == 1, True
        return run

    @property
    def model(self) -> Model:
        return model_of(self.settings)

    @property
    def engine(self) -> Engine:
        return engine_of(self.settings)

    @cached_property
    def untrained_loss(self) -> float:
        """When every guess is a toss-up. A head start begins elsewhere: see the first snapshot."""
        return sum(self.model.untrained_losses(self.corpus, self.settings))

    @cached_property
    def kept_share(self) -> float:
        return kept_share(self.corpus, self.settings)

    @property
    def vectors(self) -> Vectors:
        return self.model.vectors(self.corpus, self.latest)

    @property
    def nbytes(self) -> int:
        return sum(snapshot.nbytes for snapshot in {self.latest, *self.snapshots})

    def steps(self) -> Steps["Run"]:
        """Train. To pause, stop asking this generator; a second one cannot take over from it."""
        if self.done or self._restored:
            return self
        if self.seconds:
            raise RuntimeError("This run has already started. Make a new Run to train again.")
        return (yield from self._room.during(self._train()))

    def _train(self) -> Steps["Run"]:
        share = cost.preparing_share(self.corpus, self.settings)
        trainer = yield from as_part(self._prepare(), 0, share)
        return (yield from as_part(self._follow(trainer), share, 1))

    def _prepare(self) -> Steps[Trainer]:
        """Imports and compiling come before its first yield or after its last, untimed."""
        steps = self.engine.prepared(self.corpus, self.settings, self.model, self.latest)
        try:
            progress = next(steps)
            while True:
                yield progress
                began, progress = time.perf_counter(), next(steps)
                self.seconds += time.perf_counter() - began
        except StopIteration as end:
            return end.value

    def _follow(self, trainer: Trainer) -> Steps["Run"]:
        block, stride, sums = 0, 1, np.zeros(3)
        for mark in self._marks(trainer.edges):
            while block < mark:
                began, until = time.perf_counter(), min(block + stride, mark)
                losses = trainer.train(block, until)
                divergence.check_losses(losses, self.untrained_loss, self.settings.learning_rate)
                sums += losses.sum(axis=0)
                took = time.perf_counter() - began
                stride = max(1, min(int((until - block) * TURN_SECONDS / took), 4 * stride))
                block = until
                if block == mark:
                    self._record(trainer, block, sums)
                    sums = np.zeros(3)
                self.seconds += time.perf_counter() - began
                if not self.done:
                    yield Progress(float(trainer.edges[block] / trainer.edges[-1]), "Training")
        return self

    def _marks(self, edges: Ints) -> list[int]:
        """The numbers of blocks after which to take a snapshot."""
        count = self._wanted
        if not self._keeps_whole:
            size = 2 * self.latest.centre[0].nbytes * len(self.corpus.map_words)
            count = min(count, max(SNAPSHOT_BUDGET // max(size, 1), cost.FEWEST_SNAPSHOTS))
        marks = np.searchsorted(edges, early_first(edges[-1], count)[1:-1])
        # Counted from the end, so that the last loss is the mean of the same stretch regardless.
        return sorted({*marks[:: -self._nth].tolist(), len(edges) - 1} - {0})

    def _record(self, trainer: Trainer, block: int, sums: Floats) -> None:
        positive, negative, pairs = sums.tolist()
        seen, is_last = int(trainer.edges[block]), block == len(trainer.edges) - 1
        before = self.snapshots[-1]
        if pairs:
            losses = positive / pairs, negative / pairs
        elif not is_last:
            return  # nothing has changed
        elif len(self.snapshots) > 1:
            losses = before.positive_loss, before.negative_loss
        else:
            raise InputError("Subsampling left no two words together. Raise it, or set it to 0.")

        ids = None if is_last or self._can_afford_copy(seen) else self.corpus.map_words
        tables = (
            trainer.take_tables() if ids is None else [table[ids] for table in trainer.tables()]
        )
        for table in tables:
            divergence.check_table(table, self.settings.learning_rate)
        centre, context, *pieces = tables
        progress = seen / int(trainer.edges[-1])
        snapshot = Snapshot(progress, seen, *losses, centre, context, ids, *pieces)
        if ids is None:
            self.latest = snapshot
        self.snapshots.append(snapshot)
        if self._keeps_whole:
            self._room.taken += snapshot.nbytes
        else:
            self.snapshots[-2] = before.only(self.corpus.map_words)
            self._room.taken = self.nbytes
        self.done = is_last

    def _can_afford_copy(self, seen: int) -> bool:
        rows_earned = (seen - self.latest.words_seen) / WORDS_PER_COPIED_ROW
        is_small = self._keeps_whole or self.latest.nbytes <= CHEAP_COPY
        return self._always_whole or is_small or rows_earned >= len(self.corpus.words)
