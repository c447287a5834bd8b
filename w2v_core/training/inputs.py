"""Where skip-gram and CBOW differ: what a step takes as its inputs.

Both also fill `scratch.member`, which says which windows each input is in, and so sets its labels.
"""

from typing import Any, NamedTuple

from numba import int32

from w2v_core.arrays import Floats
from w2v_core.training.compiled import inlined
from w2v_core.training.draws import WINDOWS
from w2v_core.training.lanes import WIDTH, do_not_unroll, load, row, spread, start, store
from w2v_core.training.layout import Model, Scratch


class Inputs(NamedTuple):
    table: Floats
    moved: Floats  # where their moves are added: `table` itself, or one of the same shape
    ids: Any  # their rows; any past `size` only fill the last tile, and are in no window
    size: int
    pairs: int  # of an input and a true word
    repeats: int  # how often the first middle word comes again among them


@inlined
def words_as_inputs(model: Model, scratch: Scratch, middle: int) -> Inputs:
    """Skip-gram: each word that the windows cover."""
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
def averages_as_inputs(model: Model, scratch: Scratch, middle: int) -> Inputs:
    """CBOW: the average of each window's words."""
    member, pairs = start(scratch.member, 0), 0
    for t in range(WINDOWS):
        do_not_unroll()
        low, centre, high = window(scratch.spans, middle + t)
        count, around, words = high - low - 1, row(scratch.around, t), start(scratch.words, low)
        for j in range(count):
            do_not_unroll()
            around[j] = words[j + (low + j >= centre)]
        for i in range(0, model.centre.shape[1], WIDTH):
            added = spread(0.0)
            for j in range(count):
                do_not_unroll()
                added += load(row(model.centre, around[j]), i)
            store(row(scratch.mean, t), i, added * (1 / max(count, 1)))
            store(row(scratch.move, t), i, spread(0.0))
        member[t], pairs = (count > 0) << t, pairs + (count > 0)
    return Inputs(scratch.mean, scratch.move, start(scratch.in_order, 0), WINDOWS, pairs, 0)


@inlined
def share_out(model: Model, scratch: Scratch, middle: int) -> None:
    """Each word is 1/count of its window's average, so it gets 1/count of the average's move."""
    for t in range(WINDOWS):
        do_not_unroll()
        low, _, high = window(scratch.spans, middle + t)
        count, around, move = high - low - 1, row(scratch.around, t), row(scratch.move, t)
        for j in range(count):
            v = row(model.centre, around[j])
            for i in range(0, model.centre.shape[1], WIDTH):
                do_not_unroll()
                store(v, i, load(v, i) + load(move, i) * (1 / count))


@inlined
def window(spans: Any, middle: int) -> tuple[Any, Any, Any]:
    """The places of its first word, of its middle word, and after its last, in 32 bits."""
    return row(spans, middle)[0], int32(middle), row(spans, middle)[1]
