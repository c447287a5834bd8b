"""The slow part of finding themes: cut the text into passages, and train word vectors on them."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from w2v_core import english
from w2v_core.arrays import Floats
from w2v_core.corpus.telling import EVEN, burstiness
from w2v_core.cosines import unit
from w2v_core.errors import InputError
from w2v_core.reading.documents import Document, Reading
from w2v_core.settings import Resolved, Settings
from w2v_core.start_file import ENGLISH, RANDOM
from w2v_core.steps import Progress, Steps, as_part
from w2v_core.themes.passages import Passages
from w2v_core.themes.terms import Terms

FEWEST_PASSAGES, MORE_TEXT = 8, "Add more text."
# A rare word may be all that a short row has, so more are kept than for a map of words.
MIN_COUNTS = ((20_000, 1), (5_000_000, 2))  # under so many characters, this minimum count
# Wide windows learn subjects, not grammar. With the grammar gone, few words need skipping.
# Even a short text needs the dimensions to keep many subjects apart.
TRAINING: dict[str, Any] = {"window": 10, "subsample": 3e-3, "dim": 64}
TOKENS_TO_READ, MOST_EPOCHS = 1_500_000, 10
FROM_RANDOM = 3  # times as much, where there is no head start


@dataclass(frozen=True, eq=False, repr=False)
class Space:
    """It depends on the text, the settings and `text_alone`, and on no other note."""

    passages: Passages
    terms: Terms
    settings: Resolved
    vectors: Floats  # for each term, v + u, centred and of length 1
    made: dict[Any, Any] = field(default_factory=dict)  # what `themes_in` need not make again

    @cached_property
    def emphasis(self) -> Floats:
        """For each term. A book's subjects come in bursts, but a table's order means nothing."""
        if not self.passages.are_cut:
            return np.ones(len(self.terms))
        return np.sqrt(EVEN + burstiness(self.terms.corpus.tokens, len(self.terms)).clip(0))

    @property
    def nbytes(self) -> int:
        made = sum(getattr(part, "nbytes", 0) for part in list(self.made.values()))
        terms = 3 * self.terms.corpus.nbytes
        return self.terms.text.nbytes + terms + self.vectors.nbytes + made


def learn_space(reading: Reading, settings: Settings, text_alone: bool = False) -> Steps[Space]:
    from w2v_core.corpus.prepare.text import build_corpus
    from w2v_core.training.run import Run

    yield Progress(0.0, "Finding passages")
    passages = Passages.of(reading)
    yield Progress(0.02, "Finding passages")
    refuse_if_few(len(passages.firsts), passages)
    documents = [Document(passages.texts[i]) for i in passages.firsts.tolist()]
    characters = sum(len(document.text) for document in documents)
    fewest = next((count for size, count in MIN_COUNTS if characters < size), None)
    advice = "Lower the minimum count." if (settings.min_count or 1) > 1 else MORE_TEXT
    settings = settings.replace(min_count=settings.min_count or fewest)
    distinct = replace(reading, documents=documents, prepared={})
    text = yield from as_part(build_corpus(distinct, settings), 0.05, 0.4)

    yield Progress(0.4, "Setting grammar words aside")
    terms = Terms.of(text, len(documents))
    refuse_if_few(terms.corpus.sentence_count, passages, " with a content word", advice)
    if len(terms.corpus.tokens) == terms.corpus.sentence_count:
        raise InputError(
            f"No {passages.noun} of {reading.name} has two content words, and a word is learned "
            "from those beside it. Themes need longer answers."
        )
    if text_alone:
        settings = settings.replace(start=RANDOM)
    elif settings.start == RANDOM and english.is_english(text):
        settings = settings.replace(start=ENGLISH)
    corpus = replace(terms.corpus, defaults={**text.defaults, **TRAINING})
    run = Run(corpus, with_epochs(settings, len(corpus.tokens)), snapshots=2)
    yield from as_part(run.steps(), 0.45, 1)
    rows = run.latest.centre
    rows = unit(rows + run.latest.context if run.model.second_table_holds_words else rows)
    return Space(passages, terms, run.settings, unit(rows - rows.mean(axis=0)))


def with_epochs(settings: Settings, tokens: int) -> Settings:
    """As many as make about the same work for any text. A slow engine or GloVe keeps its own."""
    from w2v_core.training.models import engine_of, model_of

    if settings.epochs or not (engine_of(settings).is_quick and model_of(settings).predicts):
        return settings
    times = FROM_RANDOM if settings.start == RANDOM else 1
    epochs = np.clip(round(times * TOKENS_TO_READ / tokens), 1, times * MOST_EPOCHS)
    return settings.replace(epochs=int(epochs))


def refuse_if_few(count: int, passages: Passages, kind: str = "", advice: str = MORE_TEXT) -> None:
    if count < FEWEST_PASSAGES:
        raise InputError(
            f"Themes need at least {FEWEST_PASSAGES} different {passages.noun}s{kind}, and "
            f"{passages.reading.name} has {count or 'none'}. {advice}"
        )
