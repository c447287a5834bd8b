"""How close a model has come to the optimum, and the vectors that the optimum gives directly."""

from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.cosines import nearest
from w2v_core.settings import Resolved, Settings
from w2v_core.steps import Steps
from w2v_core.theory.optimum import Optimum
from w2v_core.theory.variants import variant
from w2v_core.training.models import engine_of
from w2v_core.training.snapshot import Snapshot

OFTEN = 20  # times an epoch; a rarer pair is met too seldom to settle
FEWEST_PAIRS, MOST_PAIRS = 200, 1500
SETTLED_TOKENS = 900_000
NEIGHBOURS = 10

Cells = tuple[Ints, Ints]  # rows and columns of an Optimum's tables


class Fit(NamedTuple):
    """Learned scores against the best ones. A perfect model has 1, 1 and 0."""

    correlation: float
    slope: float
    mean_error: float


def frequent_pairs(optimum: Optimum) -> Cells:
    """The pairs that training meets often. In a short text, the most frequent that there are."""
    true = optimum.true.ravel()
    seen = np.flatnonzero(true > 0)
    count = np.clip(np.count_nonzero(true >= OFTEN), FEWEST_PAIRS, MOST_PAIRS)
    chosen = seen[np.argsort(-true[seen], kind="stable")[:count]]
    return np.divmod(chosen, len(optimum.ids))


def learned_scores(snapshot: Snapshot, optimum: Optimum, cells: Cells) -> Floats:
    centres, contexts = optimum.ids[cells[0]], optimum.ids[cells[1]]
    return np.sum(snapshot.rows(centres) * snapshot.rows(contexts, "context"), axis=1, dtype=float)


def fit(best: Floats, learned: Floats) -> Fit:
    """Where either side does not vary at all, the correlation and the slope count as 0.

    >>> fit(np.array([0.0, 1.0, 2.0]), np.array([1.0, 3.0, 5.0]))
    Fit(correlation=1.0, slope=2.0, mean_error=2.0)
    """
    x, y = best - best.mean(), learned - learned.mean()
    error = float(np.mean(learned - best))
    if min(x @ x, y @ y) < 1e-18:
        return Fit(0.0, 0.0, error)
    return Fit(float(x @ y / np.sqrt((x @ x) * (y @ y))), float(x @ y / (x @ x)), error)


def longer_runs(corpus: Corpus, settings: Resolved) -> list[Settings]:
    """Settings for k = 1, 5 and 20. Clusters form long before the scores settle, so a small
    corpus is read more often than usual."""
    epochs = settings.epochs
    if corpus.synthetic and engine_of(settings).is_quick:
        epochs = max(epochs, min(SETTLED_TOKENS // len(corpus.tokens), 1000))
    return [variant(settings, k=k, epochs=epochs) for k in (1, 5, 20)]


def empty_rows(optimum: Optimum) -> int:
    """How many words have no positive best score, and so nothing for the SVD to work with."""
    return int(np.count_nonzero(optimum.scores.max(axis=1) <= 0))


def svd_vectors(optimum: Optimum, dim: int) -> Steps[Floats]:
    """Word vectors with no training: U·√S from the table of best scores, cut off below at 0.

    That table is Levy and Goldberg's "shifted positive PMI", with the run's own noise in it.
    """
    from scipy.sparse import csr_array

    from w2v_core.training.counting.ppmi import svd

    return (yield from svd(csr_array(np.maximum(optimum.scores, 0)), dim)).words


def shared_neighbours(first: Floats, second: Floats) -> tuple[float, float]:
    """The share of a word's neighbours that two sets of vectors agree on, and that of chance."""
    count = int(np.clip(len(first) // 5, 1, NEIGHBOURS))
    ours, theirs = nearest(first, count), nearest(second, count)
    return float((ours[:, :, None] == theirs[:, None]).any(axis=2).mean()), count / (len(first) - 1)
