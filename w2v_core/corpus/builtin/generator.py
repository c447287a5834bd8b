"""The generator behind every synthetic corpus: it fills in sentence patterns at random.

A pattern is a row of slots, and a slot is the words that may stand there.

>>> patterns = [[["the"], ["dog", "cat"], ["hunts"]], [["the"], ["choir"], ["sings"]]]
>>> draft = Draft.fill(patterns, sentences=4, skew=1, seed=0)
>>> corpus = draft.to_corpus("tiny", {})
>>> corpus.words[0], int(corpus.counts[corpus.ids["choir"]])
('the', 2)
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.grouping import Grouping

Slot: TypeAlias = Sequence[str]
Pattern: TypeAlias = Sequence[Slot]
Groups: TypeAlias = Mapping[str, Sequence[str]]


@dataclass
class Draft:
    """Sentences of equal length, while they are being made."""

    words: list[str]  # in alphabetical order, then any that were planted
    grid: Ints  # (sentence, position): an index into `words`
    pattern_of: Ints  # for each sentence, the pattern that it follows
    random: np.random.Generator

    @classmethod
    def fill(
        cls,
        patterns: Sequence[Pattern],
        sentences: int,
        skew: float,
        seed: int,
        leakage: float = 0.0,
        shuffled: bool = False,
    ) -> "Draft":
        """Use the patterns equally often. A slot's nth word has the weight 1 / n ** skew.

        `leakage` is the chance that a slot is filled from a random pattern. `shuffled` spreads a
        sentence's draws evenly, so that n equal slots of n words give each word once at skew 0.
        """
        random = np.random.default_rng(seed)
        shape = (sentences, len(patterns[0]))
        pattern_of = random.permutation(sentences) % len(patterns)
        draws = _spread_draws(shape, random) if shuffled else random.random(shape)
        leaks = random.random(shape) < leakage
        source = np.where(leaks, random.integers(len(patterns), size=shape), pattern_of[:, None])
        draws[leaks] = random.random(np.count_nonzero(leaks))  # owing nothing to the sentence

        words = sorted({word for pattern in patterns for slot in pattern for word in slot})
        choices, thresholds = _slot_tables(patterns, words, skew)
        position = np.arange(shape[1])
        picked = (draws[..., None] >= thresholds[source, position]).sum(axis=-1)
        return cls(words, choices[source, position, picked], pattern_of, random)

    def plant(self, word: str, position: int, chances: Floats) -> None:
        """Put a new word at one position, with a chance that depends on the pattern."""
        chosen = self.random.random(len(self.grid)) < chances[self.pattern_of]
        self.grid[chosen, position] = len(self.words)
        self.words.append(word)

    def to_corpus(self, name: str, groupings: Mapping[str, Groups], **rest: Any) -> Corpus:
        """Number the words that were used, commonest first."""
        counts = np.bincount(self.grid.ravel(), minlength=len(self.words))
        order = np.lexsort((np.array(self.words), -counts))
        words = tuple(self.words[i] for i in order if counts[i])
        tokens = np.argsort(order).astype(np.int32)[self.grid.ravel()]
        offsets = np.arange(len(self.grid) + 1, dtype=np.int64) * self.grid.shape[1]
        known = {kind: Grouping.from_lists(words, groups) for kind, groups in groupings.items()}
        return Corpus(name, words, tokens, offsets, known, synthetic=True, **rest)


def _spread_draws(shape: tuple[int, int], random: np.random.Generator) -> Floats:
    """In each row, evenly spaced numbers between 0 and 1, in random order."""
    order = random.random(shape).argsort(axis=1)
    return (order + random.random((shape[0], 1))) / shape[1]


def _slot_tables(patterns: Sequence[Pattern], words: list[str], skew: float) -> tuple[Ints, Floats]:
    """For each pattern and position: the slot's words, and their cumulative chances."""
    index = {word: i for i, word in enumerate(words)}
    longest = max(len(slot) for pattern in patterns for slot in pattern)
    choices = np.zeros((len(patterns), len(patterns[0]), longest), np.int32)
    weights = np.zeros(choices.shape)
    zipf = np.arange(1.0, longest + 1) ** -skew
    for p, pattern in enumerate(patterns):
        for position, slot in enumerate(pattern):
            choices[p, position, : len(slot)] = [index[word] for word in slot]
            weights[p, position, : len(slot)] = zipf[: len(slot)]
    totals = weights.cumsum(axis=-1)
    return choices, totals / totals[..., -1:]
