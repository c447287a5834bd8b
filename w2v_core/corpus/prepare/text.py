"""Documents to a corpus: tokens, then filters, then phrases, then the minimum count."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus import sizes
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.groups import from_labels
from w2v_core.corpus.prepare.filters import apply_filters
from w2v_core.corpus.prepare.phrases import (
    Candidates,
    Stream,
    default_threshold,
    find_candidates,
    glue,
)
from w2v_core.corpus.prepare.receipt import Receipt, Trace
from w2v_core.corpus.prepare.tokens import tokenise
from w2v_core.corpus.telling import telling_words
from w2v_core.errors import InputError
from w2v_core.reading.documents import Reading
from w2v_core.settings import Settings
from w2v_core.steps import Progress, Steps, as_part

T = TypeVar("T")


@dataclass(frozen=True, eq=False, kw_only=True)
class TextCorpus(Corpus):
    """A corpus that remembers the text that it came from."""

    receipt: Receipt
    capitalised: Floats  # for each word, the share of its mid-sentence uses with a capital
    label_names: tuple[str, ...]
    sentence_labels: Ints  # for each sentence, an index into `label_names`, or NO_GROUP
    sentence_sources: Ints  # for each sentence, its number before any were left out

    @cached_property
    def map_words(self) -> Ints:
        return telling_words(self, self.capitalised, self.sentence_labels)

    @property
    def nbytes(self) -> int:
        stages = self.receipt.tokens.nbytes + 2 * self.receipt.stream.ids.nbytes
        return super().nbytes + stages

    def sentence_text(self, i: int) -> str:
        return self.receipt.tokens.sentence_text(self.sentence_sources[i])

    def subset(self, keep: np.ndarray) -> Corpus:
        labels, sources = self.sentence_labels[keep], self.sentence_sources[keep]
        return Corpus.subset(replace(self, sentence_labels=labels, sentence_sources=sources), keep)

    def trace(self, word: str) -> Trace:
        """Where did my word go?"""
        return self.receipt.trace(word)


def build_corpus(reading: Reading, settings: Settings) -> Steps[TextCorpus]:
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

    def stage(name: str, key: Hashable, work: Callable[[], Steps[T]]) -> Steps[T]:
        done = reading.prepared.get(name)
        if not done or done[0] != key:
            done = reading.prepared[name] = key, (yield from work())
        return done[1]

    texts = [document.text for document in reading.documents]
    tokens = yield from as_part(stage("tokens", None, lambda: tokenise(texts)), 0, 0.7)
    threshold = settings.phrase_threshold or default_threshold(len(tokens.ids))
    key: Hashable = (settings.lowercase, settings.numbers, settings.stop_words)
    filtering = stage("filters", key, lambda: apply_filters(tokens, settings))
    filtered = yield from as_part(filtering, 0.7, 0.75)
    stream = filtered
    candidates: list[Candidates] = []
    if settings.phrases:
        first = yield from as_part(
            stage("pairs", key, lambda: find_candidates(filtered)), 0.75, 0.9
        )
        key = (key, settings.phrases, threshold)
        gluing = stage(
            "glue", key, lambda: glue_passes(filtered, first, settings.phrases, threshold)
        )
        stream, candidates = yield from as_part(gluing, 0.9, 1)
    return Receipt(
        tokens=tokens,
        settings=settings,
        stream=stream,
        candidates=candidates,
        min_count=settings.min_count or sizes.min_count(len(filtered.ids)),
        phrase_threshold=threshold,
        filtered=len(tokens.ids) - len(filtered.ids),
        glued=len(filtered.ids) - len(stream.ids),
    )


def glue_passes(
    stream: Stream, first: Candidates, passes: int, threshold: float
) -> Steps[tuple[Stream, list[Candidates]]]:
    """Glue pairs, then pairs that hold a new phrase, and so on."""
    candidates = [first]
    for done in range(passes):
        start, middle, end = ((done + part) / passes for part in (0, 0.5, 1))
        if done:
            newest = len(candidates[-1].words)
            candidates.append((yield from as_part(find_candidates(stream, newest), start, middle)))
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
