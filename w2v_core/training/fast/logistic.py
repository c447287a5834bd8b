"""The logistic step, derived by hand. Every model of the fast engine's loop takes it.

For an input vector v, an output vector u and a label y (+1 for a true word and −1 for a negative,
or the turn that the path to the true word takes at a fork of a tree):

    score = u·v        loss = −log σ(y·score)        pull = rate · y · σ(−y·score)
    v += pull · u      u += pull · v

A step holds many such pairs, and works through them in tiles of a few inputs by a few outputs. A
tile has as many pairs as the processor has lanes, so its sums stay in registers and one sigmoid
serves it all. A pair that occurs twice in a step is worked out once, with a label of ±2.

From lanes.py: `load(row, i)` is row[i : i + WIDTH], `spread(x)` is x in every lane, and
`registers()` is a list of zeros. `prefetch` and `do_not_unroll` change only the speed.
"""

import math
from typing import Any

from w2v_core.compiled import inlined
from w2v_core.training.fast.lanes import (
    WIDTH,
    absolute,
    do_not_unroll,
    if_positive,
    load,
    minimum,
    nearest_whole,
    power_of_two,
    prefetch,
    registers,
    spread,
    store,
    totals,
)

OUTPUTS = 4  # in the usual tile
INPUTS = WIDTH // OUTPUTS
# A tile's shape has an item for each output. A tuple's length is part of its type, so the compiler
# knows it, and writes out the loops over a tile in full.
SQUARE, ONE_ROW = (0,) * OUTPUTS, (0,) * WIDTH
LOG2_E = math.log2(math.e)


@inlined
def find_scores(inputs: Any, outputs: Any, shape: Any, dim: int, coming: Any, copies: Any) -> Any:
    """u·v for each pair of a tile.

    Two chores cost next to nothing on the way: the row at `coming` is fetched for a later step,
    and the inputs are saved in `copies`, unless that is None.
    """
    dots, v = registers(), registers()
    for i in range(0, dim, WIDTH):
        do_not_unroll()
        prefetch(coming, i)
        for j in range(WIDTH // len(shape)):
            v[j] = load(inputs[j], i)
            for r in range(len(shape)):
                dots[len(shape) * j + r] += load(outputs[r], i) * v[j]
        if copies is not None:
            for j in range(WIDTH // len(shape)):
                store(copies[j], i, v[j])
    return totals(dots)


@inlined
def pulls_and_losses(scores: Any, labels: Any, rate: float) -> tuple[Any, Any]:
    """With z = y·score, both come from e = exp(−|z|), which cannot overflow.

    Nothing is clipped: a run that blows up has to look like it.
    """
    z, e = if_positive(labels, scores, 0.0 - scores), exp_of_minus(absolute(scores))
    pulls = rate * labels * if_positive(z, e, 1.0) / (1.0 + e)
    return pulls, absolute(labels) * (log_of_one_plus(e) - minimum(0.0, z))


@inlined
def apply_pulls(
    inputs: Any, moved: Any, outputs: Any, shape: Any, dim: int, pulls: Any, coming: Any
) -> None:
    """v += pull · u and u += pull · v for each pair of a tile. The v to add to are `moved`."""
    pull = registers()
    for pair in range(WIDTH):
        pull[pair] = spread(pulls[pair])
    for i in range(0, dim, WIDTH):
        do_not_unroll()
        prefetch(coming, i)
        v, move = registers(), registers()
        for j in range(WIDTH // len(shape)):
            v[j], move[j] = load(inputs[j], i), spread(-0.0)  # adding to −0 compiles to nothing
        for r in range(len(shape)):
            u = new_u = load(outputs[r], i)
            for j in range(WIDTH // len(shape)):
                move[j] += pull[len(shape) * j + r] * u
                new_u += pull[len(shape) * j + r] * v[j]
            store(outputs[r], i, new_u)
        for j in range(WIDTH // len(shape)):
            store(moved[j], i, load(moved[j], i) + move[j])  # read again: a word may be here twice


@inlined
def exp_of_minus(x: Any) -> Any:
    """exp(−x) = 2**whole · 2**f, with a polynomial for 2**f. It is right to five digits."""
    power = minimum(x, 30.0) * -LOG2_E  # beyond 30 it is too small to matter
    whole = nearest_whole(power)
    f = power - whole
    high_terms = 0.2402235 + f * 0.055922 + f * f * 0.0096664
    return power_of_two(whole) * (1.0 + f * 0.693121 + f * f * high_terms)


@inlined
def log_of_one_plus(e: Any) -> Any:
    """log(1 + e) for e from 0 to 1, as a polynomial that is right to five digits."""
    high_terms = -0.2344279 + e * 0.1480744 + e * e * (e * 0.0138119 - 0.0653993)
    return e * (0.9999985 - e * 0.4998564 + e * e * (0.3309466 + e * high_terms))
