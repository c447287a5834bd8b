"""The work that is done once for every token, compiled. Python sees only the different words.

Nothing here allocates: each function fills or overwrites arrays that it is given.
"""

import numpy as np
from numba import uint64

from w2v_core.arrays import Ints
from w2v_core.compiled import compiled

SPACE, NEWLINE = b" \n"
IS_SPACE = np.array([chr(byte).isspace() and byte < 128 for byte in range(256)])
FNV_PRIME, MIXER = 0x100000001B3, 0x9E3779B97F4A7C15


@compiled
def number_chunks(
    text: Ints, seed: int, slots: Ints, letters: Ints, used: int, count: int, ids: Ints
) -> tuple[int, int, int, int]:
    """Look each chunk up in a hash table, as word2vec.c does. Stop when the table is half full.

    `letters` holds the different chunks, each followed by a space, and a slot holds a chunk's
    place there and its id. Returns the bytes read, the ids written, and `used` and `count` anew.
    """
    read = written = 0
    last_slot = uint64(len(slots) - 1)
    while read < len(text) and 2 * count < len(slots):
        if IS_SPACE[text[read]]:
            ids[written] = 0
            written += text[read] == NEWLINE
            read += 1
            continue
        start, code = read, uint64(seed)
        while not IS_SPACE[text[uint64(read)]]:  # the text ends in a space
            code = (code ^ uint64(text[uint64(read)])) * uint64(FNV_PRIME)
            read += 1
        size, slot = read - start, (code * uint64(MIXER) >> uint64(32)) & last_slot
        while slots[slot, 0]:
            place, same = np.int64(slots[slot, 0]), 0
            while same < size and letters[uint64(place + same)] == text[uint64(start + same)]:
                same += 1
            if same == size and letters[uint64(place + size)] == SPACE:
                break
            slot = (slot + uint64(1)) & last_slot
        if not slots[slot, 0]:
            for i in range(size):
                letters[used + i] = text[start + i]
            letters[used + size] = SPACE
            slots[slot, 0], slots[slot, 1] = used, count
            used, count = used + size + 1, count + 1
        ids[written] = slots[slot, 1]
        written += 1
        read += text[read] == SPACE
    return read, written, used, count


@compiled
def expand(
    chunk_ids: Ints,
    ends: Ints,
    pieces: Ints,
    starts: Ints,
    ids: Ints,
    touches_next: np.ndarray,
    sizes: Ints,
    counts: Ints,
) -> int:
    """Replace chunks by their words, sentence by sentence. Returns how many were written.

    `counts` has two columns: a form's uses after a pause, and straight after another word.
    """
    written = first = 0
    for sentence, end in enumerate(ends):
        before, touching = written, False
        for chunk in chunk_ids[first:end]:
            for place in range(starts[chunk], starts[chunk + 1]):
                piece = pieces[place]
                if piece >= 0:
                    if touching:
                        touches_next[written - 1] = True
                    ids[written], touches_next[written] = piece, False
                    counts[piece, np.int64(touching)] += 1
                    written += 1
                touching = piece >= 0
        sizes[sentence], first = written - before, end
    return written


@compiled
def renumber(
    ids: Ints, touches_next: np.ndarray, offsets: Ints, new_ids: Ints, counts: Ints
) -> int:
    """Give each token its new id and count it, or close up over it if that is negative."""
    kept = start = 0
    for sentence in range(1, len(offsets)):
        for i in range(start, offsets[sentence]):
            word = new_ids[ids[i]]
            ids[kept], touches_next[kept] = word, touches_next[i]
            counts[word] += 1
            kept += word >= 0
        start, offsets[sentence] = offsets[sentence], kept
    return kept


@compiled
def list_pairs(
    ids: Ints, touches_next: np.ndarray, size: int, low: int, high: int, newest: int, pairs: Ints
) -> int:
    """Each pair as first · size + second, if low ≤ first < high and either is `newest` or more."""
    found = 0
    for i in range(len(ids) - 1):
        first, second = np.int64(ids[i]), np.int64(ids[i + 1])
        pairs[found] = first * size + second
        found += touches_next[i] & (low <= first) & (first < high) & (max(first, second) >= newest)
    return found


@compiled
def glue_pairs(
    ids: Ints,
    touches_next: np.ndarray,
    starts: Ints,
    seconds: Ints,
    can_end: np.ndarray,
    phrase_ids: Ints,
) -> None:
    """From left to right, put a pair's phrase in its second place, and -1 in its first.

    The words that may follow word w are seconds[starts[w]:starts[w + 1]], in order.
    """
    i = 0
    while i < len(ids) - 1:
        low, end, second = starts[ids[i]], starts[ids[i] + 1], ids[i + 1]
        if touches_next[i] & can_end[second] & (low < end):
            left = end - low
            while left > 1:
                half = left // 2
                low += half * (seconds[low + half] <= second)
                left -= half
            if seconds[low] == second:
                ids[i], ids[i + 1] = -1, phrase_ids[low]
                i += 1  # in "a b c" both pairs may pass, but b can be used once
        i += 1
