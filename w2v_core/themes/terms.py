"""A text as themes see it: its content words, each in one form, passage by passage."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.lexicon import core, grammar_words, lexicon, stemmer
from w2v_core.corpus.telling import NAME_CAPITALS

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from w2v_core.corpus.prepare.text import TextCorpus

NO_TERM = -1


@dataclass(frozen=True, eq=False)
class Terms:
    """A term is a content word with all its forms. The commonest has the number 0."""

    text: "TextCorpus"  # whose documents are the different passages
    language: str
    of_word: Ints  # for each of the text's words, its term or NO_TERM
    heads: Ints  # for each term, the word that stands for it
    corpus: Corpus  # of terms; a whole passage is one sentence, so a window can cross a full stop
    uses: "csr_array"  # how often each passage uses each term

    @classmethod
    def of(cls, text: "TextCorpus", passages: int) -> "Terms":
        from scipy.sparse import csr_array

        language, is_content, forms = lexicon(text.words, text.counts)
        counts = np.bincount(forms, text.counts * is_content, len(forms))
        heads = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        numbers = np.full(len(forms), NO_TERM, np.int32)
        numbers[heads] = np.arange(len(heads))
        of_word = numbers[forms]
        tokens = of_word[text.tokens]
        places = np.flatnonzero(tokens != NO_TERM)
        first_sentences = np.searchsorted(text.sentence_documents, np.arange(passages + 1))
        tokens, offsets = tokens[places], np.searchsorted(places, text.offsets[first_sentences])
        corpus = Corpus(text.name, tuple(text.words[i] for i in heads), tokens, np.unique(offsets))
        entries = np.ones(len(tokens), np.float32), tokens, offsets
        uses = csr_array(entries, (passages, len(heads)), copy=True)
        uses.sum_duplicates()
        return cls(text, language, of_word, heads, corpus, uses)

    def __len__(self) -> int:
        return len(self.heads)

    @cached_property
    def held(self) -> Ints:
        """For each term, how many passages use it."""
        return np.bincount(self.uses.indices, minlength=len(self))

    @cached_property
    def is_capitalised(self) -> np.ndarray:
        return self.text.capitalised[self.heads] > NAME_CAPITALS

    def plain(self, word: int) -> str:
        """One of the text's words with spaces for its joins, and no grammar at its ends."""
        parts = self.text.words[word].lower().split("_")
        if self.text.receipt.tokens.at_spaces:
            return self.text.words[word]
        return " ".join(core(parts, grammar_words(self.language)) or parts)

    def find(self, typed: str) -> list[int | str]:
        """The terms in something typed. A content word that the text lacks stays a word."""
        tokens, stem = self.text.receipt.tokens, stemmer(self.language)
        words = [tokens.lower(form) for form in tokens.split(typed)]
        content = [word for word in words if word not in grammar_words(self.language)]
        pairs = [(stem(a), stem(b)) for a, b in pairwise(words)]
        found: list[int | str] = [self._by_stem.get((stem(word),), word) for word in content]
        return found + [self._by_stem[pair] for pair in pairs if pair in self._by_stem]

    @cached_property
    def _by_stem(self) -> dict[tuple[str, ...], int]:
        stem = stemmer(self.language)
        words = (self.plain(word).lower().split() for word in self.heads.tolist())
        return {tuple(map(stem, parts)): term for term, parts in enumerate(words)}

    @cached_property
    def spellings(self) -> dict[str, str]:
        """For each word that is ever written with a capital, the commonest way."""
        tokens = self.text.receipt.tokens
        forms = (tokens.forms[i] for i in np.argsort(tokens.counts, kind="stable").tolist())
        return {tokens.lower(form): form for form in forms if form[0].isupper()}
