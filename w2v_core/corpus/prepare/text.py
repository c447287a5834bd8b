"""Documents to a corpus: tokens, then filters, then phrases, then the minimum count."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus import sizes
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.groups import LEAST_SHARE, LEAST_USES, from_labels
from w2v_core.corpus.prepare.cost import estimate_bytes
from w2v_core.corpus.prepare.filters import apply_filters
from w2v_core.corpus.prepare.phrases import (
    DISCOUNT,
    Candidates,
    Stream,
    default_threshold,
    find_candidates,
    glue,
)
from w2v_core.corpus.prepare.receipt import Receipt
from w2v_core.corpus.prepare.tokens import tokenise
from w2v_core.corpus.prepare.trace import Trace, Tracer
from w2v_core.corpus.telling import telling_words
from w2v_core.errors import InputError
from w2v_core.memory import USE_LESS, reserved
from w2v_core.reading.documents import Reading
from w2v_core.settings import Settings
from w2v_core.steps import Progress, Steps, as_part

T = TypeVar("T")


@dataclass(frozen=True, eq=False, kw_only=True)
class TextCorpus(Corpus):
    """A corpus that remembers the text that it came from."""

    reading: Reading
    receipt: Receipt
    capitalised: Floats  # for each word, the share of its mid-sentence uses with a capital
    label_names: tuple[str, ...]
    sentence_labels: Ints  # for each sentence, an index into `label_names`, or NO_GROUP
    sentence_sources: Ints  # for each sentence, its number before any were left out

    @cached_property
    def map_words(self) -> Ints:
        return telling_words(self, self.capitalised, self.sentence_documents)

    @property
    def nbytes(self) -> int:
        stages = self.receipt.tokens.nbytes + 2 * self.receipt.stream.ids.nbytes
        return super().nbytes + stages

    @property
    def sentence_documents(self) -> Ints:
        return self.receipt.tokens.documents[self.sentence_sources]

    def sentence_text(self, i: int) -> str:
        return self.receipt.tokens.sentence_text(self.sentence_sources[i])

    def sentence_source(self, i: int) -> str:
        return self.source_of(int(self.sentence_sources[i]))

    def source_of(self, written: int) -> str:
        """The source of a sentence, given by its number before any were left out."""
        tokens = self.receipt.tokens
        document = tokens.documents[written]
        file, row = self.reading.place(int(document))
        if row is not None:
            return file.source(row)
        first, end = tokens.offsets[np.searchsorted(tokens.documents, [document, document + 1])]
        share = (tokens.offsets[written] - first) / (end - first)
        return f"{file.name}, {share:.0%} of the way through"

    def subset(self, keep: np.ndarray) -> Corpus:
        labels, sources = self.sentence_labels[keep], self.sentence_sources[keep]
        return Corpus.subset(replace(self, sentence_labels=labels, sentence_sources=sources), keep)

    @property
    def label_note(self) -> str:
        """Why the text's labels group no words, if they do not."""
        if len(self.label_names) < 2 or self.groupings:
            return ""
        return (
            f"The text's {len(self.label_names):,} labels do not group its words: fewer than two "
            f"of them have a word of their own (one with {LEAST_USES} or more uses, "
            f"{LEAST_SHARE:.0%} of them under that label)."
        )

    def trace(self, word: str) -> Trace:
        """Where did my word go?"""
        return Tracer(self.receipt).trace(word)


def build_corpus(reading: Reading, settings: Settings) -> Steps[TextCorpus]:
    steps = _build_corpus(reading, settings)
    return reserved(estimate_bytes(reading), f"Preparing {reading.name}", USE_LESS, steps)


def _build_corpus(reading: Reading, settings: Settings) -> Steps[TextCorpus]:
    receipt = yield from as_part(prepare(reading, settings), 0, 0.9)
    check_trainable(reading.name, receipt)
    yield Progress(0.9, "Making the vocabulary")
    stream = receipt.stream
    common = stream.counts >= receipt.min_count
    by_spelling = np.array(sorted(np.flatnonzero(common).tolist(), key=stream.words.__getitem__))
    order = by_spelling[np.argsort(-stream.counts[by_spelling], kind="stable")]
    new_ids = np.zeros(len(common), np.int32)
    new_ids[order] = np.arange(len(order))
    stream = stream.keeping(common.take(stream.ids))
    lengths = np.diff(stream.offsets)
    if lengths.max() < 2:
        raise InputError(
            f"In {reading.name}, no two words that are used {receipt.min_count} times or more "
            "share a sentence. Lower the minimum count, or add more text."
        )

    yield Progress(0.95, "Making the vocabulary")
    sources = np.flatnonzero(lengths)
    names, labels = reading.labels
    corpus = TextCorpus(
        name=reading.name,
        words=tuple(stream.words[i] for i in order.tolist()),
        tokens=new_ids.take(stream.ids),
        offsets=np.append(0, stream.offsets[sources + 1]),
        defaults={"min_count": receipt.min_count, "phrase_threshold": receipt.phrase_threshold},
        reading=reading,
        receipt=receipt,
        capitalised=stream.capitalised[order],
        label_names=names,
        sentence_labels=labels[receipt.tokens.documents[sources]],
        sentence_sources=sources,
    )
    grouping = from_labels(corpus, corpus.sentence_labels, names)
    return replace(corpus, groupings={reading.labelled_by: grouping}) if grouping else corpus


def prepare(reading: Reading, settings: Settings) -> Steps[Receipt]:
    """Every stage up to the minimum count. One whose settings did not change is not done again."""

    key: tuple[Hashable, ...] = ()

    def stage(work: Callable[..., Steps[T]], *inputs: Any, **chosen: Hashable) -> Steps[T]:
        """A stage sees no setting but those in `chosen`, so they and all earlier ones key it."""
        nonlocal key
        key += tuple(chosen.items())
        done = reading.prepared.get(work.__name__)
        if not done or done[0] != key:
            done = reading.prepared[work.__name__] = key, (yield from work(*inputs, **chosen))
        return done[1]

    texts = [document.text for document in reading.documents]
    tokens = yield from as_part(
        stage(tokenise, texts, at_spaces=settings.tokens == "spaces"), 0, 0.7
    )
    filters = stage(
        apply_filters,
        tokens,
        lowercase=settings.lowercase,
        numbers=settings.numbers,
        stop_words=settings.stop_words,
    )
    filtering = yield from as_part(filters, 0.7, 0.75)
    stream = filtering.stream
    threshold = settings.phrase_threshold or default_threshold(len(tokens.ids))
    min_count = settings.min_count or sizes.min_count(len(stream.ids))
    candidates: list[Candidates] = []
    if settings.phrases:
        first = yield from as_part(stage(find_candidates, stream), 0.75, 0.9)
        uses = max(min_count, DISCOUNT + 1)
        gluing = stage(
            glue_passes, stream, first, passes=settings.phrases, threshold=threshold, uses=uses
        )
        stream, candidates = yield from as_part(gluing, 0.9, 1)
    return Receipt(tokens, settings, filtering, stream, candidates, min_count, threshold)


def glue_passes(
    stream: Stream, first: Candidates, passes: int, threshold: float, uses: int
) -> Steps[tuple[Stream, list[Candidates]]]:
    """Glue pairs that have so many uses, then pairs that hold a new phrase, and so on."""
    candidates, found = [], first
    for done in range(passes):
        start, middle, end = ((done + part) / passes for part in (0, 0.5, 1))
        if done:
            found = yield from as_part(find_candidates(stream, len(found.words)), start, middle)
        candidates.append(found.used_at_least(uses))
        stream = yield from as_part(glue(stream, candidates[-1], threshold), middle, end)
    return stream, candidates


def check_trainable(name: str, receipt: Receipt) -> None:
    """Say why a text has nothing to teach, if it has not."""
    most_uses = receipt.stream.counts.max(initial=0)
    if not receipt.read:
        problem = "has no words, only punctuation or symbols. Choose a text with sentences."
    elif not most_uses:
        problem = "has no words left. Shorten the stop list, or keep numbers."
    elif np.diff(receipt.tokens.offsets).max() < 2:
        problem = (
            "has one word to a line or sentence, so no word has a context. "
            "Use running text, or put each sentence on one line."
        )
    elif most_uses == 1 and receipt.settings.min_count != 1:
        problem = (
            "uses every word only once, and a word is learned from its repeated uses. "
            "Add more text, or set the minimum count to 1."
        )
    elif np.count_nonzero(receipt.stream.counts) < 2:
        problem = "has only one word, over and over. Choose a text with sentences."
    elif np.count_nonzero(receipt.stream.counts >= receipt.min_count) < 2:
        problem = (
            f"has fewer than two words that are used {receipt.min_count} times or more. "
            "Lower the minimum count, or add more text."
        )
    else:
        return
    raise InputError(f"{name} {problem}")
