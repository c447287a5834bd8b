"""Which words are too rare to trust.

A word with a handful of uses lands wherever those few sentences put it. There are so many such
words that, by luck alone, some land nearer to any word than its real neighbours.
"""

from typing import NamedTuple

import numpy as np

from w2v_core.vectors import Match, Vectors, highest

FEWEST_USES, AMPLE_USES = 3, 50
AMPLE_TOKENS = 1_500_000  # a shorter text has few words with ample uses, so less is asked of it


class Neighbours(NamedTuple):
    trusted: list[Match]
    rare: list[Match]  # set apart from among the plain nearest
    least_uses: int


def least_uses(vectors: Vectors) -> int:
    """How many uses a word needs. It grows with the root of the text's length, from 3 to 50."""
    if vectors.counts is None:
        return 0
    share = min(vectors.counts.sum() / AMPLE_TOKENS, 1)
    return max(round(AMPLE_USES * np.sqrt(share)), FEWEST_USES)


def is_common(vectors: Vectors, least: int) -> np.ndarray:
    return np.ones(len(vectors), bool) if vectors.counts is None else vectors.counts >= least


def trusted_neighbours(vectors: Vectors, word: int, count: int = 10) -> Neighbours:
    """A rare word's real neighbours are rare too, so half of its own uses are always enough."""
    least = least_uses(vectors)
    if vectors.counts is not None and vectors.words[word] not in vectors.built:
        least = min(least, max(int(vectors.counts[word]) // 2, FEWEST_USES))
    others = np.arange(len(vectors)) != word
    others[len(vectors) - len(vectors.built) :] = False
    if not (others & is_common(vectors, least)).any():
        least = 0
    common, cosines = is_common(vectors, least), vectors.directions @ vectors.directions[word]

    def nearest(among: np.ndarray) -> list[int]:
        ids = np.flatnonzero(among)
        return ids[highest(cosines[ids], count)].tolist()

    trusted, rare = nearest(others & common), [i for i in nearest(others) if not common[i]]
    matches = ([Match(vectors.words[i], float(cosines[i])) for i in ids] for ids in (trusted, rare))
    return Neighbours(next(matches), next(matches), least)
