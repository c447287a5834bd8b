"""Flatten word vectors into a map, and turn one map to match another.

>>> line = np.array([[0.0, 0.0, 0.0], [1.0, 1.0, 0.0], [5.0, 5.0, 0.0]])
>>> points, shares = pca(line)
>>> points.shape, shares.round(2).tolist()
((3, 2), [1.0, 0.0])
>>> bool(np.allclose(align(-points, points), points))
True
"""

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.cosines import unit

COLLAPSED = 0.1  # a `spread` under this is a mean cosine over 0.99


def flatten(vectors: Floats, axes: int = 2) -> tuple[Floats, Floats]:
    """The PCA map of word vectors, or of a stack of tables, and each axis's share of the variance.

    Vectors are scaled to length 1 first, so that distance follows cosine and maps share a scale.
    """
    return pca(unit(vectors), axes)


def spread(vectors: Floats) -> Floats:
    """How far directions lie from their mean: √(1 − mean cosine), so 0 if all point one way."""
    return np.sqrt(unit(vectors).var(axis=-2).sum(axis=-1))


def pca(rows: Floats, dimensions: int = 2) -> tuple[Floats, Floats]:
    """The rows along their directions of greatest spread, and each one's share of the variance.

    `rows` is (words, dim), or a stack of such tables. Directions that the rows lack, as with two
    words or dimension 2 in a 3-D map, come out as zeros.
    """
    centred = rows - rows.mean(axis=-2, keepdims=True, dtype=np.float64)
    words, dim = centred.shape[-2:]
    # XᵀX and XXᵀ have the same non-zero eigenvalues, so decompose whichever is smaller.
    square = centred.mT @ centred if dim <= words else centred @ centred.mT
    variances, directions = np.linalg.eigh(square)
    variances = np.maximum(variances[..., ::-1], 0)
    top, directions = variances[..., :dimensions], directions[..., ::-1][..., :dimensions]
    found = centred @ directions if dim <= words else directions * np.sqrt(top)[..., None, :]

    # An eigenvector's sign is arbitrary. Fix it, so that the same rows always give the same map.
    found *= np.where(np.sum(found**3, axis=-2, keepdims=True) < 0, -1, 1)
    points = np.zeros((*centred.shape[:-1], dimensions))
    shares = np.zeros((*centred.shape[:-2], dimensions))
    total = variances.sum(axis=-1, keepdims=True)
    points[..., : top.shape[-1]] = found
    shares[..., : top.shape[-1]] = top / np.where(total > 0, total, 1)
    return points, shares


def best_turn(points: Floats, reference: Floats) -> Floats:
    """The rotation or reflection R that brings `points @ R` closest to `reference`.

    This is the orthogonal Procrustes problem. Both may be stacks of maps.
    """
    left, _, right = np.linalg.svd(points.mT @ (reference - reference.mean(axis=-2, keepdims=True)))
    return left @ right


def align(points: Floats, reference: Floats) -> Floats:
    """Turn, mirror and shift a map to lie over `reference`. No distance in it changes."""
    centred = points - points.mean(axis=0)
    return centred @ best_turn(centred, reference) + reference.mean(axis=0)
