"""The fast engine's loop over a text: for each window, one logistic step.

The outputs of a step are the middle word and k negatives. In skip-gram every other word of the
window is an input, as in word2vec.c, and they all share those negatives (Ji et al. 2016). In CBOW
the only input is their average.
"""

from typing import NamedTuple

from numba import uint64

from w2v_core.arrays import Floats, Ints
from w2v_core.training.compiled import compiled, inlined
from w2v_core.training.draws import Text, draw_noise, draw_windows
from w2v_core.training.lanes import WIDTH, do_not_unroll, load, prefetch, row, spread, store
from w2v_core.training.logistic import logistic_step

GROUP = 6  # outputs in one step; a larger k takes several steps
LOOK_AHEAD = 32  # the loop reads up to this far past the last word and the last negative
CACHE_LINE = 16  # floats


class Model(NamedTuple):
    centre: Floats  # rows are filled up with zeros to a multiple of WIDTH
    context: Floats
    labels: Floats  # a row for each group of outputs: +1 true, −1 negative, 0 nothing
    k: int
    fresh: int  # how many of the k negatives are replaced from one window to the next
    window: int
    cbow: bool


class Scratch(NamedTuple):
    """One thread's working space."""

    words: Ints
    spans: Ints
    negatives: Ints
    inputs: Ints
    mean: Floats  # CBOW's input, and how far the step moves it
    move: Floats
    pulls: Floats
    losses: Floats  # summed for each label
    only_row: Ints


@compiled
def train_blocks(
    model: Model,
    scratch: Scratch,
    text: Text,
    noise: Ints,
    edges: Ints,
    blocks: Ints,
    rates: Floats,
    seed: int,
    losses: Floats,
) -> None:
    for n in range(len(blocks)):
        block = blocks[n]
        start = edges[block] % len(text.tokens)
        stop = start + edges[block + 1] - edges[block]
        block_seed = (seed << 40) + 2 * block
        first, last = draw_windows(
            scratch.words, scratch.spans, text, start, stop, 1, model.window, block_seed
        )
        draw_noise(scratch.negatives, (last - first) * model.fresh + model.k, noise, block_seed + 1)
        losses[n, 0], losses[n, 1], losses[n, 2] = train_windows(
            model, scratch, first, last, rates[n]
        )


@compiled
def train_windows(
    model: Model, scratch: Scratch, first: int, last: int, rate: float
) -> tuple[float, float, int]:
    """Train on the windows round words[first:last]. Return both summed losses, and the pairs."""
    centre, context, labels, k, fresh, window, cbow = model
    words, spans, negatives, inputs, mean, move, pulls, losses, _ = scratch
    before, after = (mean, move) if cbow else (centre, centre)
    pairs = 0
    for place in range(first, last):
        middle, drawn = uint64(place), (place - first) * fresh
        # Waiting for memory would take as long as the arithmetic, so ask early for what comes next.
        fetch(centre, words[middle + uint64(window + 2)])
        fetch(context, words[middle + uint64(2)])
        for n in range(drawn + k + fresh, drawn + k + 2 * fresh):
            fetch(context, negatives[uint64(n)])

        low, around = spans[middle, 0], spans[middle, 1] - spans[middle, 0] - 1
        if around == 0:
            continue
        for j in range(around + 1):
            do_not_unroll()
            inputs[j] = words[uint64(low + j + (low + j >= place))]
        count, rows = around, inputs
        if cbow:
            average(centre, inputs, around, mean, move)
            count, rows = 1, scratch.only_row

        for group in range(len(labels)):
            at = drawn + GROUP * group
            u0 = row(context, negatives[uint64(at - 1)] if group else words[middle])
            u1 = row(context, negatives[uint64(at)])
            y = load(row(labels, group), 0)
            if row(labels, group)[2] == 0:
                loss = logistic_step(before, after, rows, count, (u0, u1), y, rate, pulls)
            else:
                u2, u3 = (
                    row(context, negatives[uint64(at + 1)]),
                    row(context, negatives[uint64(at + 2)]),
                )
                u4, u5 = (
                    row(context, negatives[uint64(at + 3)]),
                    row(context, negatives[uint64(at + 4)]),
                )
                loss = logistic_step(
                    before, after, rows, count, (u0, u1, u2, u3, u4, u5), y, rate, pulls
                )
            store(row(losses, group), 0, load(row(losses, group), 0) + loss)

        if cbow:
            share_out(centre, inputs, around, move)
        pairs += count

    positive, negative = float(losses[0, 0]), 0.0
    for group in range(len(labels)):
        for lane in range(WIDTH):
            negative += losses[group, lane] if labels[group, lane] < 0 else 0
            losses[group, lane] = 0
    return positive, negative, pairs


@inlined
def fetch(table: Floats, word: int) -> None:
    for i in range(0, table.shape[1], CACHE_LINE):
        do_not_unroll()
        prefetch(row(table, word), i)


@inlined
def average(table: Floats, words: Ints, count: int, mean: Floats, move: Floats) -> None:
    for i in range(0, table.shape[1], WIDTH):
        total = spread(0.0)
        for j in range(count):
            do_not_unroll()
            total += load(row(table, words[j]), i)
        store(row(mean, 0), i, total * (1 / count))
        store(row(move, 0), i, spread(0.0))


@inlined
def share_out(table: Floats, words: Ints, count: int, move: Floats) -> None:
    """Each word is 1/count of the average, so it gets 1/count of the average's move."""
    for j in range(count):
        v = row(table, words[j])
        for i in range(0, table.shape[1], WIDTH):
            do_not_unroll()
            store(v, i, load(v, i) + load(row(move, 0), i) * (1 / count))
