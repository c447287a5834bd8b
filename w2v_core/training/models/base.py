"""A model is what is learned, an engine is a way to learn it, and a trainer is an engine at work.

Models and engines hold no state and import neither torch nor numba, so asking them is free.
"""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus import sizes
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved, Settings
from w2v_core.steps import Steps, already
from w2v_core.training import head_start
from w2v_core.training.snapshot import Snapshot
from w2v_core.vectors import Vectors

if TYPE_CHECKING:
    from w2v_core.training.losses import TwoTables


class Model(ABC):
    """What is written out here holds for all of word2vec. A model overrides what differs."""

    engines: tuple["Engine", ...]  # the quickest first
    title = "word2vec"
    knobs = frozenset(  # the settings that apply to it
        {"window", "dim", "epochs", "learning_rate", "subsample", "seed", "workers"}
        | {"start", "engine", "architecture", "objective", "mistake"}
    )
    loss_parts: tuple[str, ...] = ("positive",)  # a snapshot's other part is always 0
    about_loss = (
        "How wrong the model is about a pair, on average. "
        "The floor is the least that this text allows."
    )
    defined_in = "w2v_core.training.losses"
    second_table_holds_words = True
    predicts = True  # words from words, window by window; or else it works from a table of counts

    @property
    def draws_negatives(self) -> bool:
        return "k" in self.knobs

    def automatic(self, corpus: Corpus, settings: Settings, engine: "Engine") -> dict[str, Any]:
        """No value depends on k, the window or the exponent, so a slider changes one thing only."""
        tokens = len(corpus.tokens)
        values = {name: sizes.for_size(name, tokens) for name in self.knobs & sizes.BY_SIZE.keys()}
        if tokens < sizes.TINY_TEXT:
            values["subsample"] = 0.0
        values = head_start.adapted(values | dict(corpus.defaults), settings.start, tokens)
        return engine.adapted(values, corpus, settings, self)

    def untrained(self, corpus: Corpus, settings: Resolved) -> Snapshot:
        """Both tables small and random: were one all zero, the other would get no gradient."""
        shape = (2, len(corpus.words), settings.dim)
        tables = np.random.default_rng(settings.seed).random(shape, np.float32)
        tables -= 0.5
        tables /= settings.dim
        context = tables[0 if settings.mistake == "one_table" else 1]
        return Snapshot(0.0, 0, *self.untrained_losses(corpus, settings), tables[0], context)

    def piece_rows(self, corpus: Corpus) -> int:
        """The length of a snapshot's `pieces`."""
        return 0

    def vectors(self, corpus: Corpus, snapshot: Snapshot) -> Vectors:
        """A word's vector is its row of the centre table."""
        return Vectors(corpus.words, snapshot.centre, corpus.counts)

    def timeline(self, settings: Resolved) -> tuple[str, int]:
        """What a run's progress is counted in, and how many there are."""
        return "epoch", settings.epochs

    def has_floor(self, settings: Settings) -> bool:
        return settings.architecture == "skipgram" and settings.mistake == "none"

    def in_torch(
        self, settings: Settings, counts: Ints, centre: Floats, context: Floats, sparse: bool
    ) -> "TwoTables":
        """The definition, on copies of these tables. A `sparse` gradient holds only rows read."""
        from w2v_core.training import losses

        definition = getattr(losses, self.definition(settings))
        module = definition.starting_from(centre, context, counts, sparse)
        return losses.with_one_table(module) if settings.mistake == "one_table" else module

    @abstractmethod
    def definition(self, settings: Settings) -> str:
        """The name of its class or function in the module that it is `defined_in`."""

    @abstractmethod
    def untrained_losses(self, corpus: Corpus, settings: Resolved) -> tuple[float, float]:
        """The positive and negative loss when every score is 0, so every guess is a toss-up."""

    # Only a model that `predicts` has the rest.

    def floor(self, true: Floats, noise: Floats) -> float:
        """The least mean loss, given how often an epoch meets each pair as true and as noise."""
        raise NotImplementedError

    def rows_touched(self, counts: Ints, k: int) -> float:
        """One row of the centre table, and those of the other that one pair's loss reads."""
        raise NotImplementedError

    def batch_rows(self, words: int, settings: Resolved) -> tuple[float, float]:
        """What one pair of a torch batch costs in time and in memory, both counted in rows."""
        raise NotImplementedError


class Engine(ABC):
    name: str
    limit_seconds: int  # a run that would take longer is refused
    is_quick: bool
    uses_adam: bool  # or else plain gradient descent

    def smallest_radius(self, settings: Resolved) -> int:
        """Each word's window has a radius from this to `settings.window`."""
        return settings.window

    def reach(self, settings: Resolved) -> Floats:
        """How much a word 1, 2, ... places away counts: the chance that the window takes it in."""
        radii = np.arange(self.smallest_radius(settings), settings.window + 1)
        distances = np.arange(1, settings.window + 1)
        return np.mean(radii >= distances[:, None], axis=1, dtype=np.float32)

    def rate_at(self, settings: Resolved, progress: float) -> float:
        """The learning rate when this share of the run is done."""
        return settings.learning_rate

    @abstractmethod
    def adapted(
        self, automatic: dict[str, Any], corpus: Corpus, settings: Settings, model: Model
    ) -> dict[str, Any]:
        """The automatic settings, changed to suit this engine."""

    @abstractmethod
    def epoch_seconds(self, corpus: Corpus, settings: Resolved, model: Model) -> float:
        """On one core of a recent laptop, to within a factor of about two."""

    @abstractmethod
    def working_bytes(self, corpus: Corpus, settings: Resolved, model: Model) -> int:
        """The most memory that it holds beyond the run's snapshots."""

    def trainer(
        self, corpus: Corpus, settings: Resolved, model: Model, start: Snapshot
    ) -> "Trainer":
        """Only this imports the engine's libraries."""
        raise NotImplementedError

    def prepared(
        self, corpus: Corpus, settings: Resolved, model: Model, start: Snapshot
    ) -> Steps["Trainer"]:
        """An engine with long work to do before it can train has this in place of `trainer`."""
        return already(self.trainer(corpus, settings, model, start))

    def preparing_seconds(self, corpus: Corpus, settings: Resolved) -> float:
        return 0.0


class Trainer(Protocol):
    """Training cut into blocks that depend on the corpus and the settings alone.

    A run pauses only between blocks, so how often one looks cannot change one worker's result.
    """

    edges: Ints  # words seen at the start of each block, and at the end of the last

    def train(self, first: int, last: int) -> Floats:
        """For each block of range(first, last): summed positive loss, negative loss, and pairs."""

    def tables(self) -> tuple[Floats, Floats]:
        """The live centre and context tables."""

    def take_tables(self) -> tuple[Floats, ...]:
        """Both tables as they are now, and any pieces. Further training leaves these alone."""
