"""Which way up a run's map is drawn.

A map has no up or left of its own. After a slider moves, the new run is turned to match the last
one, and the turn goes in the link as a few letters, so that the link gives the same picture.

>>> from_text(to_text(np.array([[0.0, 1.0], [1.0, 0.0]])), axes=2).round(2).tolist()
[[0.0, 1.0], [1.0, 0.0]]
"""

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.maps.projection import best_turn


def to_text(turn: Floats) -> str:
    return np.rint(127 * turn).astype(np.int8).tobytes().hex()


def from_text(text: str, axes: int) -> Floats:
    """No turn at all, if the text is not one for this many axes."""
    try:
        rounded = np.frombuffer(bytes.fromhex(text), np.int8).reshape(axes, axes)
    except ValueError:
        return np.eye(axes)
    left, _, right = np.linalg.svd(rounded / 127)
    return left @ right


def towards(reference: Floats, points: Floats, text: str, least_gain: float) -> str:
    """The turn that best lays `points` over `reference`, if it beats the present one by enough."""
    axes = points.shape[1]
    reference = np.pad(reference, [(0, 0), (0, 1)])[:, :axes]  # 2-D and 3-D maps match too
    best = best_turn(points, reference)
    gain = np.sum(points @ (best - from_text(text, axes)) * reference)
    enough = least_gain * np.linalg.norm(points) * np.linalg.norm(reference)
    return to_text(best) if gain > enough else text
