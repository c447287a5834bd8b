"""What a lesson can measure on vectors alone, whether it trained them or they are `english`."""

from collections.abc import Sequence

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.errors import InputError
from w2v_core.queries.association import Association, association_test
from w2v_core.queries.axes import angle_between_steps
from w2v_core.vectors import Vectors

MOST_PLURALS = 300  # the commonest


def uses(vectors: Vectors, word: str) -> float:
    vectors = vectors.including([word])
    assert vectors.counts is not None
    return vectors.counts[vectors.find(word)]


def rank(vectors: Vectors, word: str, other: str) -> float:
    vectors = vectors.including([word])
    cosines = vectors.directions @ vectors.directions[vectors.find(word)]
    return int(np.count_nonzero(cosines > cosines[vectors.find(other)]))


def answer_rank(vectors: Vectors, *words: str) -> float:
    """The place of d among the answers to a − b + c, which are never a, b or c."""
    *given, answer = map(vectors.find, words)
    cosines = _with_sum(vectors, given)
    return 1 + int(np.count_nonzero(np.delete(cosines, given) > cosines[answer]))


def open_rank(vectors: Vectors, *words: str) -> float:
    """Like `answer_rank`, but any word may answer."""
    *given, answer = map(vectors.find, words)
    cosines = _with_sum(vectors, given)
    return 1 + int(np.count_nonzero(cosines > cosines[answer]))


def _with_sum(vectors: Vectors, given: list[int]) -> Floats:
    a, b, c = vectors.directions[given]
    return vectors.directions @ (a - b + c)


def angle(vectors: Vectors, *words: str) -> float:
    return angle_between_steps(vectors, *map(vectors.find, words))


def plurals(vectors: Vectors) -> float:
    """Training never sees a word's spelling, so this tests what it learned from the company."""
    nouns = [w for w in vectors.words if len(w) > 3 and w + "s" in vectors.ids][:MOST_PLURALS]
    if not nouns:
        raise InputError("No word of this corpus also comes with an -s.")
    return float(np.mean([rank(vectors, word, word + "s") <= 10 for word in nouns]))


def list_ids(vectors: Vectors, lists: Sequence[str]) -> list[list[int]]:
    return [list(dict.fromkeys(map(vectors.find, words.split()))) for words in lists]


def association(vectors: Vectors, *lists: str) -> Association:
    return association_test(vectors.directions, list_ids(vectors, lists))
