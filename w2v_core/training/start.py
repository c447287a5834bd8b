"""Whether a run can start at all, and where it starts."""

import numpy as np

from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import InputError
from w2v_core.settings import Resolved
from w2v_core.start_file import RANDOM
from w2v_core.training import head_start
from w2v_core.training.models import engine_of, model_of
from w2v_core.training.snapshot import Snapshot


def refuse_if_untrainable(corpus: Corpus, settings: Resolved) -> None:
    if np.count_nonzero(corpus.counts) < 2:
        raise InputError(
            "The text has fewer than two different words. Add text, or lower the minimum count."
        )
    if np.diff(corpus.offsets).max() < 2:
        raise InputError(
            "No sentence has two words, so no word has a context. Use running text, not a list."
        )
    engine, able = engine_of(settings), model_of(settings).engines
    if engine not in able:
        raise InputError(
            f"The {engine.name} engine cannot train the {settings.objective} objective. "
            f"Set the engine to {able[0].name} or to automatic."
        )


def first_snapshot(corpus: Corpus, settings: Resolved) -> Snapshot:
    """Small random tables, plus whatever a head start has to give."""
    model = model_of(settings)
    random = model.untrained(corpus, settings)
    if settings.start == RANDOM:
        return random
    tables = np.stack([random.centre, random.context])
    # A context table that was learned by negative sampling means nothing to a softmax.
    head_start.add_to(tables if model.draws_negatives else tables[:1], corpus, settings)
    centre, context = tables[0], tables[0 if settings.mistake == "one_table" else 1]
    losses = random.positive_loss, random.negative_loss
    if model.draws_negatives:
        radius = engine_of(settings).smallest_radius(settings)
        losses = head_start.sampled_losses(corpus, settings, radius, centre, context) or losses
    return Snapshot(0.0, 0, *losses, centre, context)
