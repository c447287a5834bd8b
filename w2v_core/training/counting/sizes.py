"""How large a table of counts will be, worked out without counting."""

import numpy as np

from w2v_core.corpus.corpus import Corpus

USES_AT_ONCE = 3000  # few enough for their windows to stay in the processor's cache
ZEROS_PER_CELL = 2  # drawn for each cell that is not 0, if GloVe is to fit any
SPARE_DIRECTIONS = 32  # carried along by the SVD, which makes the wanted ones settle sooner
LONGEST_BLOCK = 2048  # cells
FEWEST_BLOCKS = 16  # in an epoch
STEPS_TO_DOUBLE = 4  # words whose counts are this close are reckoned as one kind


def pairs_met(corpus: Corpus, window: int) -> float:
    """How many times a word has another in its window."""
    lengths = np.diff(corpus.offsets)
    reach = np.clip(lengths - 1, 0, window)
    return float(np.sum(reach * (2 * lengths - reach - 1)))


def filled_cells(corpus: Corpus, window: int) -> float:
    """How many cells are not 0, were the words in random order. Real text repeats itself more."""
    counts = corpus.counts[corpus.counts > 0]
    kinds = np.rint(STEPS_TO_DOUBLE * np.log2(counts)).astype(int)
    words = np.bincount(kinds)
    shares = np.bincount(kinds, counts) / np.maximum(words, 1) / counts.sum()
    meetings = pairs_met(corpus, window) * np.outer(shares, shares)
    return float(words @ -np.expm1(-meetings) @ words)


def block_cells(cells: float) -> int:
    return int(np.clip(cells // FEWEST_BLOCKS, 1, LONGEST_BLOCK))
