"""The compiled loops behind sampling.py.

Nothing here has a state: a random number is a hash of a seed and a counter. So any stretch of
text can be drawn on its own, on any thread, and comes out the same every time. An index is
made `uint64` to spare numba's test for a negative one.
"""

from typing import NamedTuple

import numpy as np
from numba import uint64

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.training.compiled import compiled, inlined
from w2v_core.training.lanes import do_not_unroll, prefetch, row

CERTAIN = 2**32 - 1  # chances are whole numbers out of this, to compare with 32 random bits


class Text(NamedTuple):
    tokens: Ints
    offsets: Ints
    keep: Ints  # the chance that subsampling keeps a word; the last entry stands for all the rest

    @classmethod
    def of(cls, corpus: Corpus, keep_probability: Floats) -> "Text":
        # Another type or layout would make numba compile everything again.
        tokens = np.require(corpus.tokens, np.int32, ["C", "W"])
        offsets = np.require(corpus.offsets, np.int64, ["C", "W"])
        thinned = np.flatnonzero(keep_probability < 1).max(initial=-1) + 1
        keep = np.append(keep_probability[:thinned], 1)  # short enough to stay in the cache
        return cls(tokens, offsets, (keep * CERTAIN).astype(np.uint32))


@inlined
def random_halves(seed: int, counter: int) -> tuple[np.int64, np.int64]:
    """Two random numbers of 32 bits each: SplitMix64 (Steele, Lea and Flood 2014)."""
    bits = uint64(seed) * uint64(0xD1342543DE82EF95)
    bits += uint64(counter + 1) * uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> uint64(27))) * uint64(0x94D049BB133111EB)
    bits ^= bits >> uint64(31)
    return np.int64(bits >> uint64(32)), np.int64(bits & uint64(CERTAIN))


@compiled
def fill_alias_table(table: Ints, shares: Floats, ascending: Ints) -> None:
    """Walker's alias method: give each word one equal slot, which it shares with one other word.

    `shares` are measured in slots. A word that is too rare to fill its slot has it topped up by
    the commonest word left. Row i becomes (the chance of word i, word i, the other word).
    """
    rare, common = 0, len(shares) - 1
    while rare <= common:
        word = ascending[rare]
        if shares[ascending[common]] < 1:  # it has given so much that it is now rare itself
            word, common = ascending[common], common - 1
        else:
            rare += 1
        donor = ascending[common] if rare <= common else word
        shares[donor] -= 1 - shares[word] if donor != word else 0
        table[word, 0] = shares[word] * CERTAIN if shares[word] < 1 else CERTAIN
        table[word, 1], table[word, 2] = word, donor


@compiled
def draw_noise(negatives: Ints, count: int, table: Ints, seed: int) -> None:
    """Fill negatives[:count]: pick a slot, then toss a weighted coin between its two words."""
    for i in range(count):
        do_not_unroll()
        prefetch(row(table, random_halves(seed, i + 32)[0] * len(table) >> 32), 0)  # a later slot
        pick, coin = random_halves(seed, i)
        slot = uint64(pick * len(table) >> 32)
        negatives[i] = table[slot, uint64(1 + (coin >= table[slot, 0]))]


@compiled
def draw_windows(
    words: Ints, spans: Ints, text: Text, start: int, stop: int, least: int, most: int, seed: int
) -> tuple[int, int]:
    """Subsample tokens[start:stop] into words[first:last], and return (first, last).

    The window of words[i] becomes words[spans[i, 0]:spans[i, 1]]. Its radius is drawn from `least`
    to `most`, and it stops at the sentence's ends. Where `start` or `stop` falls inside a
    sentence, `words` also gets the kept words just outside, so no window is cut short.
    """
    offsets = text.offsets
    sentence, after = 0, len(offsets) - 1
    while after - sentence > 1:  # bisect for the sentence that holds `start`
        middle = (sentence + after) // 2
        sentence, after = (middle, after) if offsets[middle] <= start else (sentence, middle)

    place, first = start, 0
    while place > offsets[sentence] and first < most:  # back up over the words just before
        place -= 1
        first = offer(words, spans, first, text, place, seed)

    count, last = 0, first
    while place < stop:
        opening, end = count, offsets[sentence + 1]
        for inside in range(place, end if end < stop else stop):
            do_not_unroll()
            count = offer(words, spans, count, text, inside, seed)
        last, place = count, end if end < stop else stop
        while place < end and count < last + most:
            count, place = offer(words, spans, count, text, place, seed), place + 1
        for i in range(opening, count):
            do_not_unroll()
            radius = least + (spans[uint64(i), 0] * (most - least + 1) >> 31)
            spans[uint64(i), 0] = max(i - radius, opening)
            spans[uint64(i), 1] = min(i + radius + 1, count)
        sentence += 1
    return first, last


@inlined
def offer(words: Ints, spans: Ints, count: int, text: Text, place: int, seed: int) -> int:
    """Write a token at words[count], with 31 random bits for its radius. Count it if it is kept.

    Writing first and deciding afterwards saves a branch that no processor could predict.
    """
    word = text.tokens[uint64(place)]
    coin, reach = random_halves(seed, place)
    words[uint64(count)], spans[uint64(count), 0] = word, reach >> 1
    return count + (coin <= text.keep[uint64(min(word, len(text.keep) - 1))])
