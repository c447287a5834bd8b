"""Where skip-gram and CBOW differ: what a step takes as its inputs.

Both also fill `scratch.member`, which says which windows each input is in, and so sets its labels.
"""

from typing import Any, NamedTuple

from numba import float32, int32

from w2v_core.arrays import Floats
from w2v_core.compiled import inlined
from w2v_core.training.fast.draws import WINDOWS
from w2v_core.training.fast.lanes import (
    WIDTH,
    do_not_unroll,
    load,
    registers,
    row,
    spread,
    start,
    store,
)
from w2v_core.training.fast.layout import Model, Scratch


class Inputs(NamedTuple):
    table: Floats
    moved: Floats  # where their moves are added: `table` itself, or one of the same shape
    ids: Any  # their rows; any past `size` only fill the last tile, and are in no window
    size: int
    pairs: int  # of an input and a true word
    repeats: int  # how often the first middle word comes again among them


@inlined
def words_as_inputs(model: Model, scratch: Scratch, middle: int) -> Inputs:
    """Each word that the windows cover. These are skip-gram's inputs."""
    spans, member = scratch.spans, start(scratch.member, 0)
    windows = window(spans, middle), window(spans, middle + 1), window(spans, middle + 2)
    begin, end, pairs = windows[0][0], middle, 0
    for low, _, high in windows:
        end, pairs = max(end, high), pairs + high - low - 1
    words, word, repeats = start(scratch.words, begin), start(scratch.words, middle)[0], 0
    for j in range(len(scratch.member)):
        place, bits = int32(begin + j), 0
        for t in range(WINDOWS):
            low, centre, high = windows[t]
            bits |= ((low <= place) & (place < high) & (place != centre)) << t
        member[j] = bits
        repeats += (words[j] == word) & (bits > 0) & (place != int32(middle))
    return Inputs(model.centre, model.centre, words, end - begin, pairs, repeats)


@inlined
def averages_as_inputs(model: Model, scratch: Scratch, words: Inputs, middle: int) -> Inputs:
    """CBOW: each window's average of those words."""
    weigh_words(scratch, middle)
    pairs = label_averages(scratch, middle)
    for i in range(0, model.centre.shape[1], WIDTH):
        mean = registers()
        for j in range(words.size):
            do_not_unroll()
            v = load(row(model.centre, words.ids[j]), i)
            for t in range(WINDOWS):
                mean[t] += row(scratch.weights, t)[j] * v
        for t in range(WINDOWS):
            store(row(scratch.mean, t), i, mean[t])
            store(row(scratch.move, t), i, spread(0.0))
    return Inputs(scratch.mean, scratch.move, start(scratch.in_order, 0), WINDOWS, pairs, 0)


@inlined
def one_windows_words(model: Model, scratch: Scratch, middle: int) -> Inputs:
    """Skip-gram's inputs where windows share no outputs: the words round one middle word."""
    low, size = window(scratch.spans, middle)[0], company(scratch, middle)
    words, around = start(scratch.words, low), start(scratch.around, 0)
    for j in range(len(scratch.member)):
        earlier, later = words[j], words[j + 1]
        around[j] = later if int32(low + j) >= int32(middle) else earlier
    return Inputs(model.centre, model.centre, around, size, size, 0)


@inlined
def one_average(scratch: Scratch, t: int) -> Inputs:
    """The same for CBOW: one of the averages that `averages_as_inputs` has taken."""
    return Inputs(scratch.mean, scratch.move, start(scratch.in_order, t), 1, 1, 0)


@inlined
def weigh_words(scratch: Scratch, middle: int) -> None:
    """Set weights[t, j] to word j's share of window t's average: 1/count if it is in it, or 0."""
    member = start(scratch.member, 0)
    for t in range(WINDOWS):
        weights, weight = row(scratch.weights, t), float32(1 / max(company(scratch, middle + t), 1))
        for j in range(len(scratch.member)):
            weights[j] = weight if member[j] >> t & 1 else float32(0)


@inlined
def label_averages(scratch: Scratch, middle: int) -> int:
    """Input t is now the average of window t, and is in that window alone. Return the pairs."""
    member, pairs = start(scratch.member, 0), 0
    for t in range(WINDOWS):
        trains = company(scratch, middle + t) > 0
        member[t], pairs = trains << t, pairs + trains
    member[WINDOWS] = 0  # a fourth input only fills the tile
    return pairs


@inlined
def share_out(model: Model, scratch: Scratch, words: Inputs) -> None:
    """Each word is 1/count of a window's average, so it gets 1/count of the average's move."""
    for j in range(words.size):
        v, weight = row(model.centre, words.ids[j]), registers()
        for t in range(WINDOWS):
            weight[t] = spread(row(scratch.weights, t)[j])
        for i in range(0, model.centre.shape[1], WIDTH):
            do_not_unroll()
            moved = load(v, i)
            for t in range(WINDOWS):
                moved += weight[t] * load(row(scratch.move, t), i)
            store(v, i, moved)


@inlined
def window(spans: Any, middle: int) -> tuple[Any, Any, Any]:
    """The places of its first word, of its middle word, and after its last, in 32 bits."""
    return row(spans, middle)[0], int32(middle), row(spans, middle)[1]


@inlined
def company(scratch: Scratch, middle: int) -> int:
    """How many words its window has round it."""
    low, _, high = window(scratch.spans, middle)
    return high - low - 1
