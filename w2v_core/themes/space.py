"""Learn a text's word vectors, and give each different passage a vector made from its words."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from w2v_core import english
from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.lexicon import lexicon
from w2v_core.cosines import unit
from w2v_core.measures.clusters import directions
from w2v_core.reading.documents import Document, Reading
from w2v_core.settings import Settings
from w2v_core.start_file import ENGLISH, RANDOM
from w2v_core.steps import Progress, Steps, as_part
from w2v_core.themes.passages import Passages

if TYPE_CHECKING:
    from w2v_core.corpus.prepare.text import TextCorpus
    from w2v_core.training.run import Run


@dataclass(frozen=True, eq=False)
class Space:
    """The slow part of finding themes. It depends on the text, the settings and `text_alone`."""

    passages: Passages
    corpus: "TextCorpus"  # of the different passages
    run: "Run"
    uses: Any  # sparse: different passages by words
    found: dict[Any, Any] = field(default_factory=dict, repr=False)

    @cached_property
    def word_rows(self) -> Floats:
        held = np.asarray((self.uses > 0).sum(axis=0)).ravel()
        weights = np.log((1 + self.uses.shape[0]) / (1 + held))
        return weights[:, None] * directions(self.run.latest, np.arange(len(held)))

    @cached_property
    def vectors(self) -> Floats:
        """A unit vector for each different passage, or zeros if it has no content word."""
        rows = unit(self.uses.log1p() @ self.word_rows)
        return unit(rows - rows.mean(axis=0) * rows.any(axis=1, keepdims=True)).astype(np.float32)

    @property
    def nbytes(self) -> int:
        return self.corpus.nbytes + self.run.nbytes + self.vectors.nbytes

    def ids_in(self, typed: str) -> Ints:
        tokens = self.corpus.receipt.tokens
        words = map(tokens.lower, tokens.split(typed))
        return np.array([self.corpus.ids[word] for word in words if word in self.corpus.ids], int)


def learn_space(reading: Reading, settings: Settings, text_alone: bool = False) -> Steps[Space]:
    from scipy.sparse import csr_array

    from w2v_core.corpus.prepare.text import build_corpus
    from w2v_core.training.run import Run

    yield Progress(0.0, "Finding passages")
    passages = Passages.of(reading)
    documents = [Document(passages.texts[i]) for i in passages.firsts.tolist()]
    distinct = replace(reading, documents=documents, prepared={})
    corpus = yield from as_part(build_corpus(distinct, settings), 0.05, 0.3)
    if text_alone:
        settings = settings.replace(start=RANDOM)
    elif settings.start == RANDOM and english.is_english(corpus):
        settings = settings.replace(start=ENGLISH)
    run = yield from as_part(Run(corpus, settings, snapshots=2).steps(), 0.3, 1)
    known = lexicon(corpus.words, corpus.counts)
    owners = corpus.receipt.tokens.documents[corpus.sentence_sources]
    owners = np.repeat(owners, np.diff(corpus.offsets))
    kept = known.is_content[corpus.tokens]
    places = owners[kept], known.heads[corpus.tokens[kept]]
    uses = csr_array((np.ones(kept.sum()), places), (len(documents), len(corpus.words)))
    return Space(passages, corpus, run, uses)
