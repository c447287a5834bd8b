"""The fast engine's loop over a text: for each window, one logistic step.

The outputs of a step are the middle word and k negatives. In skip-gram every other word of the
window is an input, as in word2vec.c, and they all share those negatives (Ji et al. 2016). In CBOW
the only input is their average.
"""

from typing import Any

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.training.compiled import compiled, inlined
from w2v_core.training.draws import Text, draw_noise, draw_windows
from w2v_core.training.lanes import WIDTH, do_not_unroll, load, prefetch, row, spread, start, store
from w2v_core.training.layout import CACHE_LINE, GROUP, Model, Scratch
from w2v_core.training.logistic import (
    MOST_TALLIED,
    Inputs,
    apply_pulls,
    find_scores,
    scores_to_pulls,
    settle,
)


@compiled
def train_blocks(
    model: Model,
    scratch: Scratch,
    text: Text,
    noise: Ints,
    blocks: Ints,
    rates: Floats,
    losses: Floats,
) -> None:
    """Each row of `blocks` is (first token, end, seed). Its row of `losses` gets the result."""
    words, spans = scratch.words, scratch.spans
    for n in range(len(blocks)):
        begin, end, seed = blocks[n, 0], blocks[n, 1], blocks[n, 2]
        first, last = draw_windows(words, spans, text, begin, end, np.int64(1), model.window, seed)
        draw_noise(scratch.negatives, (last - first) * model.fresh + model.k, noise, seed + 1)
        result = train_windows(model, scratch, first, last, rates[n])
        losses[n, 0], losses[n, 1], losses[n, 2] = result


@compiled
def train_windows(
    model: Model, scratch: Scratch, first: int, last: int, rate: float
) -> tuple[float, float, int]:
    """Train on the windows round words[first:last]. Return both summed losses, and the pairs."""
    words, around, soon = start(scratch.words, 0), start(scratch.around, 0), start(scratch.soon, 0)
    positive, negative, pairs, tallied = 0.0, 0.0, 0, 0
    for middle in range(first, last):
        negatives = start(scratch.negatives, (middle - first) * model.fresh)
        span = row(scratch.spans, middle)
        count = span[1] - span[0] - 1
        for j in range(count + 1):
            do_not_unroll()
            around[j] = words[span[0] + j + (span[0] + j >= middle)]

        # The rows that come into use next: the word entering the window, a middle word, negatives.
        soon[0], soon[1] = words[middle + model.window + 2], len(model.centre) + words[middle + 2]
        for n in range(model.fresh):
            do_not_unroll()
            soon[2 + n] = len(model.centre) + negatives[model.k + model.fresh + n]

        fetched = 0
        if count:
            inputs = Inputs(model.centre, model.centre, around, count)
            if model.cbow:
                average(model.centre, around, count, scratch.mean, scratch.move)
                inputs = Inputs(scratch.mean, scratch.move, start(scratch.row_zero, 0), 1)
            fetched = logistic_step(model, scratch, inputs, words[middle], negatives, rate)
            if model.cbow:
                share_out(model.centre, around, count, scratch.move)
            pairs += inputs.size
        for n in range(fetched, 2 + model.fresh):  # those that a short step had no time for
            fetch(model.both, soon[n])

        if pairs - tallied > MOST_TALLIED or middle == last - 1:
            losses = settle(scratch.tally, model.labels)
            positive, negative, tallied = positive + losses[0], negative + losses[1], pairs
    return positive, negative, pairs


@inlined
def logistic_step(
    model: Model, scratch: Scratch, inputs: Inputs, true: int, negatives: Any, rate: float
) -> int:
    """Train the inputs against the true word and k negatives. Return the number of rows fetched."""
    context, both, pulls, fetched = model.context, model.both, scratch.pulls, 0
    for group in range(len(model.labels)):
        n, left = GROUP * group, model.k + 1 - GROUP * group
        two = row(context, negatives[n - 1] if group else true), row(context, negatives[n])
        four = (*two, row(context, negatives[n + 1]), row(context, negatives[n + 2]))
        six = (*four, row(context, negatives[n + 3]), row(context, negatives[n + 4]))
        labels, soon = load(row(model.labels, group), 0), start(scratch.soon, fetched)
        # numba compiles a tuple of each length separately, with its loops over outputs written out.
        if left > 4:
            find_scores(inputs, six, pulls, both, soon)
        elif left > 2:
            find_scores(inputs, four, pulls, both, soon)
        else:
            find_scores(inputs, two, pulls, both, soon)
        scores_to_pulls(pulls, inputs.size, labels, rate, row(scratch.tally, group))
        if left > 4:
            apply_pulls(inputs, six, pulls, both, soon)
        elif left > 2:
            apply_pulls(inputs, four, pulls, both, soon)
        else:
            apply_pulls(inputs, two, pulls, both, soon)
        fetched += inputs.size + (inputs.size & 1)
    return fetched


@inlined
def average(table: Floats, words: Any, count: int, mean: Floats, move: Floats) -> None:
    for i in range(0, table.shape[1], WIDTH):
        total = spread(0.0)
        for j in range(count):
            do_not_unroll()
            total += load(row(table, words[j]), i)
        store(row(mean, 0), i, total * (1 / count))
        store(row(move, 0), i, spread(0.0))


@inlined
def share_out(table: Floats, words: Any, count: int, move: Floats) -> None:
    """Each word is 1/count of the average, so it gets 1/count of the average's move."""
    for j in range(count):
        v = row(table, words[j])
        for i in range(0, table.shape[1], WIDTH):
            do_not_unroll()
            store(v, i, load(v, i) + load(row(move, 0), i) * (1 / count))


@inlined
def fetch(table: Floats, index: int) -> None:
    address = row(table, index)
    for i in range(0, table.shape[1], CACHE_LINE):
        do_not_unroll()
        prefetch(address, i)
