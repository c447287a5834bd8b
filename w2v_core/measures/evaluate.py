"""Score vectors on analogy questions and on people's judgements of similarity.

The rules are gensim's, so the scores can be set beside published ones: case is ignored, only the
commonest words take part, and a question with an unknown word is skipped, not failed. A score
therefore means little without its coverage, the share of the questions that could be asked.
fastText is asked about any word that it can build, though only a known word can be an answer.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.errors import InputError
from w2v_core.formats.questions import AnalogyQuestions, SimilarityQuestions
from w2v_core.steps import Progress, Steps
from w2v_core.vectors import Vectors

TOP_WORDS = 300_000
GUESSES = 5  # how far down gensim looks for an answer that is not a question word in another case
SCORES_PER_STEP = 8_000_000


class Tally(NamedTuple):
    name: str
    correct: int
    asked: int
    total: int

    @property
    def accuracy(self) -> float | None:
        return self.correct / self.asked if self.asked else None

    @property
    def coverage(self) -> float:
        return self.asked / self.total


@dataclass(frozen=True)
class AnalogyScore:
    overall: Tally
    sections: tuple[Tally, ...]


@dataclass(frozen=True, eq=False)
class SimilarityScore:
    spearman: float | None  # None when the judgements, or the cosines, are all the same
    pearson: float | None
    pairs: tuple[tuple[str, str], ...]  # those whose words are both known
    judged: Floats
    cosines: Floats
    total: int

    @property
    def coverage(self) -> float:
        return len(self.pairs) / self.total


def evaluate(
    vectors: Vectors, questions: AnalogyQuestions | SimilarityQuestions, top: int = TOP_WORDS
) -> Steps[AnalogyScore | SimilarityScore]:
    if isinstance(questions, AnalogyQuestions):
        return (yield from score_analogies(vectors, questions, top))
    return score_similarity(vectors, questions, top)


def _taking_part(
    vectors: Vectors, top: int, asked: Iterable[str]
) -> tuple[Vectors, dict[str, int]]:
    """With the words that pieces can build; and each word in capitals, with its commonest id."""
    if top < 1:
        raise InputError(f"At least 1 word must take part, not {top}.")
    if vectors.pieces:
        vectors = vectors.first(top).including(dict.fromkeys(asked))
        top = len(vectors)
    return vectors, {vectors.words[i].upper(): i for i in reversed(range(min(top, len(vectors))))}


def score_analogies(
    vectors: Vectors, questions: AnalogyQuestions, top: int = TOP_WORDS
) -> Steps[AnalogyScore]:
    vectors, ids = _taking_part(vectors, top, (word for row in questions.rows for word in row[:3]))
    top = min(top, len(vectors) - len(vectors.built))
    commonest = np.array([ids[word.upper()] for word in vectors.words[:top]])
    commonest = np.append(commonest, np.arange(top, top + len(vectors.built)))
    rows = np.array([[ids.get(word.upper(), -1) for word in row] for row in questions.rows])
    known = (rows >= 0).all(axis=1) & (rows[:, 3] < top)
    askable, correct = np.flatnonzero(known), np.zeros(len(rows), bool)
    batch_size = int(np.clip(SCORES_PER_STEP // len(commonest), 32, 4096))
    for start in range(0, len(askable), batch_size):
        yield Progress(start / len(askable), "Asking analogies")
        batch = askable[start : start + batch_size]
        answers = _answers(vectors.directions[: len(commonest)], top, commonest, rows[batch, :3])
        correct[batch] = answers == rows[batch, 3]
    counted = np.array(
        [
            np.bincount(questions.sections, chosen, len(questions.section_names))
            for chosen in (correct, known, None)
        ],
        int,
    )
    sections = map(Tally, questions.section_names, *counted.tolist())
    overall = Tally("All", *counted.sum(axis=1).tolist())
    return AnalogyScore(overall, tuple(section for section in sections if section.total))


def _answers(directions: Floats, top: int, commonest: Ints, given: Ints) -> Ints:
    """For each "a is to b as c is to ?", the word nearest b − a + c, apart from those three."""
    a, b, c = directions[given.T]
    scores = (b - a + c) @ directions.T
    scores[:, top:] = -np.inf  # words that were built
    np.put_along_axis(scores, given, -np.inf, axis=1)
    best = scores.argmax(axis=1)
    for _ in range(GUESSES - 1):
        echoes = np.flatnonzero((commonest[best, None] == given).any(axis=1))
        scores[echoes, best[echoes]] = -np.inf
        best[echoes] = scores[echoes].argmax(axis=1)
    return commonest[best]


def score_similarity(
    vectors: Vectors, questions: SimilarityQuestions, top: int = TOP_WORDS
) -> SimilarityScore:
    vectors, ids = _taking_part(vectors, top, (word for pair in questions.pairs for word in pair))
    rows = np.array([[ids.get(word.upper(), -1) for word in pair] for pair in questions.pairs])
    known = np.flatnonzero((rows >= 0).all(axis=1))
    judged = np.array(questions.judged)[known]
    first, second = rows[known].T
    cosines = np.empty(len(known), np.float32)
    for start in range(0, len(known), 4096):
        part = slice(start, start + 4096)
        cosines[part] = np.vecdot(vectors.directions[first[part]], vectors.directions[second[part]])
    return SimilarityScore(
        spearman=_correlation(_ranks(judged), _ranks(cosines)),
        pearson=_correlation(judged, cosines),
        pairs=tuple(questions.pairs[i] for i in known),
        judged=judged,
        cosines=cosines,
        total=len(rows),
    )


def _ranks(values: Floats) -> Floats:
    """Ranks from 1. Equal values share the mean of their ranks."""
    _, which, ties = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(ties) - (ties - 1) / 2)[which]


def _correlation(x: Floats, y: Floats) -> float | None:
    return float(np.corrcoef(x, y)[0, 1]) if len(x) and np.ptp(x) and np.ptp(y) else None
