"""Names for a theme or a cluster: the words that many of its passages use, and few others do.

score = inside · log(inside / outside) · closeness · worth

Inside and outside are shares of the passages.
"""

from collections.abc import Iterable
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.lexicon import TITLES

if TYPE_CHECKING:
    from scipy.sparse import csr_array

NAME_WORDS = 3
SAME_START = 7  # letters make two words one for a name: "innocent" and "innocence"
# Floors, so that a group with no word of its own still has its words in some order.
LEAST_RATIO, LEAST_CLOSENESS = 1.01, 0.05


def distinctiveness(uses: "csr_array", members: Ints, closeness: Floats, worth: Floats) -> Floats:
    """For each word, which is a column of `uses`. `members` are rows of it.

    `closeness` is its cosine with the group's centre: of two words that are used alike, the one
    that means what the group does is the better. `worth` is 0 for a word that no name may have.
    """
    passages, words = uses.shape
    using = np.bincount(uses[members].indices, minlength=words)
    others = np.bincount(uses.indices, minlength=words) - using
    inside, outside = using / max(len(members), 1), (others + 1) / (passages - len(members) + 1)
    score = worth * inside * np.log(np.maximum(inside / outside, LEAST_RATIO))
    if score[using > 1].any():
        score[using == 1] = 0
    return score * closeness.clip(LEAST_CLOSENESS)


def different(words: Iterable[str], count: int = NAME_WORDS) -> list[str]:
    """The first few words, passing over those that only repeat another.

    >>> different(["wood", "woods", "gate", "garden_gate", "old_park", "hill"])
    ['wood', 'gate', 'old park']
    >>> different(["Mr Darcy", "Darcy", "art", "party"])
    ['Mr Darcy', 'art', 'party']
    """
    found: list[str] = []
    for word in (word.replace("_", " ") for word in words):
        if not any(_repeats(word, used) for used in found):
            found.append(word)
        if len(found) == count:
            break
    return found


def _repeats(first: str, second: str) -> bool:
    """Whether a part of each begins alike, as in "wood" and "old woods"."""
    pairs = product(*(set(words.lower().split()) - TITLES for words in (first, second)))
    return any(a.startswith(b[:SAME_START]) or b.startswith(a[:SAME_START]) for a, b in pairs)
