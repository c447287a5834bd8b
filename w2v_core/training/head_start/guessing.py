"""Rows for the words that a start lacks, from the known words that stand near them."""

from typing import Any

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.corpus.corpus import Corpus
from w2v_core.cosines import unit
from w2v_core.training.sampling import keep_probability

REACH = 5  # words on each side that count as clues
MOST_USES = 200_000  # of unknown words, that are looked at
SUBSAMPLE = 1e-4  # a clue weighs what subsampling would keep of it, as "the" says little


def guess_unknown(tables: Floats, known: np.ndarray, corpus: Corpus) -> None:
    """Each is a typical known row, moved the way that its clues differ from all the clues.

    Plain averages of clues are much alike, and would put every unknown word in one clump.
    """
    clues = _clues(corpus, known)
    weights = clues.sum(axis=1)[:, None]
    for table in tables:
        rows = table[known]
        sums, middle = clues @ rows, rows.mean(axis=0)
        differences = sums - weights * sums.sum(axis=0) / (weights.sum() or 1)
        spread = np.median(np.linalg.norm(rows - middle, axis=1))
        # A word without clues goes the way of its small random row.
        table[~known] = middle + spread * unit(np.where(weights, differences, table[~known]))


def _clues(corpus: Corpus, known: np.ndarray) -> Any:
    """A sparse table: how much each known word (a column) stands near each unknown (a row)."""
    from scipy import sparse  # slow to import

    places = np.flatnonzero(~known[corpus.tokens])
    places = places[:: len(places) // MOST_USES + 1]
    sentences = np.searchsorted(corpus.offsets, places, side="right")[:, None]
    around = places[:, None] + np.arange(-REACH, REACH + 1)
    inside = (corpus.offsets[sentences - 1] <= around) & (around < corpus.offsets[sentences])
    words, near = corpus.tokens[places.repeat(inside.sum(axis=1))], corpus.tokens[around[inside]]
    weights = keep_probability(corpus.counts, SUBSAMPLE)[near]
    return sparse.csr_array((weights, (words, near)), shape=(len(known),) * 2)[~known][:, known]
