"""The slow part of a comparison: train once on the whole text, without knowing the sides."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from w2v_core import english
from w2v_core.arrays import Floats, Ints
from w2v_core.comparison.contexts import USES_TO_FIT, WORDS_TO_FIT, Contexts, runs, sums, thinned
from w2v_core.corpus.lexicon import Lexicon, lexicon
from w2v_core.corpus.telling import NAME_CAPITALS
from w2v_core.cosines import unit
from w2v_core.memory import USE_LESS, reserved
from w2v_core.reading.documents import Reading
from w2v_core.settings import Resolved, Settings
from w2v_core.start_file import ENGLISH, RANDOM
from w2v_core.steps import Progress, Steps, as_part
from w2v_core.vectors import UnknownWord, Vectors

if TYPE_CHECKING:
    from w2v_core.corpus.prepare.text import TextCorpus

TRAINING: dict[str, Any] = {"window": 2}
TOKENS_TO_READ, MOST_EPOCHS = 3_000_000, 10
FROM_RANDOM = 3  # times as much, where there is no head start
BYTES_PER_TOKEN, BYTES_PER_FITTED_USE = 24, 1600
GUESS_WORTH = 20  # uses; how much a word's trained vector says about its usual context
RIDGE = 1.0


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    """It depends on the text and the settings, so other sides need no training."""

    text: "TextCorpus"
    settings: Resolved
    lexicon: Lexicon
    contexts: Contexts
    landmarks: Vectors  # for each word, its usual context in the whole text
    by_word: list[Ints]  # the places of each word's uses
    made: dict[str, Any] = field(default_factory=dict)  # the periods, once they are asked for

    @property
    def nbytes(self) -> int:
        tables = self.contexts.nearby, self.contexts.adjacent, self.landmarks.matrix
        return self.text.nbytes + 3 * self.text.tokens.nbytes + 2 * sum(t.nbytes for t in tables)

    @cached_property
    def is_name(self) -> np.ndarray:
        """Told by their capitals. In German every noun has one, so there only people are found."""
        if self.lexicon.language == "de":
            from w2v_core.themes.people import people
            from w2v_core.themes.terms import Terms

            terms = Terms.of(self.text, len(self.text.reading.documents))
            return np.append(people(terms), False)[terms.of_word]
        is_i = [word.lower().partition("'")[0] == "i" for word in self.text.words]
        return (self.text.capitalised > NAME_CAPITALS) & ~np.array(is_i)

    def find(self, typed: str) -> list[int]:
        """The ids of a typed word, or of the words of a phrase."""
        if (known := self.landmarks.id_of(typed.strip())) is not None:
            return [known]
        ids = []
        for part in self.text.receipt.tokens.split(typed.replace("_", " ")) or [typed]:
            if (known := self.landmarks.id_of(part)) is None:
                trace = self.text.trace(part)
                raise UnknownWord(part, trace.similar, trace.message)
            ids.append(known)
        return ids

    def uses(self, ids: list[int]) -> Ints:
        """The places where these words stand in a row."""
        places, sentence_of = self.by_word[ids[0]], self.contexts.sentence_of
        for step, word in enumerate(ids[1:], 1):
            places = places[places + step < len(sentence_of)]
            places = places[self.text.tokens[places + step] == word]
            places = places[sentence_of[places + step] == sentence_of[places]]
        return places


def learn_space(reading: Reading, settings: Settings, text_alone: bool = False) -> Steps[Space]:
    """No phrases are glued: `atomic_energy` would take its uses away from `energy`."""
    from w2v_core.corpus.prepare.text import build_corpus
    from w2v_core.training.models import engine_of, model_of
    from w2v_core.training.run import Run

    settings = settings.replace(phrases=0)
    text = yield from as_part(build_corpus(reading, settings), 0, 0.3)
    if text_alone:
        settings = settings.replace(start=RANDOM)
    elif settings.start == RANDOM and english.is_english(text):
        settings = settings.replace(start=ENGLISH)
    if not settings.epochs and engine_of(settings).is_quick and model_of(settings).predicts:
        times = FROM_RANDOM if settings.start == RANDOM else 1
        epochs = np.clip(round(times * TOKENS_TO_READ / len(text.tokens)), 1, times * MOST_EPOCHS)
        settings = settings.replace(epochs=int(epochs))
    run = Run(replace(text, defaults={**text.defaults, **TRAINING}), settings, snapshots=2)
    yield from as_part(run.steps(), 0.3, 0.8)
    fitted = min(len(text.tokens), USES_TO_FIT * WORDS_TO_FIT)
    need = BYTES_PER_TOKEN * len(text.tokens) + BYTES_PER_FITTED_USE * fitted
    steps = _space(text, run.settings, run.latest.centre)
    return (yield from reserved(need, f"Comparing {reading.name}", USE_LESS, steps))


def _space(text: "TextCorpus", settings: Resolved, vectors: Floats) -> Steps[Space]:
    yield Progress(0.8, "Reading each word's contexts")
    small = text.tokens.astype(np.min_scalar_type(len(text.words)))  # numpy sorts these by radix
    by_word: list[Ints] = [*np.split(np.argsort(small, kind="stable"), np.cumsum(text.counts)[:-1])]
    yield Progress(0.85, "Reading each word's contexts")
    sample = np.concatenate([thinned(uses, USES_TO_FIT) for uses in by_word[:WORDS_TO_FIT]])
    contexts = Contexts.of(text, vectors).stretched(sample)
    yield Progress(0.9, "Reading each word's contexts")
    landmarks = Vectors(text.words, _usual_contexts(contexts, sample, vectors), text.counts)
    yield Progress(0.95, "Reading each word's contexts")
    return Space(text, settings, lexicon(text.words, text.counts), contexts, landmarks, by_word)


def _usual_contexts(contexts: Contexts, sample: Ints, vectors: Floats) -> Floats:
    """The common words show how a trained vector turns into a usual context, by regression."""
    starts, sizes = runs(contexts.corpus.tokens[sample])
    totals, counts = sums(contexts.at(sample), starts), sizes[:, None]
    rows = unit(vectors) - unit(vectors[: len(sizes)]).mean(axis=0)
    known = rows[: len(sizes)]
    square = known.T @ known + RIDGE * np.eye(known.shape[1])
    usual = rows @ np.linalg.solve(square, known.T @ (totals / counts))
    usual[: len(sizes)] = (totals + GUESS_WORTH * usual[: len(sizes)]) / (counts + GUESS_WORTH)
    return usual.astype(np.float32)
