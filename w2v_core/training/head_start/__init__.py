"""A head start: begin from vectors that were learned elsewhere, and let this text move them.

A word takes its own rows if the start has them, and a phrase the mean of its parts' rows.
Any other word is guessed from the words round it, as a reader would.
"""

from typing import Any

import numpy as np

from w2v_core import english
from w2v_core.arrays import Floats
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.sizes import two_digits
from w2v_core.errors import InputError
from w2v_core.settings import Resolved
from w2v_core.start_file import RANDOM, StartFile
from w2v_core.training.head_start.borrowing import borrowed_rows, is_borrowed, lenders
from w2v_core.training.head_start.guessing import guess_unknown
from w2v_core.training.head_start.loss import sampled_losses

__all__ = ["adapted", "add_to", "is_borrowed", "lenders", "sampled_losses"]

MOST_DIMENSIONS = 300
# Lighter than from random: long training forgets the start, and a long text does so sooner.
TOKENS, EPOCHS, RATES = (3e4, 1e5, 8e6), (10, 5, 3), (0.025, 0.02, 0.02)
HIGHEST_SUBSAMPLE = 1e-3  # the start knows the commonest words already


def adapted(automatic: dict[str, Any], start: str, tokens: int) -> dict[str, Any]:
    """The automatic settings, changed to suit the start."""
    if start == RANDOM:
        return automatic
    dim = start.vectors.dim if isinstance(start, StartFile) else english.DIM
    epochs, rate = (np.interp(np.log1p(tokens), np.log(TOKENS), row) for row in (EPOCHS, RATES))
    return automatic | {
        "dim": min(dim, MOST_DIMENSIONS),
        "epochs": round(epochs),
        "learning_rate": two_digits(rate),
        "subsample": min(automatic["subsample"], HIGHEST_SUBSAMPLE),
    }


def add_to(tables: Floats, corpus: Corpus, settings: Resolved) -> None:
    """Add the start to a stack of small random tables: the centre table, and perhaps the other."""
    known, rows = borrowed_rows(corpus.words, settings.start, settings.dim)
    if np.count_nonzero(known) < 2:
        raise InputError(
            f"The head start, {settings.start}, knows fewer than two of this text's words. "
            "Start from random, or from a vectors file in the text's language."
        )
    rows = rows[: len(tables)]
    tables[: len(rows), known, : rows.shape[2]] += rows
    if not known.all():
        guess_unknown(tables[: len(rows)], known, corpus)
