"""Every use of a word or a phrase, in any of its forms, with what stands around it.

>>> from w2v_core.corpus.prepare.text import build_corpus
>>> from w2v_core.reading.files import read_files
>>> from w2v_core.settings import Settings
>>> from w2v_core.steps import finish
>>> table = b"stars,review\\n5,The soup was hot\\n1,Two cold Soups. The bread was hot\\n"
>>> corpus = finish(build_corpus(finish(read_files([("inn.csv", table)])), Settings(min_count=1)))
>>> [tuple(line) for line in Concordance.of(corpus, "soup").lines()]
[('The ', 'soup', ' was hot', 'inn.csv, row 2'), ('Two cold ', 'Soups', '.', 'inn.csv, row 3')]
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.corpus.grammar import grammar_of
from w2v_core.corpus.lexicon import stemmer
from w2v_core.steps import Progress, Steps
from w2v_core.word_search import any_of

if TYPE_CHECKING:
    from w2v_core.corpus.prepare.text import TextCorpus

CONTEXT = 200  # characters on each side, within the sentence
BATCH = 500


class Line(NamedTuple):
    before: str
    word: str
    after: str
    source: str


@dataclass(frozen=True, eq=False)
class Concordance:
    corpus: "TextCorpus"
    places: Ints  # where each use starts among the words as they were written
    length: int  # in words
    kept: Ints  # the uses that a filter has left, as indices into `places`

    @classmethod
    def of(cls, corpus: "TextCorpus", typed: str) -> "Concordance":
        """It searches the text as written, so it finds rare words and stop words too."""
        tokens = corpus.receipt.tokens
        stem = stemmer(grammar_of(corpus.words, corpus.counts)[0])
        forms = list(map(tokens.lower, tokens.forms))
        parts = [tokens.lower(part) for part in tokens.split(typed)]
        if not set(parts) <= set(forms):  # a phrase, spelt as on the map
            parts = [tokens.lower(part) for part in tokens.split(typed.replace("_", " "))]
        places = np.zeros(0, int)
        for n, part in enumerate(parts):
            root = stem(part)
            fits = np.array([f == part or (f[:1] == part[:1] and stem(f) == root) for f in forms])
            if n:
                places = places[~np.isin(places + n, tokens.offsets)]  # within one sentence
                places = places[fits[tokens.ids[places + n]]]
            else:
                places = np.flatnonzero(fits[tokens.ids])
        return cls(corpus, places, len(parts), np.arange(len(places)))

    def __len__(self) -> int:
        return len(self.kept)

    @property
    def nbytes(self) -> int:
        return self.places.nbytes + self.kept.nbytes

    @property
    def documents(self) -> Ints:
        """For each use, the row or the file that it is in."""
        return self.corpus.receipt.tokens.documents[self._sentences(self.places[self.kept])]

    def lines(self, start: int = 0, stop: int | None = None) -> Iterator[Line]:
        """In the order of the text. Each is made when asked for, as there may be millions."""
        tokens, sentences = self.corpus.receipt.tokens, self._sentences(self.places)
        for sentence, uses in groupby(
            self.kept[start:stop].tolist(), lambda use: int(sentences[use])
        ):
            text, source = tokens.sentence_text(sentence), self.corpus.source_of(sentence)
            first, end = np.searchsorted(sentences, [sentence, sentence + 1])
            spelt = [self._spelling(place) for place in self.places[first:end].tolist()]
            spans = [found.span() for found in any_of(sorted(set(spelt))).finditer(text)]
            for use in uses:
                # Mended letters can hide a use from the pattern. Its sentence is still shown.
                left, right = spans[min(use - first, len(spans) - 1)] if spans else (0, 0)
                before, after = text[max(left - CONTEXT, 0) : left], text[right : right + CONTEXT]
                yield Line(before, text[left:right], after, source)

    def containing(self, typed: str) -> Steps["Concordance"]:
        """The uses with this in their line or their source, in any letter case."""
        wanted, fits = typed.strip().casefold(), []
        if not wanted:
            return self
        for done, (before, word, after, source) in enumerate(self.lines()):
            if done % BATCH == 0:
                yield Progress(done / len(self), "Filtering")
            fits.append(wanted in f"{before}{word}{after}\n{source}".casefold())
        return replace(self, kept=self.kept[np.array(fits, bool)])

    def _sentences(self, places: Ints) -> Ints:
        return np.searchsorted(self.corpus.receipt.tokens.offsets, places, side="right") - 1

    def _spelling(self, place: int) -> str:
        tokens = self.corpus.receipt.tokens
        return "_".join(tokens.forms[i] for i in tokens.ids[place : place + self.length]).lower()


def find_uses(corpus: "TextCorpus", typed: str, containing: str = "") -> Steps[Concordance]:
    yield Progress(0.0, "Searching")
    return (yield from Concordance.of(corpus, typed).containing(containing))
