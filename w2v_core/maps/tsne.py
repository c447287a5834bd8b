"""Exact t-SNE (van der Maaten and Hinton, 2008), for a few hundred words.

At that size it takes a fraction of a second, less than UMAP needs to load.

    p_ij ∝ exp(β_i · cosine_ij),   q_ij ∝ w_ij = 1 / (1 + |y_i − y_j|²)
    gradient of KL(p ‖ q) at y_i = 4 Σ_j (p_ij − q_ij) · w_ij · (y_i − y_j)
"""

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.cosines import unit
from w2v_core.maps.projection import align, flatten
from w2v_core.steps import Progress, Steps

PERPLEXITY = 25  # about how many neighbours each word attends to
FEWEST_WORDS = 6
# Rounds, how much attraction is exaggerated, and momentum. Groups find their places first.
STAGES = ((80, 8.0, 0.5), (270, 1.0, 0.8))
HALVINGS = 20


def tsne(rows: Floats) -> Steps[Floats]:
    """A flat map that keeps cosine neighbours together. The same rows give the same map."""
    start, _ = flatten(rows)
    if len(rows) < FEWEST_WORDS or not start.any():
        return start
    p = affinities(unit(rows).astype(np.float32))
    points = (0.01 * start / start.std()).astype(np.float32)
    move = np.zeros_like(points)
    for stage, (rounds, exaggeration, momentum) in enumerate(STAGES):
        attraction = exaggeration * p
        for done in range(rounds):
            yield Progress((stage + done / rounds) / len(STAGES), "Drawing the map")
            move = momentum * move - len(rows) / (4 * exaggeration) * gradient(attraction, points)
            points += move
    return align(points, start)


def gradient(p: Floats, points: Floats) -> Floats:
    squares = np.square(points).sum(axis=1)
    w = 1 / (points @ (-2 * points.T) + squares + (squares + 1)[:, None])
    np.fill_diagonal(w, 0)
    pulls = (p - w / w.sum()) * w
    return 4 * (pulls.sum(axis=1, keepdims=True) * points - pulls @ points)


def affinities(directions: Floats) -> Floats:
    """Each word's β is found by bisection, so that all attend to equally many neighbours."""
    cosines = directions @ directions.T
    np.fill_diagonal(cosines, -2)
    cosines -= cosines.max(axis=1, keepdims=True)
    wanted = np.log(min(PERPLEXITY, len(directions) / 4))
    log_beta = np.full((len(directions), 1), 3, np.float32)
    for halving in range(HALVINGS):
        exponents = (np.exp(log_beta) * cosines).clip(-40)
        p = np.exp(exponents)
        totals = p.sum(axis=1, keepdims=True)
        entropy = np.log(totals) - (p * exponents).sum(axis=1, keepdims=True) / totals
        log_beta += np.sign(entropy - wanted) * np.float32(2 / 2**halving)
    p /= totals
    return (p + p.T) / (2 * len(p))
