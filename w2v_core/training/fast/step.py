"""One step: score every input against every output, tile by tile, and then move them all.

The caller lists the outputs in `scratch.outputs`, and puts each tile's labels in `scratch.tiles`.
Tiles are numbered by their group of outputs, and then by their inputs.
"""

from typing import Any

from w2v_core.arrays import Floats
from w2v_core.compiled import inlined
from w2v_core.training.fast.inputs import Inputs
from w2v_core.training.fast.lanes import (
    WIDTH,
    absolute,
    do_not_unroll,
    if_positive,
    load,
    row,
    rows,
    spread,
    start,
    store,
    total,
)
from w2v_core.training.fast.layout import Model, Scratch
from w2v_core.training.fast.logistic import apply_pulls, find_scores, pulls_and_losses


@inlined
def score_pairs(model: Model, scratch: Scratch, inputs: Inputs, groups: int, shape: Any) -> int:
    """Put each tile's scores in its row of `scratch.tiles`, and return how many tiles there are."""
    dim, tile = model.centre.shape[1], 0
    soon, in_order = start(scratch.soon, 0), start(scratch.in_order, 0)
    for group in range(groups):
        u = rows(model.context, start(scratch.outputs, 0), len(shape) * group)
        for j in range(0, inputs.size, WIDTH // len(shape)):
            v, coming = rows(inputs.table, inputs.ids, j), row(model.both, soon[2 * tile + 1])
            if group == 1:  # group 0 will move the inputs, so save them for the later groups
                scores = find_scores(v, u, shape, dim, coming, rows(scratch.before, in_order, j))
            else:
                scores = find_scores(v, u, shape, dim, coming, None)
            store(row(scratch.tiles, tile), 0, scores)
            tile += 1
    return tile


@inlined
def scores_to_pulls(tiles: Floats, count: int, rate: float) -> tuple[float, float, float]:
    """Return the loss on positive labels, that on negative ones, and the pulls' total strength."""
    positive = negative = strength = spread(0.0)
    for tile in range(count):  # a loop of its own, so that the tiles' slow sigmoids overlap
        do_not_unroll()
        scores, labels = load(row(tiles, tile), 0), load(row(tiles, tile), WIDTH)
        pulls, losses = pulls_and_losses(scores, labels, rate)
        store(row(tiles, tile), 0, pulls)
        positive += if_positive(labels, losses, 0.0)
        negative += if_positive(labels, 0.0, losses)
        strength += absolute(pulls)
    return total(positive), total(negative), total(strength)


@inlined
def move_vectors(
    model: Model, scratch: Scratch, inputs: Inputs, groups: int, shape: Any, rate: float, wary: bool
) -> None:
    """Apply the pulls. If `wary`, score each tile again, after the moves of those before it."""
    dim, tile = model.centre.shape[1], 0
    soon, in_order = start(scratch.soon, 0), start(scratch.in_order, 0)
    for group in range(groups):
        u = rows(model.context, start(scratch.outputs, 0), len(shape) * group)
        for j in range(0, inputs.size, WIDTH // len(shape)):
            v, moved = rows(inputs.table, inputs.ids, j), rows(inputs.moved, inputs.ids, j)
            pulls, coming = row(scratch.tiles, tile), row(model.both, soon[2 * tile])
            if wary:
                scores, labels = find_scores(v, u, shape, dim, coming, None), load(pulls, WIDTH)
                store(pulls, 0, pulls_and_losses(scores, labels, rate)[0])
            before = rows(scratch.before, in_order, j) if group else v
            apply_pulls(before, moved, u, shape, dim, pulls, coming)
            tile += 1
