"""A vector for each passage: the sum of its terms' vectors, with rarer terms counting for more.

passage = Σ log(1 + uses) · √idf · emphasis · term
idf = log(passages / passages that use the term)
"""

from dataclasses import dataclass

import numpy as np

from w2v_core import english
from w2v_core.arrays import Floats, Ints
from w2v_core.cosines import unit
from w2v_core.memory import USE_LESS, reserved
from w2v_core.steps import Progress, Steps
from w2v_core.themes.people import people
from w2v_core.themes.space import Space
from w2v_core.vectors import highest

DIM = 64  # directions are kept, those along which passages differ most; more only cost time
SAMPLE = 10_000  # passages are enough to find them
IDF_POWER = 0.5
CONTEXT = 0.6  # how much a cut passage takes from each of its two neighbours in the text
COPIES = 4  # of the passages' vectors, while they are made
STAND_INS, CLOSE = 3, 0.4  # a typed word that the text lacks: how many replace it, how near


@dataclass(frozen=True, eq=False)
class Embedding:
    space: Space
    shown: np.ndarray  # for each term, whether it is in use
    term_rows: Floats  # weighted
    mean: Floats
    vectors: Floats  # for each different passage; zeros if it has no term
    variety: int  # how many passages differ in their terms, and not only in grammar or numbers

    @property
    def nbytes(self) -> int:
        return self.term_rows.nbytes + self.vectors.nbytes

    def vector_of(self, typed: str) -> Floats:
        total = np.zeros_like(self.mean)
        for term in self.space.terms.find(typed):
            total += self.term_rows[term] if isinstance(term, int) else self._stand_in(term)
        return unit(unit(total) - self.mean) if total.any() else total

    def _stand_in(self, word: str) -> Floats:
        """After a head start, "inexpensive" finds what "cheap" does, even if no row says it."""
        if self.space.settings.start != english.NAME or word not in english.vectors():
            return np.zeros_like(self.mean)
        general = english.vectors()
        ids = np.array([general.ids.get(term, -1) for term in self.space.terms.corpus.words])
        cosines = (general.directions @ unit(general[word]))[ids] * (ids >= 0)
        best = highest(cosines, STAND_INS)
        return (cosines[best] * (cosines[best] > CLOSE)) @ self.term_rows[best] / STAND_INS


def embed(space: Space, hide_names: bool) -> Steps[Embedding]:
    nbytes = 4 * DIM * COPIES * len(space.passages.firsts) + 3 * space.terms.corpus.nbytes
    return reserved(nbytes, "Finding themes", USE_LESS, _embed(space, hide_names))


def _embed(space: Space, hide_names: bool) -> Steps[Embedding]:
    yield Progress(0.0, "Placing the passages")
    terms = space.terms
    shown = ~people(terms) if hide_names else np.ones(len(terms), bool)
    idf = np.log((1 + terms.uses.shape[0]) / terms.held)
    worth = shown * space.emphasis * idf**IDF_POWER
    term_rows = worth.astype(np.float32)[:, None] * space.vectors
    weights = terms.uses.log1p()
    sample = unit(weights[:: weights.shape[0] // SAMPLE + 1] @ term_rows)
    sample -= sample.mean(axis=0)
    term_rows = term_rows @ np.linalg.eigh(sample.T @ sample).eigenvectors[:, -DIM:]

    yield Progress(0.5, "Placing the passages")
    vectors = unit(weights @ term_rows)
    has_terms = vectors.any(axis=1, keepdims=True)
    # What every passage has in common says nothing of any one.
    mean = vectors.sum(axis=0) / max(int(has_terms.sum()), 1)
    vectors = unit(vectors - mean * has_terms)
    if space.passages.are_cut:
        vectors = in_context(vectors, space.passages.documents[space.passages.firsts]) * has_terms
    sums = weights @ (shown * np.random.default_rng(0).random(len(terms)))
    return Embedding(space, shown, term_rows, mean, vectors, len(np.unique(sums[sums > 0])))


def in_context(vectors: Floats, documents: Ints) -> Floats:
    """A cut is arbitrary, so a passage also takes something from the one before and the next."""
    shared = CONTEXT * (documents[1:] == documents[:-1]).astype(np.float32)[:, None]
    total = vectors.copy()
    total[1:] += shared * vectors[:-1]
    total[:-1] += shared * vectors[1:]
    return unit(total)
