"""The two engines: how they differ, and what they cost."""

import math
from typing import Any

import numpy as np

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.sizes import two_digits
from w2v_core.settings import Resolved, Settings
from w2v_core.start_file import RANDOM
from w2v_core.training.models.base import Engine, Model, Trainer
from w2v_core.training.sampling import expected_windows
from w2v_core.training.schedule import BATCH, falling_rate
from w2v_core.training.snapshot import Snapshot

# Adam's steps are larger and far slower, so the torch engine has (tokens to read, learning rate).
ADAM = 60_000, 0.01
NEGATIVE_ON_TOPICS = 60 * 4000, 0.05
# No word of `topics` is in its own window, so a softmax that trains long pushes a topic apart.
SOFTMAX_ON_TOPICS = 5 * 4000, 0.01
MOST_ADAM_EPOCHS = 60
ADAM_AFTER_HEAD_START = 0.002  # a higher rate wipes out what was borrowed
CBOW_READS = 2  # times as much: a window is one example, where skip-gram makes several of it

ADAM_COPIES = 5  # of the tables: torch's own, the gradient as it is summed, and two running means
AUTOGRAD_COPIES = 4  # of each row that a batch reads
PAIR_BYTES = 32  # an epoch's pairs, their order, the shuffled pairs, and the last epoch's
TOKEN_BYTES = 30  # what subsampling and the windows take on the way


class Fast(Engine):
    """Gradient descent with a hand-derived step, compiled by numba. It is all in fast/."""

    name, limit_seconds = "fast", 2 * 3600
    is_quick, uses_adam = True, False

    def smallest_radius(self, settings: Resolved) -> int:
        return 1

    def rate_at(self, settings: Resolved, progress: float) -> float:
        return falling_rate(settings, progress)

    def adapted(
        self, automatic: dict[str, Any], corpus: Corpus, settings: Settings, model: Model
    ) -> dict[str, Any]:
        if settings.architecture != "cbow":
            return automatic
        # CBOW shares one gradient out among a whole window, so a wide window needs a higher rate.
        boost = np.clip(automatic["window"] / 2, 1, 4)
        return automatic | {"learning_rate": two_digits(boost * automatic["learning_rate"])}

    def epoch_seconds(self, corpus: Corpus, settings: Resolved, model: Model) -> float:
        from w2v_core.training.fast.cost import epoch_seconds

        return epoch_seconds(corpus, settings)

    def working_bytes(self, corpus: Corpus, settings: Resolved, model: Model) -> int:
        from w2v_core.training.fast.cost import working_bytes

        return working_bytes(corpus, settings)

    def trainer(self, corpus: Corpus, settings: Resolved, model: Model, start: Snapshot) -> Trainer:
        from w2v_core.training.fast.engine import FastEngine

        return FastEngine(corpus, settings, start)


class Torch(Engine):
    """A model's definition in losses.py, trained with autograd and Adam by torch_engine.py."""

    name, limit_seconds = "torch", 600
    is_quick, uses_adam = False, True

    def adapted(
        self, automatic: dict[str, Any], corpus: Corpus, settings: Settings, model: Model
    ) -> dict[str, Any]:
        budget, rate = ADAM
        if corpus.synthetic and corpus.name == "topics":
            budget, rate = NEGATIVE_ON_TOPICS if model.draws_negatives else SOFTMAX_ON_TOPICS
        elif settings.architecture == "cbow":
            budget *= CBOW_READS
        if settings.start != RANDOM:
            rate = ADAM_AFTER_HEAD_START
        epochs = min(max(round(budget / max(len(corpus.tokens), 1)), 1), MOST_ADAM_EPOCHS)
        return automatic | {"epochs": epochs, "learning_rate": rate}

    def epoch_seconds(self, corpus: Corpus, settings: Resolved, model: Model) -> float:
        """For each batch: an overhead, Adam's pass over both tables, and the rows that it reads."""
        windows, around = expected_windows(corpus, settings, settings.window)
        words, cbow = len(corpus.words), settings.architecture == "cbow"
        rows = model.batch_rows(words, settings)[0] + 2 * settings.window * cbow
        batch = 6e-4 + 5e-9 * words * settings.dim + BATCH * rows * (60e-9 + 2.5e-9 * settings.dim)
        return math.ceil((windows if cbow else windows * around) / BATCH) * batch

    def working_bytes(self, corpus: Corpus, settings: Resolved, model: Model) -> int:
        windows, around = expected_windows(corpus, settings, settings.window)
        words, cbow = len(corpus.words), settings.architecture == "cbow"
        in_batch = BATCH * (model.batch_rows(words, settings)[1] + 2 * settings.window * cbow)
        rows = ADAM_COPIES * 2 * words + AUTOGRAD_COPIES * in_batch
        as_windows = 3 * 4 * 2 * settings.window  # a row of ids: drawn, shuffled, and the last
        examples = windows * (as_windows if cbow else max(PAIR_BYTES * around, as_windows))
        return int(4 * settings.dim * rows + examples + TOKEN_BYTES * len(corpus.tokens))

    def trainer(self, corpus: Corpus, settings: Resolved, model: Model, start: Snapshot) -> Trainer:
        from w2v_core.training.torch_engine import TorchEngine

        module = model.in_torch(settings, corpus.counts, start.centre, start.context, sparse=False)
        return TorchEngine(corpus, settings, module)


FAST, TORCH = Fast(), Torch()
