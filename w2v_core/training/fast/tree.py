"""Hierarchical softmax's loop over a text: one logistic step for every window.

The outputs are the forks on the middle word's path through the Huffman tree, and the labels are
the turns taken there. For "the dog will", if the path to "dog" goes right, left, left:

                root  fork 2  fork 9
        the     +1    −1      −1
        will    +1    −1      −1

CBOW has a single input, the average of those two, so its tiles are one row of many outputs.
"""

import math
from typing import Any

import numpy as np
from numba import float32

from w2v_core.arrays import Floats, Ints
from w2v_core.compiled import compiled, inlined
from w2v_core.training.fast.draws import WINDOWS, Text, draw_lopsided, draw_windows
from w2v_core.training.fast.fetching import use_own_copies
from w2v_core.training.fast.inputs import (
    Inputs,
    averages_as_inputs,
    company,
    one_average,
    one_windows_words,
    share_out,
    words_as_inputs,
)
from w2v_core.training.fast.lanes import (
    WIDTH,
    do_not_unroll,
    prefetch_to_read,
    repeated,
    row,
    start,
    store,
)
from w2v_core.training.fast.layout import CACHE_LINE, Model, Scratch
from w2v_core.training.fast.logistic import ONE_ROW, SQUARE
from w2v_core.training.fast.step import move_vectors, score_pairs, scores_to_pulls
from w2v_core.training.huffman import huffman_paths

SAFE_PULL = 2.0  # as in kernel.py, but here the pulls are spread over a whole path
COLD_FORKS = 10  # those nearest a leaf are seldom in the cache, and are fetched early
ROWS_AHEAD, PATHS_AHEAD = 2, 4  # windows


def path_table(counts: Ints) -> Ints:
    """A row for each word: for each fork on its path, 4 × its number + 1 + the turn."""
    forks, turns = huffman_paths(counts)
    table = np.ones((len(counts), math.ceil(turns.shape[1] / CACHE_LINE) * CACHE_LINE), np.int32)
    table[:, : turns.shape[1]] += 4 * forks + turns
    return table


@compiled
def train_tree_blocks(
    model: Model,
    scratch: Scratch,
    text: Text,
    paths: Ints,
    blocks: Ints,
    rates: Floats,
    losses: Floats,
) -> None:
    """Like `train_blocks`. There are no negatives, so all the loss counts as positive."""
    words, spans = scratch.words, scratch.spans
    for n in range(len(blocks)):
        begin, end, seed = blocks[n, 0], blocks[n, 1], blocks[n, 2]
        least = 1 if model.cbow else model.window
        first, last = draw_windows(words, spans, text, begin, end, least, model.window, seed)
        if scratch.own:
            use_own_copies(scratch, start(words, 0), last + model.window)
        if model.cbow:
            losses[n, 0], losses[n, 2] = train_averages(
                model, scratch, paths, first, last, rates[n]
            )
        else:
            draw_lopsided(spans, first, last, model.window, seed + 1)
            losses[n, 0], losses[n, 2] = train_words(model, scratch, paths, first, last, rates[n])
        losses[n, 1] = 0


@compiled
def train_words(
    model: Model, scratch: Scratch, paths: Ints, first: int, last: int, rate: float
) -> tuple[float, int]:
    """Skip-gram on the windows round words[first:last]. Return the summed loss, and the pairs."""
    loss, pairs = 0.0, 0
    for middle in range(first, last):
        depth = choose_forks(model, scratch, paths, middle)
        inputs = one_windows_words(model, scratch, middle)
        loss += walk(model, scratch, inputs, depth, SQUARE, rate)
        pairs += inputs.pairs
    return loss, pairs


@compiled
def train_averages(
    model: Model, scratch: Scratch, paths: Ints, first: int, last: int, rate: float
) -> tuple[float, int]:
    """The same for CBOW. Three windows' averages are taken together, as they share most words."""
    loss, pairs = 0.0, 0
    for middle in range(first, last, WINDOWS):
        covered = words_as_inputs(model, scratch, middle)
        pairs += averages_as_inputs(model, scratch, covered, middle).pairs
        for t in range(WINDOWS):
            do_not_unroll()
            if company(scratch, middle + t):
                depth = choose_forks(model, scratch, paths, middle + t)
                loss += walk(model, scratch, one_average(scratch, t), depth, ONE_ROW, rate)
        share_out(model, scratch, covered)
    return loss, pairs


@inlined
def walk(
    model: Model, scratch: Scratch, inputs: Inputs, depth: int, shape: Any, rate: float
) -> float:
    """Take the step along one path, and return its loss."""
    groups, tile = (depth + len(shape) - 1) // len(shape), 0
    for group in range(groups):  # every input has the same labels, or 0 if it only fills a tile
        turns = start(scratch.turns, len(shape) * group)
        for j in range(0, inputs.size, WIDTH // len(shape)):
            do_not_unroll()
            store(row(scratch.tiles, tile), WIDTH, repeated(turns, shape, inputs.size - j))
            tile += 1
    tiles = score_pairs(model, scratch, inputs, groups, shape)
    on_right, on_left, strength = scores_to_pulls(scratch.tiles, tiles, rate)
    move_vectors(model, scratch, inputs, groups, shape, rate, strength > SAFE_PULL)
    return on_right + on_left


@inlined
def choose_forks(model: Model, scratch: Scratch, paths: Ints, middle: int) -> int:
    """Fill `scratch.outputs` and `scratch.turns`, and return the length of the word's path.

    Past its end come turns of 0, which move nothing.
    """
    path, depth = path_of(scratch, paths, middle), 0
    outputs, turns = start(scratch.outputs, 0), start(scratch.turns, 0)
    for first in range(0, paths.shape[1], CACHE_LINE):
        do_not_unroll()
        for n in range(first, first + CACHE_LINE):
            step = path[n]
            outputs[n], turns[n], depth = step >> 2, float32((step & 3) - 1), depth + (~step & 1)
    if scratch.own:
        use_own_copies(scratch, outputs, paths.shape[1])
    list_rows_to_fetch(model, scratch, paths, middle + ROWS_AHEAD)
    return depth


@inlined
def list_rows_to_fetch(model: Model, scratch: Scratch, paths: Ints, middle: int) -> None:
    """The word and the forks that come into use in this later window, the rarest first."""
    soon, path = start(scratch.soon, 0), path_of(scratch, paths, middle)
    soon[0] = start(scratch.words, middle)[model.window + WINDOWS]
    for n in range(COLD_FORKS):
        soon[1 + n] = len(model.centre) + (path[n] >> 2)
    prefetch_to_read(path_of(scratch, paths, middle + PATHS_AHEAD), 0)
    prefetch_to_read(path_of(scratch, paths, middle + PATHS_AHEAD), paths.shape[1] - 1)


@inlined
def path_of(scratch: Scratch, paths: Ints, place: int) -> Any:
    word = start(scratch.words, place)[0]
    return row(paths, word - scratch.own * (word >= scratch.own))  # undoes `use_own_copies`
