"""Values for the settings that the user left automatic."""

from typing import Any

import numpy as np

from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved, Settings

WALKTHROUGH_RECIPE = {"epochs": 60, "learning_rate": 0.05, "window": 2, "dim": 16}

# fmt: off
TOKENS =              (3e3,  3e4,  3e5,  2e6,  8e6,  1e8)
BY_SIZE = {
    "min_count":      (2,    3,    4,    5,    5,    20),
    "dim":            (24,   32,   48,   64,   96,   96),
    "window":         (10,   12,   10,   6,    6,    5),
    "epochs":         (60,   40,   14,   4,    10,   2),
    "learning_rate":  (0.05, 0.05, 0.05, 0.05, 0.05, 0.025),
    "subsample":      (3e-3, 1e-3, 3e-4, 1e-4, 1e-4, 1e-4),
}
# fmt: on
TORCH_PAIRS = 500_000


def for_size(name: str, tokens: int) -> float:
    """Read a setting off the table, along straight lines on logarithmic axes."""
    value = np.exp(np.interp(np.log(max(tokens, 1)), np.log(TOKENS), np.log(BY_SIZE[name])))
    return float(f"{value:.2g}")


def min_count(tokens: int) -> int:
    """The fewest uses that earn a word a vector, in a text of this many tokens."""
    return 1 if tokens < 500 else round(for_size("min_count", tokens))


def resolve(settings: Settings, corpus: Corpus) -> Resolved:
    """Fill in every automatic setting. A value that the user set stays."""
    needs_torch = settings.objective != "negative" or settings.mistake != "none"
    engine = settings.engine or ("torch" if needs_torch else "fast")
    tokens = len(corpus.tokens)
    automatic: dict[str, Any] = {
        name: round(for_size(name, tokens)) for name in ("dim", "window", "epochs")
    }
    automatic |= {name: for_size(name, tokens) for name in ("learning_rate", "subsample")}
    automatic |= corpus.defaults
    if engine == "torch":
        pairs = tokens * min(
            2 * (settings.window or automatic["window"]), tokens / max(corpus.sentence_count, 1)
        )
        automatic |= {
            "learning_rate": 0.02,
            "epochs": int(np.clip(TORCH_PAIRS / max(pairs, 1), 1, 60)),
        }
        if corpus.synthetic and corpus.name == "topics":
            automatic |= WALKTHROUGH_RECIPE
    return Resolved(**{**automatic, **settings.changed(), "engine": engine})
