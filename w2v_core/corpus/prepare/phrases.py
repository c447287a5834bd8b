"""Glue pairs of words that belong together, as in Mikolov et al. (2013).

    score(a, b) = (count(a b) − δ) / (count(a) · count(b)) · tokens

The paper's score is multiplied by the number of tokens, so that it reads as "times more often than
chance". Unlike word2phrase, no pair is counted or glued across punctuation.

>>> score(together=100, first=100, second=100, tokens=4200)
39.9
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.prepare.tokens import BATCH
from w2v_core.corpus.telling import NAME_CAPITALS
from w2v_core.reading.prose import IS_UNSPACED
from w2v_core.steps import Progress, Steps

DISCOUNT = 5  # δ: a pair must be seen more often than this before it scores at all
# A common title holds its names' scores down: no pair with "Mr" can beat tokens / count("Mr").
NAME_ALLOWANCE = 5  # so two names are glued at the cut-off divided by this
SIEVE = 2**20 - 3  # a prime


@dataclass(frozen=True, eq=False)
class Stream:
    """A text on its way to becoming a corpus."""

    words: list[str]
    ids: Ints
    touches_next: np.ndarray
    offsets: Ints
    counts: Ints
    capitalised: Floats  # for each word, the share of its mid-sentence uses with a capital

    def keeping(self, keep: np.ndarray) -> "Stream":
        """Only the tokens where `keep` is true. Sentences stay, even those left empty."""
        removed = np.flatnonzero(~keep)
        return replace(
            self,
            ids=self.ids[keep],
            touches_next=self.touches_next[keep],
            offsets=self.offsets - np.searchsorted(removed, self.offsets),
            counts=self.counts - np.bincount(self.ids[removed], minlength=len(self.counts)),
        )


class Candidates(NamedTuple):
    """The pairs that one pass scored, best first."""

    words: list[str]
    firsts: Ints
    seconds: Ints
    together: Ints
    scores: Floats
    is_name: np.ndarray

    def cut_offs(self, threshold: float) -> Floats:
        return np.where(self.is_name, threshold / NAME_ALLOWANCE, threshold)

    def passing(self, threshold: float) -> np.ndarray:
        return self.scores >= self.cut_offs(threshold)

    def used_at_least(self, uses: int) -> "Candidates":
        """A phrase under the minimum count would be dropped, and take its words' uses with it."""
        return Candidates._make(
            [self.words, *(column[self.together >= uses] for column in self[1:])]
        )


def score(together: Any, first: Any, second: Any, tokens: int) -> Any:
    return (together - DISCOUNT) * tokens / (first * second)


def default_threshold(tokens: int) -> float:
    """A phrase that fills a share f of a text scores at most 1/f, so short texts ask for less."""
    return float(round(np.clip(np.sqrt(tokens) / 3, 10, 150)))


def joined(first: str, second: str) -> str:
    return first + ("" if IS_UNSPACED(first[-1]) and IS_UNSPACED(second) else "_") + second


def find_candidates(stream: Stream, newest: int = 0) -> Steps[Candidates]:
    """Score each pair that has a word with an id of `newest` or more: a phrase of the last pass."""
    size = len(stream.words)
    parts = [np.zeros(0, np.int64)]
    for start in range(0, len(stream.ids), BATCH):
        yield Progress(start / len(stream.ids), "Finding phrases")
        ids = stream.ids[start : start + BATCH + 1]
        wanted = stream.touches_next[start : start + len(ids) - 1]
        if newest:
            wanted = wanted & (np.maximum(ids[:-1], ids[1:]) >= newest)
        parts.append((ids[:-1] * np.int64(size) + ids[1:])[wanted])
    pairs = np.concatenate(parts)
    parts.clear()
    yield Progress(1, "Finding phrases")
    pairs.sort()
    yield Progress(1, "Finding phrases")
    # In a sorted list, a pair is there more than δ times if it is still there δ places on.
    often = pairs[DISCOUNT:][pairs[DISCOUNT:] == pairs[:-DISCOUNT]]
    starts = np.flatnonzero(np.diff(often, prepend=-1))
    together = np.diff(starts, append=len(often)) + DISCOUNT
    firsts, seconds = np.divmod(often[starts], max(size, 1))
    scores = score(together, stream.counts[firsts], stream.counts[seconds], len(stream.ids))
    order = np.argsort(-scores, kind="stable")
    order = order[(firsts != seconds)[order]]
    is_name = np.minimum(stream.capitalised[firsts], stream.capitalised[seconds]) > NAME_CAPITALS
    columns = firsts, seconds, together, scores, is_name
    return Candidates(stream.words, *(column[order] for column in columns))


def glue(stream: Stream, candidates: Candidates, threshold: float) -> Steps[Stream]:
    """Make one token of each pair that reaches the threshold, from left to right."""
    size = len(stream.words)
    passing = candidates.passing(threshold)
    chosen = np.sort(candidates.firsts[passing] * size + candidates.seconds[passing])
    if not len(chosen):
        return stream
    places, which = yield from find_pairs(stream, chosen)

    # In "a b c" both pairs may pass, but b can be used once: take every other place of a run.
    steps = np.arange(len(places))
    run_starts = np.maximum.accumulate(np.where(np.diff(places, prepend=-2) > 1, steps, 0))
    taken = (steps - run_starts) % 2 == 0
    places, which = places[taken], which[taken]

    # A phrase may be in the text already (new_york), or be reached in two ways (a_b c, a b_c).
    firsts, seconds = np.divmod(chosen, size)
    numbers = {word: i for i, word in enumerate(stream.words)}
    pairs = zip(firsts.tolist(), seconds.tolist(), strict=True)
    phrases = [joined(stream.words[a], stream.words[b]) for a, b in pairs]
    phrase_ids = np.array([numbers.setdefault(phrase, len(numbers)) for phrase in phrases])

    ids, keep = stream.ids.copy(), np.ones(len(stream.ids), bool)
    counts = np.pad(stream.counts, (0, len(numbers) - size))
    counts -= np.bincount(ids[places + 1], minlength=len(counts))
    counts += np.bincount(phrase_ids[which], minlength=len(counts))
    ids[places + 1], keep[places] = phrase_ids[which], False
    capitalised = np.pad(stream.capitalised, (0, len(numbers) - size))
    capitalised[phrase_ids] = (stream.capitalised[firsts] + stream.capitalised[seconds]) / 2
    glued = replace(stream, words=list(numbers), ids=ids, counts=counts, capitalised=capitalised)
    return glued.keeping(keep)


def find_pairs(stream: Stream, chosen: Ints) -> Steps[tuple[Ints, Ints]]:
    """Where the chosen pairs start in the text, and which of them each one is."""
    size = len(stream.words)
    can_start, can_end = np.zeros((2, size), bool)
    can_start[chosen // size], can_end[chosen % size] = True, True
    sieve = np.zeros(SIEVE, bool)  # rules out nearly every other pair without a search
    sieve[chosen % SIEVE] = True
    all_places, all_which = [], []
    for start in range(0, len(stream.ids), BATCH):
        yield Progress(start / len(stream.ids), "Gluing phrases")
        ids = stream.ids[start : start + BATCH + 1]
        touching = stream.touches_next[start : start + len(ids) - 1]
        places = np.flatnonzero(can_start.take(ids[:-1]) & can_end.take(ids[1:]) & touching)
        pairs = ids[places] * np.int64(size) + ids[places + 1]
        likely = sieve[pairs % SIEVE]
        places, pairs = places[likely], pairs[likely]
        which = np.searchsorted(chosen, pairs).clip(max=len(chosen) - 1)
        found = chosen[which] == pairs
        all_places.append(start + places[found])
        all_which.append(which[found])
    return np.concatenate(all_places), np.concatenate(all_which)
