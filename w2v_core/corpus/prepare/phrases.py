"""Glue pairs of words that belong together, as in Mikolov et al. (2013).

    score(a, b) = (count(a b) − δ) / (count(a) · count(b)) · tokens

The paper's score is multiplied by the number of tokens, so that it reads as "times more often than
chance". Unlike word2phrase, no pair is counted or glued across punctuation.

>>> score(together=100, first=100, second=100, tokens=4200)
39.9
"""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.prepare.stream import Stream
from w2v_core.corpus.telling import NAME_CAPITALS
from w2v_core.reading.prose import IS_UNSPACED
from w2v_core.steps import Progress, Steps

DISCOUNT = 5  # δ: a pair must be seen more often than this before it scores at all
# A common title holds its names' scores down: no pair with "Mr" can beat tokens / count("Mr").
NAME_ALLOWANCE = 5  # so two names are glued at the cut-off divided by this
RAREST_PHRASE = 5e-7  # of the tokens; or a gigabyte would have far more phrases than words
# Pairs are counted by sorting them: this many at a time, or this share of a longer text's.
PAIRS_AT_ONCE, MOST_ROUNDS = 4_000_000, 8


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


def find_candidates(stream: Stream, newest: int = 0, least: float = 0) -> Steps[Candidates]:
    """Score each pair that has a word with an id of `newest` or more: a phrase of the last pass.

    Those that score under `least` are not kept.
    """
    from w2v_core.corpus.prepare.loops import list_pairs  # numba is slow to import

    size, ids, counts = len(stream.words), stream.ids, stream.counts
    most = 2 * counts[newest:].sum() if newest else len(ids)
    rounds = 1 if newest else np.clip(most // PAIRS_AT_ONCE, 1, MOST_ROUNDS)
    edges = np.searchsorted(np.cumsum(counts), np.arange(1, rounds) * len(ids) // rounds)
    kept = []
    for done, (low, high) in enumerate(pairwise([0, *edges.tolist(), size])):
        yield Progress(done / rounds, "Finding phrases")
        pairs = np.empty(min(counts[low:high].sum(), most) + 1, np.int64)
        found = list_pairs(ids, stream.touches_next, size, low, high, newest, pairs)
        pairs, together = frequent(pairs[:found])
        firsts, seconds = np.divmod(pairs, max(size, 1))
        scores = score(together, counts[firsts], counts[seconds], len(ids))
        wanted = (scores >= least) & (firsts != seconds)
        kept.append([column[wanted] for column in (firsts, seconds, together, scores)])
    firsts, seconds, together, scores = map(np.concatenate, zip(*kept, strict=True))
    order = np.argsort(-scores, kind="stable")
    is_name = np.minimum(stream.capitalised[firsts], stream.capitalised[seconds]) > NAME_CAPITALS
    columns: list[np.ndarray] = [firsts, seconds, together, scores, is_name]
    return Candidates(stream.words, *(column[order] for column in columns))


def frequent(pairs: Ints) -> tuple[Ints, Ints]:
    """The pairs that are there more than δ times, and how many times. It sorts them in place."""
    pairs.sort()
    is_wanted = pairs[DISCOUNT:] == pairs[:-DISCOUNT]  # still there δ places on,
    is_wanted[1:] &= pairs[1:-DISCOUNT] != pairs[: -DISCOUNT - 1]  # and the first of its kind
    starts = np.flatnonzero(is_wanted)
    return pairs[starts], np.searchsorted(pairs, pairs[starts], side="right") - starts


def glue(stream: Stream, candidates: Candidates, threshold: float) -> Steps[Stream]:
    """Make one token of each pair that reaches the threshold, from left to right."""
    from w2v_core.corpus.prepare.loops import glue_pairs

    size = len(stream.words)
    passing = candidates.passing(threshold)
    chosen = np.sort(candidates.firsts[passing] * size + candidates.seconds[passing])
    if not len(chosen):
        return stream
    yield Progress(0, "Gluing phrases")
    # A phrase may be in the text already (new_york), or be reached in two ways (a_b c, a b_c).
    firsts, seconds = np.divmod(chosen, size)
    numbers = {word: i for i, word in enumerate(stream.words)}
    pairs = zip(firsts.tolist(), seconds.tolist(), strict=True)
    phrases = [joined(stream.words[a], stream.words[b]) for a, b in pairs]
    phrase_ids = np.array([numbers.setdefault(phrase, len(numbers)) for phrase in phrases])
    capitalised = np.pad(stream.capitalised, (0, len(numbers) - size))
    capitalised[phrase_ids] = (stream.capitalised[firsts] + stream.capitalised[seconds]) / 2

    yield Progress(0.3, "Gluing phrases")
    stream = stream.writable()
    starts = np.searchsorted(firsts, np.arange(size + 1)).astype(np.int32)
    can_end = np.bincount(seconds, minlength=size) > 0
    glue_pairs(stream.ids, stream.touches_next, starts, seconds, can_end, phrase_ids)
    yield Progress(0.7, "Gluing phrases")
    return stream.renumbered(np.arange(len(numbers)), list(numbers), capitalised)
