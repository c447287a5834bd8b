"""UMAP (McInnes, Healy and Melville, 2018), set up for a few thousand word vectors."""

import warnings

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.cosines import nearest, unit
from w2v_core.maps.projection import align, flatten, spread

FEWEST_WORDS = 5
EPOCHS = 150


def umap_layout(
    rows: Floats, dimensions: int = 2, neighbours: int = 15, min_distance: float = 0.3
) -> Floats:
    """A map that keeps cosine neighbours together, turned to match the PCA map of the same rows.

    UMAP blows the smallest differences up to full size, so its map is scaled back to the vectors'
    real spread: words that have collapsed onto one direction look collapsed.

    Under five words there is no neighbourhood to keep, and the PCA map is returned. Do not call
    this from two threads at once: numba can abort the process.
    """
    directions = unit(rows).astype(np.float32)
    start, _ = flatten(rows, dimensions)
    if len(rows) < FEWEST_WORDS:
        return start
    import umap

    # All words share one direction, which says nothing about any of them and blurs the clusters.
    directions = unit(directions - directions.mean(axis=0))
    # At this size exact neighbours are quicker than UMAP's own search. Each word is its own first.
    ids = np.column_stack([np.arange(len(rows)), nearest(directions, max(neighbours - 1, 1))])
    distances = 1 - np.take_along_axis(directions @ directions.T, ids, axis=1)
    distances[:, 0] = 0
    # UMAP stretches each axis of its start to one length, so none may be flat.
    jitter = np.random.default_rng(0).normal(0, 1e-4 * start.std() + 1e-12, start.shape)
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        points = umap.UMAP(
            n_components=dimensions,
            n_neighbors=ids.shape[1],
            min_dist=min_distance,
            precomputed_knn=(ids.astype(np.int32), distances.clip(0)),
            init=(start + jitter).astype(np.float32),
            n_epochs=EPOCHS,
            compatibility_layout=True,  # compiles in a quarter of the newer layout's time
            random_state=0,
        ).fit_transform(directions)
    points = align(points, start)
    return points * spread(rows) / (np.abs(points).max() or 1)
