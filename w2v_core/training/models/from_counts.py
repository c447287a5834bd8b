"""The two models that read the text only once, to count its pairs. Their code is in counting/."""

from typing import Any

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.corpus import sizes
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved, Settings
from w2v_core.steps import Progress, Steps, as_part
from w2v_core.training.counting.sizes import (
    SPARE_DIRECTIONS,
    USES_AT_ONCE,
    ZEROS_PER_CELL,
    block_cells,
    filled_cells,
    pairs_met,
)
from w2v_core.training.models.base import Engine, Model, Trainer
from w2v_core.training.snapshot import Snapshot

GLOVE_RATE, GLOVE_X_MAX = 0.05, 10.0
GLOVE_TOKENS, GLOVE_EPOCHS = (3e4, 3e5), (40, 15)
SHORT_TEXT, SHORT_X_MAX = 3_000_000, 1.0  # in a shorter text, most pairs meet once or never

CELL_BYTES, TABLE_COPIES = 8, 2.75  # the counts, what is made of them, and columns on the way
TABLES = 6  # of vectors
TOKEN_BYTES = 30  # the index of where each word stands, and the making of it
USE_BYTES = 30  # for each word in each window that is being counted


def _cells(corpus: Corpus, settings: Resolved) -> float:
    cells = filled_cells(corpus, settings.window) * (1 + ZEROS_PER_CELL * bool(settings.fit_zeros))
    return min(cells, len(corpus.words) ** 2)


class Counting(Engine):
    """What the engines of both models share."""

    name, limit_seconds = "fast", 2 * 3600
    is_quick, uses_adam = True, False

    def adapted(
        self, automatic: dict[str, Any], corpus: Corpus, settings: Settings, model: Model
    ) -> dict[str, Any]:
        return automatic

    def preparing_seconds(self, corpus: Corpus, settings: Resolved) -> float:
        return 25e-9 * pairs_met(corpus, settings.window)

    def working_bytes(self, corpus: Corpus, settings: Resolved, model: Model) -> int:
        at_once = min(corpus.counts.max() + USES_AT_ONCE, len(corpus.tokens)) * 2 * settings.window
        cells = _cells(corpus, settings)
        counting = CELL_BYTES * cells + TOKEN_BYTES * len(corpus.tokens) + USE_BYTES * at_once
        tables = 4 * TABLES * len(corpus.words) * (settings.dim + SPARE_DIRECTIONS)
        return int(max(counting, TABLE_COPIES * CELL_BYTES * cells + tables))


class Svd(Counting):
    def preparing_seconds(self, corpus: Corpus, settings: Resolved) -> float:
        products = _cells(corpus, settings) * (settings.dim + SPARE_DIRECTIONS)
        return super().preparing_seconds(corpus, settings) + 1.5e-9 * products

    def epoch_seconds(self, corpus: Corpus, settings: Resolved, model: Model) -> float:
        return 0.0

    def prepared(
        self, corpus: Corpus, settings: Resolved, model: Model, start: Snapshot
    ) -> Steps[Trainer]:
        from w2v_core.training.counting.pairs import cooccurrences
        from w2v_core.training.counting.ppmi import Unveiling, ppmi, svd

        table = yield from as_part(cooccurrences(corpus, settings.window), 0, 0.3)
        table = ppmi(table, settings.smoothing)
        factors = yield from as_part(svd(table, settings.dim), 0.3, 1)
        yield Progress(1.0, "Compressing the table")
        return Unveiling(factors, len(corpus.tokens))


class FastAdaGrad(Counting):
    def reach(self, settings: Resolved) -> Floats:
        return 1 / np.arange(1, settings.window + 1, dtype=np.float32)

    def epoch_seconds(self, corpus: Corpus, settings: Resolved, model: Model) -> float:
        return _cells(corpus, settings) * (5 + 0.25 * settings.dim) / 1e9

    def prepared(
        self, corpus: Corpus, settings: Resolved, model: Model, start: Snapshot
    ) -> Steps[Trainer]:
        from w2v_core.training.counting.cells import GloveTrainer, shuffled_cells, with_some_zeros
        from w2v_core.training.counting.pairs import cooccurrences

        x_max = settings.x_max or GLOVE_X_MAX
        counts = yield from as_part(cooccurrences(corpus, settings.window, True), 0, 0.8)
        if settings.fit_zeros:
            counts = with_some_zeros(counts, settings.seed)
        cells = yield from as_part(shuffled_cells(counts, x_max, settings.seed), 0.8, 1)
        del counts
        centre = start.centre - start.context
        fit = self.fit()(centre, start.context, x_max, settings.learning_rate)
        fit.fit(cells, np.empty((0, 2), int))  # so that compiling is not timed as training
        return GloveTrainer(corpus, settings, cells, fit)

    def fit(self) -> Any:
        from w2v_core.training.fast.glove import FastFit

        return FastFit


class TorchAdaGrad(FastAdaGrad):
    name, limit_seconds, is_quick = "torch", 600, False

    def epoch_seconds(self, corpus: Corpus, settings: Resolved, model: Model) -> float:
        """For each block: an overhead, AdaGrad's pass over both tables, and the rows it reads."""
        cells = _cells(corpus, settings) / 2
        block = 5e-4 + 5e-9 * len(corpus.words) * settings.dim
        return cells / block_cells(cells) * block + 2e-8 * cells * settings.dim

    def fit(self) -> Any:
        from w2v_core.training.counting.glove import TorchFit

        return TorchFit


class FromCounts(Model):
    """Its loss is the share of its table that the vectors leave unexplained, so it starts at 1."""

    predicts = False

    def automatic(self, corpus: Corpus, settings: Settings, engine: Engine) -> dict[str, Any]:
        by_size = {name: sizes.for_size(name, len(corpus.tokens)) for name in ("window", "dim")}
        idle = {"epochs": 1, "learning_rate": GLOVE_RATE, "subsample": 0.0}
        return by_size | dict(corpus.defaults) | idle

    def untrained_losses(self, corpus: Corpus, settings: Resolved) -> tuple[float, float]:
        return 1.0, 0.0

    def has_floor(self, settings: Settings) -> bool:
        return False


class Counts(FromCounts):
    title, engines = "Counting", (Svd(),)
    knobs = frozenset({"window", "dim", "smoothing"})
    loss_parts = ("share unexplained",)
    about_loss = (
        "Nothing is trained. This is the share of the PPMI table that the vectors miss, "
        "as the SVD's dimensions are added, strongest first."
    )
    defined_in = "w2v_core.training.counting.ppmi"

    def definition(self, settings: Settings) -> str:
        return "ppmi"

    def timeline(self, settings: Resolved) -> tuple[str, int]:
        return "dimension", settings.dim


class GloVe(FromCounts):
    title, engines = "GloVe", (FastAdaGrad(), TorchAdaGrad())
    knobs = frozenset({"window", "dim", "epochs", "learning_rate", "seed", "engine"})
    knobs |= {"x_max", "fit_zeros"}
    loss_parts = ("weighted error",)
    second_table_holds_words = False  # it is already part of the first
    about_loss = (
        "How far each pair's score is from the log of its count, squared, with rare pairs "
        "weighing less. It is given as a share of the untrained error."
    )
    defined_in = "w2v_core.training.counting.glove"

    def definition(self, settings: Settings) -> str:
        return "GloVe"

    def automatic(self, corpus: Corpus, settings: Settings, engine: Engine) -> dict[str, Any]:
        epochs = np.interp(np.log1p(len(corpus.tokens)), np.log(GLOVE_TOKENS), GLOVE_EPOCHS)
        is_short = len(corpus.tokens) < SHORT_TEXT
        x_max = SHORT_X_MAX if is_short else GLOVE_X_MAX
        own = {"epochs": round(epochs), "x_max": x_max, "fit_zeros": is_short}
        return super().automatic(corpus, settings, engine) | own

    def untrained(self, corpus: Corpus, settings: Resolved) -> Snapshot:
        start = super().untrained(corpus, settings)
        start.centre[:] += start.context
        return start
