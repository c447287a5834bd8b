"""A corpus: token ids, where the sentences start, and what is known about the words.

>>> corpus = Corpus.from_sentences("pets", [["the", "dog", "barks"], ["the", "cat"]])
>>> corpus.words
('the', 'barks', 'cat', 'dog')
>>> corpus.tokens.tolist(), corpus.offsets.tolist()
([0, 3, 1, 0, 2], [0, 3, 5])
"""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.corpus.telling import telling_words
from w2v_core.grouping import Grouping

COUNTED_AT_ONCE = 2**23  # tokens; bincount makes a copy of them that is twice their size


@dataclass(frozen=True, eq=False)
class Corpus:
    name: str
    words: tuple[str, ...]  # the vocabulary: commonest first, ties in alphabetical order
    tokens: Ints  # int32 word ids, one sentence after another
    offsets: Ints  # int64; sentence i is tokens[offsets[i]:offsets[i + 1]]
    groupings: Mapping[str, Grouping] = field(default_factory=dict)
    caption: str = ""
    synthetic: bool = False
    # Values for automatic settings: those that built the corpus, and those known to suit it.
    defaults: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def from_sentences(cls, name: str, sentences: Sequence[Sequence[str]], **rest: Any) -> "Corpus":
        counts = Counter(word for sentence in sentences for word in sentence)
        words = tuple(sorted(counts, key=lambda word: (-counts[word], word)))
        ids = {word: i for i, word in enumerate(words)}
        tokens = np.array([ids[word] for sentence in sentences for word in sentence], np.int32)
        offsets = np.cumsum([0, *map(len, sentences)], dtype=np.int64)
        return cls(name, words, tokens, offsets, **rest)

    @cached_property
    def counts(self) -> Ints:
        parts = np.array_split(self.tokens, len(self.tokens) // COUNTED_AT_ONCE + 1)
        return np.sum([np.bincount(part, minlength=len(self.words)) for part in parts], axis=0)

    @cached_property
    def ids(self) -> dict[str, int]:
        return {word: i for i, word in enumerate(self.words)}

    @cached_property
    def digest(self) -> str:
        """Equal exactly when two corpora train alike, so it can key a cache."""
        digest = hashlib.sha256("\n".join(self.words).encode())
        digest.update(self.tokens.data)
        digest.update(self.offsets.data)
        return digest.hexdigest()

    @cached_property
    def map_words(self) -> Ints:
        """The ids of the words worth drawing, most telling first."""
        return telling_words(self)

    @property
    def sentence_count(self) -> int:
        return len(self.offsets) - 1

    @property
    def nbytes(self) -> int:
        return self.tokens.nbytes + self.offsets.nbytes

    def sentence(self, i: int) -> Ints:
        return self.tokens[self.offsets[i] : self.offsets[i + 1]]

    def sentence_text(self, i: int) -> str:
        """Sentence i, to show to a reader."""
        return " ".join(self.words[token] for token in self.sentence(i))

    def sentence_source(self, i: int) -> str:
        """Where sentence i stands, to put under a quotation. A made-up one stands nowhere."""
        return ""

    def subset(self, keep: np.ndarray) -> "Corpus":
        """The sentences where `keep` is true. Word ids stay, so some counts may become 0."""
        lengths = np.diff(self.offsets)
        offsets = np.concatenate([[0], np.cumsum(lengths[keep])])
        return replace(self, tokens=self.tokens[np.repeat(keep, lengths)], offsets=offsets)
