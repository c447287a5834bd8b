"""Whether a run can start at all."""

import numpy as np

from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import InputError
from w2v_core.settings import Resolved
from w2v_core.training.models import engine_of, model_of


def refuse_if_untrainable(corpus: Corpus, settings: Resolved) -> None:
    if np.count_nonzero(corpus.counts) < 2:
        raise InputError(
            "The text has fewer than two different words. Add text, or lower the minimum count."
        )
    if np.diff(corpus.offsets).max() < 2:
        raise InputError(
            "No sentence has two words, so no word has a context. Use running text, not a list."
        )
    engine, able = engine_of(settings), model_of(settings).engines_for(settings)
    if engine not in able:
        what = "make deliberate mistakes"
        if engine not in model_of(settings).engines:
            what = f"train the {settings.objective} objective"
        raise InputError(
            f"The {engine.name} engine cannot {what}. "
            f"Set the engine to {able[0].name} or to automatic."
        )
