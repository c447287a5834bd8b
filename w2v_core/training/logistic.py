"""The gradient step of negative sampling, derived by hand. Skip-gram and CBOW both take it.

For an input vector v, an output vector u and a label y (+1 for a true word, −1 for a negative):

    loss = −log σ(y u·v)        pull = rate · y · σ(−y u·v)
    v += pull · u               u += pull · v

Two inputs meet up to six outputs at a time. That keeps twelve running sums in the processor's
sixteen registers, and uses each number that is loaded several times.
"""

import math
from typing import Any

from numba import uint64

from w2v_core.arrays import Floats, Ints
from w2v_core.training.compiled import inlined
from w2v_core.training.lanes import (
    WIDTH,
    absolute,
    do_not_unroll,
    if_positive,
    load,
    minimum,
    nearest_whole,
    power_of_two,
    registers,
    row,
    spread,
    store,
    totals,
)

LOG2_E = math.log2(math.e)


@inlined
def error_and_loss(z: Any) -> tuple[Any, Any]:
    """σ(−z) and −log σ(z). Both come from e = exp(−|z|), which cannot overflow.

    The loss is not clipped, and is NaN if z is: a run that blows up has to look like it.
    """
    size = absolute(z)
    power = minimum(size, 30.0) * -LOG2_E
    whole = nearest_whole(power)
    f = power - whole
    e = power_of_two(whole) * (
        (1.0 + f * 0.693121) + f * f * (0.2402235 + f * 0.055922 + f * f * 0.0096664)
    )
    t = e / (2.0 + e)
    log_1_plus_e = t * (2.0 + t * t * (0.6657 + t * t * 0.448))
    return if_positive(z, e, 1.0) / (1.0 + e), 0.5 * (size - z) + log_1_plus_e


@inlined
def logistic_step(
    before: Floats,
    after: Floats,
    inputs: Ints,
    count: int,
    outputs: tuple[Any, ...],
    labels: Any,
    rate: float,
    pulls: Floats,
) -> Any:
    """Train `count` inputs against the output rows. Return each output's loss, one in each lane.

    The inputs are read from `before`, and their changes are added to `after`, which may be the
    same table. If `count` is odd, inputs[count] makes up the last two but gets no pull.
    """
    width, losses = before.shape[1], spread(0.0)
    for j in range(0, count, 2):
        a, b = row(before, inputs[uint64(j)]), row(before, inputs[uint64(j + 1)])
        dots_a, dots_b = registers(), registers()
        for i in range(0, width, WIDTH):
            do_not_unroll()
            v_a, v_b = load(a, i), load(b, i)
            for r in range(len(outputs)):
                u = load(outputs[r], i)
                dots_a[r] += u * v_a
                dots_b[r] += u * v_b
        store(row(pulls, j), 0, totals(dots_a))
        store(row(pulls, j + 1), 0, totals(dots_b))

    for j in range(count):
        do_not_unroll()
        error, loss = error_and_loss(labels * load(row(pulls, j), 0))
        store(row(pulls, j), 0, rate * labels * error)
        losses += loss
    store(row(pulls, count), 0, spread(0.0))

    for j in range(0, count, 2):
        a, b = row(before, inputs[uint64(j)]), row(before, inputs[uint64(j + 1)])
        new_a, new_b = row(after, inputs[uint64(j)]), row(after, inputs[uint64(j + 1)])
        pull_a, pull_b = registers(), registers()
        for r in range(len(outputs)):
            pull_a[r], pull_b[r] = spread(row(pulls, j)[r]), spread(row(pulls, j + 1)[r])
        for i in range(0, width, WIDTH):
            do_not_unroll()
            v_a, v_b = load(a, i), load(b, i)
            move_a = move_b = spread(-0.0)
            for r in range(len(outputs)):
                u = load(outputs[r], i)
                move_a += pull_a[r] * u
                move_b += pull_b[r] * u
                store(outputs[r], i, u + pull_a[r] * v_a + pull_b[r] * v_b)
            store(new_a, i, load(new_a, i) + move_a)
            store(new_b, i, load(new_b, i) + move_b)
    return losses
