"""Negative sampling's loop over a text: one logistic step for every three windows.

The outputs of a step are its three middle words and k negatives, which the windows share (Ji et
al. 2016). In skip-gram every other word of a window is an input, as in word2vec.c. These are the
labels for "the dog will hunt when", with radius 1 and k = 2:

                dog  will  hunt    moon  soup
        the     +1                  −1    −1
        dog           +1            −1    −1
        will    +1          +1      −2    −2
        hunt          +1            −1    −1
        when                +1      −1    −1
"""

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.compiled import compiled, inlined
from w2v_core.training.fast.draws import WINDOWS, Text, draw_noise, draw_windows
from w2v_core.training.fast.fetching import fetch_the_rest, list_rows_to_fetch, use_own_copies
from w2v_core.training.fast.inputs import Inputs, averages_as_inputs, share_out, words_as_inputs
from w2v_core.training.fast.lanes import WIDTH, do_not_unroll, fours, row, start, store
from w2v_core.training.fast.layout import Model, Scratch
from w2v_core.training.fast.logistic import INPUTS, SQUARE
from w2v_core.training.fast.step import move_vectors, score_pairs, scores_to_pulls

# A step whose pulls add up to more than this could overshoot, so it is taken more warily. With
# the automatic settings that is about one step in five.
SAFE_PULL = 1.0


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
        drawn = ((last - first) // WINDOWS + 1) * model.k
        draw_noise(scratch.negatives, drawn, noise, seed + 1)
        if scratch.own:
            use_own_copies(scratch, start(words, 0), last + model.window)
            use_own_copies(scratch, start(scratch.negatives, 0), drawn)
        result = train_windows(model, scratch, first, last, rates[n])
        losses[n, 0], losses[n, 1], losses[n, 2] = result


@compiled
def train_windows(
    model: Model, scratch: Scratch, first: int, last: int, rate: float
) -> tuple[float, float, int]:
    """Train on the windows round words[first:last]. Return both summed losses, and the pairs."""
    positive, negative, pairs = 0.0, 0.0, 0
    for step, middle in enumerate(range(first, last, WINDOWS)):
        choose_outputs(model, scratch, middle, step)
        list_rows_to_fetch(model, scratch, middle + WINDOWS, step + 1)
        inputs = covered = words_as_inputs(model, scratch, middle)
        if model.cbow:
            inputs = averages_as_inputs(model, scratch, covered, middle)
        label_tiles(model, scratch, inputs)
        tiles = score_pairs(model, scratch, inputs, len(model.labels), SQUARE)
        on_true, on_noise, strength = scores_to_pulls(scratch.tiles, tiles, rate)
        wary = strength * max(inputs.repeats, 1) > SAFE_PULL  # "ha ha ha" pulls on the same rows
        move_vectors(model, scratch, inputs, len(model.labels), SQUARE, rate, wary)
        fetch_the_rest(model, scratch, 2 * tiles)
        if model.cbow:
            share_out(model, scratch, covered)
        positive, negative, pairs = positive + on_true, negative + on_noise, pairs + inputs.pairs
    return positive, negative, pairs


@inlined
def choose_outputs(model: Model, scratch: Scratch, middle: int, step: int) -> None:
    words, negatives = start(scratch.words, middle), start(scratch.negatives, step * model.k)
    outputs = start(scratch.outputs, 0)
    for t in range(WINDOWS):
        outputs[t] = outputs[WINDOWS + model.k + t] = words[t]  # and again, to fill the last tile
    for n in range(model.k):
        do_not_unroll()
        outputs[WINDOWS + n] = negatives[n]


@inlined
def label_tiles(model: Model, scratch: Scratch, inputs: Inputs) -> None:
    """An input's labels depend only on which windows it is in."""
    tile = 0
    for group in range(len(model.labels)):
        for j in range(0, inputs.size, INPUTS):
            do_not_unroll()
            store(
                row(scratch.tiles, tile), WIDTH, fours(row(model.labels, group), scratch.member, j)
            )
            tile += 1
