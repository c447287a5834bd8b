"""What sampling.py draws, in compiled loops.

Nothing here has a state: a random number is a hash of a seed and a counter. So any stretch of
text can be drawn on its own, on any thread, and comes out the same every time. An index is
made `uint64` to spare numba's test for a negative one.
"""

from typing import NamedTuple

import numpy as np
from numba import uint64

from w2v_core.arrays import Floats, Ints
from w2v_core.compiled import compiled, inlined
from w2v_core.corpus.corpus import Corpus
from w2v_core.training.fast.lanes import do_not_unroll, prefetch_to_read, row
from w2v_core.training.sampling import noise_distribution

WINDOWS = 3  # in one step of the fast engine
CERTAIN = 2**32 - 1  # chances are whole numbers out of this, to compare with 32 random bits
FETCHED_AT_ONCE = 128  # slots, so that the waits for memory overlap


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
def random_bits(seed: int, counter: int) -> np.int64:
    """32 random bits: the top half of SplitMix64 (Steele, Lea and Flood 2014)."""
    bits = uint64(seed) * uint64(0xD1342543DE82EF95)
    bits += uint64(counter + 1) * uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> uint64(27))) * uint64(0x94D049BB133111EB)
    return np.int64(bits >> uint64(32))


def noise_table(counts: Ints, exponent: float) -> Ints:
    """The noise distribution, in the form that `draw_noise` reads."""
    table = np.empty((len(counts), 3), np.uint32)
    shares = noise_distribution(counts, exponent) * len(counts)
    fill_alias_table(table, shares, np.argsort(shares, kind="stable"))
    return table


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
    """Fill negatives[:count]. Each is the word at a random place along the table's slots."""
    for begin in range(0, count, FETCHED_AT_ONCE):
        end = min(begin + FETCHED_AT_ONCE, count)
        for i in range(begin, end):
            do_not_unroll()
            negatives[uint64(i)] = bits = random_bits(seed, i)  # kept here for the next loop
            prefetch_to_read(row(table, bits * len(table) >> 32), 0)
        for i in range(begin, end):
            do_not_unroll()
            place = (negatives[uint64(i)] & CERTAIN) * len(table)
            slot, within = row(table, place >> 32), place & CERTAIN
            negatives[uint64(i)] = slot[1 + (within >= slot[0])]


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
        first = offer(words, first, text, place, seed)

    count, last = 0, first
    while place < stop:
        opening, end = count, offsets[sentence + 1]
        for inside in range(place, end if end < stop else stop):
            do_not_unroll()
            count = offer(words, count, text, inside, seed)
        last, place = count, end if end < stop else stop
        while place < end and count < last + most:
            count, place = offer(words, count, text, place, seed), place + 1
        for i in range(opening, count):
            do_not_unroll()
            spans[uint64(i), 0], spans[uint64(i), 1] = opening, count
        sentence += 1
    draw_radii(spans, first, last, least, most, ~seed)
    return first, last


@inlined
def draw_radii(spans: Ints, first: int, last: int, least: int, most: int, seed: int) -> None:
    """Narrow each span from its sentence to its window.

    Every word's radius is uniform, but the three of a step are alike, so that they overlap as much
    as they can. The third's is one more or less, as an even number of words wastes no lanes.
    """
    for spare in range(last, last + WINDOWS):  # empty windows, to make up the last step
        row(spans, spare)[0], row(spans, spare)[1] = spare, spare + 1
    for middle in range(first, last, WINDOWS):
        do_not_unroll()
        extra = random_bits(seed, middle) * (most - least + 1) >> 32
        for t in range(WINDOWS):
            radius = min(least + (extra ^ (t == WINDOWS - 1)), most)  # swaps 1↔2, 3↔4, …
            span = row(spans, middle + t)
            span[0] = max(middle + t - radius, span[0])
            span[1] = min(middle + t + radius + 1, span[1])


@inlined
def draw_lopsided(spans: Ints, first: int, last: int, most: int, seed: int) -> None:
    """Narrow full windows so that most hold a multiple of four words, which wastes no lanes.

    Each side's radius is still uniform, so every pair keeps its chance of being drawn.
    """
    for middle in range(first, last):
        do_not_unroll()
        left = 1 + (random_bits(seed, middle // WINDOWS) * most >> 32)
        right = left ^ 2 * (left & 1)  # swaps 1↔3, 5↔7, …
        span = row(spans, middle)
        span[0] = max(middle - left, span[0])
        span[1] = min(middle + (right if right <= most else left) + 1, span[1])


@inlined
def offer(words: Ints, count: int, text: Text, place: int, seed: int) -> int:
    """Write a token at words[count], and count it if it is kept.

    Writing first and deciding afterwards saves a branch that no processor could predict.
    """
    word = text.tokens[uint64(place)]
    coin = random_bits(seed, place)
    words[uint64(count)] = word
    return count + (coin <= text.keep[uint64(min(word, len(text.keep) - 1))])
