"""How many themes a text has.

Groups that stand well apart give their own number. Real text seldom has them: every count fits
about as well, so the best fit would change with the seed. Its count is instead the number of
directions in which its passages really differ, which hardly depends on luck.
"""

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.measures.kmeans import centres_of
from w2v_core.steps import Progress, Steps
from w2v_core.themes.consensus import Search

FEWEST, MOST = 2, 20
WELL_APART = 0.65  # a silhouette; news and reviews have 0.3 to 0.55
SMALLEST_GROUP = 5  # passages, on average
# A novel, or reviews of one kind of thing, may differ in few directions and yet have much to say.
# It gets at least so many themes, unless fewer have this silhouette.
DISTINCT, TABLE_THEMES, BOOK_THEMES = 0.45, 8, 12


def choose_count(search: Search, is_book: bool, most: int) -> Steps[int]:
    size, most = len(search.searched), min(most, MOST)
    counts = range(FEWEST, int(np.clip(size // SMALLEST_GROUP, FEWEST, most)) + 1)
    fits = []
    for done, count in enumerate(counts):
        yield Progress(done / len(counts), "Choosing how many themes")
        fits.append(silhouette(search.blended, search.trial(count, 0), count))
    if max(fits) >= WELL_APART:
        return counts[np.argmax(fits)]
    room = int(np.clip(round(np.sqrt(size / 2)), FEWEST, counts[-1]))
    count = int(np.clip(round(effective_dimension(search.blended)), FEWEST, room))
    usual = BOOK_THEMES if is_book else TABLE_THEMES
    return count if fits[count - FEWEST] >= DISTINCT else max(count, min(usual, room))


def effective_dimension(rows: Floats) -> float:
    """(Σλ)² / Σλ², of the variances λ along the principal axes: the participation ratio.

    >>> effective_dimension(np.eye(5)[:3])
    3.0
    """
    spread = rows.T @ rows
    return float(np.trace(spread) ** 2 / max(np.sum(spread**2), 1e-9))


def silhouette(rows: Floats, labels: Ints, count: int) -> float:
    """1 if each row is at its group's centre, and 0 if it is as near to another's."""
    cosines = np.sort(rows @ centres_of(rows, labels, count).T)[:, -2:]
    other, own = np.sqrt((2 - 2 * cosines).clip(1e-4)).T
    return float(np.mean(1 - own / other))
