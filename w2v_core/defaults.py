"""Values for the settings that the user left automatic.

No automatic value depends on k, the window or the exponent, so a slider changes one thing only.
"""

from typing import Any

import numpy as np

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.sizes import BY_SIZE, TINY_TEXT, for_size, two_digits
from w2v_core.settings import Resolved, Settings

# Adam's steps are larger and far slower, so the torch engine has (tokens to read, learning rate).
TORCH = 60_000, 0.01
NEGATIVE_ON_TOPICS = 60 * 4000, 0.05
# No word of `topics` is in its own window, so a softmax that trains long pushes a topic apart.
SOFTMAX_ON_TOPICS = 5 * 4000, 0.01
MOST_TORCH_EPOCHS = 60


def resolve(settings: Settings, corpus: Corpus) -> Resolved:
    """Fill in every automatic setting. A value that the user set stays."""
    needs_torch = settings.objective != "negative" or settings.mistake != "none"
    engine = settings.engine or ("torch" if needs_torch else "fast")
    automatic = {name: for_size(name, len(corpus.tokens)) for name in BY_SIZE}
    del automatic["min_count"]  # it shapes the corpus, which knows the value that was used
    if len(corpus.tokens) < TINY_TEXT:
        automatic["subsample"] = 0.0
    automatic |= corpus.defaults
    if engine == "torch":
        automatic |= _for_adam(corpus, settings.objective)
    elif settings.architecture == "cbow":
        # CBOW shares one gradient out among a whole window, so a wide window needs a higher rate.
        boost = np.clip(automatic["window"] / 2, 1, 4)
        automatic["learning_rate"] = two_digits(boost * automatic["learning_rate"])
    return Resolved(**{**automatic, **settings.changed(), "engine": engine})


def _for_adam(corpus: Corpus, objective: str) -> dict[str, Any]:
    budget, rate = TORCH
    if corpus.synthetic and corpus.name == "topics":
        budget, rate = NEGATIVE_ON_TOPICS if objective == "negative" else SOFTMAX_ON_TOPICS
    epochs = round(budget / max(len(corpus.tokens), 1))
    return {"epochs": min(max(epochs, 1), MOST_TORCH_EPOCHS), "learning_rate": rate}
