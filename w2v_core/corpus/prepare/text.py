"""Documents to a corpus that can quote them, and say what became of each word."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.groups import LEAST_SHARE, LEAST_USES, from_labels
from w2v_core.corpus.prepare.cost import estimate_bytes
from w2v_core.corpus.prepare.receipt import Receipt
from w2v_core.corpus.prepare.stages import prepare, without_rare_words
from w2v_core.corpus.prepare.trace import Trace, Tracer
from w2v_core.corpus.telling import telling_words
from w2v_core.memory import USE_LESS, reserved
from w2v_core.reading.documents import Reading
from w2v_core.settings import Settings
from w2v_core.steps import Progress, Steps, as_part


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
    yield Progress(0.9, "Making the vocabulary")
    stream = without_rare_words(reading.name, receipt)
    yield Progress(0.95, "Making the vocabulary")
    sources = np.flatnonzero(np.diff(stream.offsets))
    names, labels = reading.labels
    corpus = TextCorpus(
        name=reading.name,
        words=tuple(stream.words),
        tokens=stream.ids,
        offsets=np.append(0, stream.offsets[sources + 1]),
        defaults=receipt.defaults,
        reading=reading,
        receipt=receipt,
        capitalised=stream.capitalised,
        label_names=names,
        sentence_labels=labels[receipt.tokens.documents[sources]],
        sentence_sources=sources,
    )
    grouping = from_labels(corpus, corpus.sentence_labels, names)
    return replace(corpus, groupings={reading.labelled_by: grouping}) if grouping else corpus
