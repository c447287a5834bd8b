"""Values for the settings that the user left automatic.

A short text needs many passes, a wide window and few dimensions; a long one needs the opposite.
No automatic value depends on k, the window or the exponent, so a slider changes one thing only.

>>> for_size("dim", 30_000), for_size("dim", 200_000), for_size("dim", 8_000_000)
(32, 48, 96)
"""

from typing import Any

import numpy as np

from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved, Settings

# fmt: off
TOKENS =              (3e3,   3e4,   1e5,   5e5,   2e6,   8e6,   1e8)
BY_SIZE = {
    "min_count":      (2,     3,     4,     5,     5,     10,    20),
    "dim":            (16,    26,    48,    64,    64,    96,    96),
    "window":         (12,    12,    10,    8,     8,     8,     5),
    "epochs":         (40,    17,    11,    10,    9,     10,    2),
    "learning_rate":  (0.05,  0.05,  0.04,  0.04,  0.04,  0.035, 0.025),
    "subsample":      (3e-3,  4e-4,  3e-4,  1e-4,  1e-4,  1e-4,  1e-4),
}
# fmt: on
WHOLE_NUMBERS = ("min_count", "window", "epochs")
DIM_STEP = 16  # whole vector registers for the fast engine
TINY_TEXT = 500  # tokens; such a text keeps every word, however rare or common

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
        automatic["learning_rate"] = _tidy(boost * automatic["learning_rate"])
    return Resolved(**{**automatic, **settings.changed(), "engine": engine})


def min_count(tokens: int) -> int:
    """The fewest uses that earn a word a vector, in a text of this many tokens."""
    return 1 if tokens < TINY_TEXT else for_size("min_count", tokens)


def for_size(name: str, tokens: int) -> Any:
    """Read a setting off the table, along straight lines on logarithmic axes."""
    value = np.exp(np.interp(np.log(max(tokens, 1)), np.log(TOKENS), np.log(BY_SIZE[name])))
    if name == "dim":
        return DIM_STEP * round(value / DIM_STEP)
    return round(value) if name in WHOLE_NUMBERS else _tidy(value)


def _for_adam(corpus: Corpus, objective: str) -> dict[str, Any]:
    budget, rate = TORCH
    if corpus.synthetic and corpus.name == "topics":
        budget, rate = NEGATIVE_ON_TOPICS if objective == "negative" else SOFTMAX_ON_TOPICS
    epochs = round(budget / max(len(corpus.tokens), 1))
    return {"epochs": min(max(epochs, 1), MOST_TORCH_EPOCHS), "learning_rate": rate}


def _tidy(value: float) -> float:
    return float(f"{value:.2g}")
