"""The gradient step of negative sampling, derived by hand. Skip-gram and CBOW both take it.

For an input vector v, an output vector u and a label y (+1 for a true word, −1 for a negative):

    score = u·v        loss = −log σ(y·score)        pull = rate · y · σ(−y·score)
    v += pull · u      u += pull · v

Two inputs, a and b, meet up to six outputs at a time. That keeps twelve running sums in the
processor's sixteen registers, and uses each number that is loaded several times. Each pass along
a row also fetches one row that a later window will need, so that no time is spent waiting for it.
"""

import math
from typing import Any, NamedTuple

from w2v_core.arrays import Floats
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
    prefetch,
    registers,
    row,
    spread,
    store,
    totals,
)

LOG2_E = math.log2(math.e)
MOST_TALLIED = 90  # pairs; with one more window, their product is still below float32's 2**128


class Inputs(NamedTuple):
    table: Floats
    moved: Floats  # where their moves are added: `table` itself, or one of the same shape
    rows: Any  # if `size` is odd, rows[size] makes up the last two, but gets no pull
    size: int


@inlined
def find_scores(inputs: Inputs, outputs: Any, scores: Floats, both: Floats, soon: Any) -> None:
    """scores[j, r] = outputs[r] · inputs[j]"""
    table, _, rows, count = inputs
    for j in range(0, count, 2):
        a, b, coming = row(table, rows[j]), row(table, rows[j + 1]), row(both, soon[j])
        dots_a, dots_b = registers(), registers()
        for i in range(0, table.shape[1], WIDTH):
            do_not_unroll()
            prefetch(coming, i)
            v_a, v_b = load(a, i), load(b, i)
            for r in range(len(outputs)):
                u = load(outputs[r], i)
                dots_a[r] += u * v_a
                dots_b[r] += u * v_b
        store(row(scores, j), 0, totals(dots_a))
        store(row(scores, j + 1), 0, totals(dots_b))


@inlined
def scores_to_pulls(scores: Floats, count: int, labels: Any, rate: float, tally: Any) -> None:
    """Replace each score by its pull, and add its loss to the tally.

    With z = y·score and e = exp(−|z|), which cannot overflow, the loss is (|z| − z)/2 + log(1 + e).
    The tally adds up the first part and multiplies up 1 + e, so that one logarithm serves many
    pairs. Nothing is clipped: a run that blows up has to look like it.
    """
    excess, product = load(tally, 0), load(tally, WIDTH)
    for j in range(count):
        do_not_unroll()
        z = labels * load(row(scores, j), 0)
        e = exp_of_minus(absolute(z))
        store(row(scores, j), 0, rate * labels * if_positive(z, e, 1.0) / (1.0 + e))
        excess, product = excess + (absolute(z) - z), product * (1.0 + e)
    store(row(scores, count), 0, spread(0.0))
    store(tally, 0, excess)
    store(tally, WIDTH, product)


@inlined
def apply_pulls(inputs: Inputs, outputs: Any, pulls: Floats, both: Floats, soon: Any) -> None:
    """v += pull · u and u += pull · v, for every input and output."""
    table, moved, rows, count = inputs
    for j in range(0, count, 2):
        a, b, coming = row(table, rows[j]), row(table, rows[j + 1]), row(both, soon[j + 1])
        new_a, new_b = row(moved, rows[j]), row(moved, rows[j + 1])
        pull_a, pull_b = registers(), registers()
        for r in range(len(outputs)):
            pull_a[r], pull_b[r] = spread(row(pulls, j)[r]), spread(row(pulls, j + 1)[r])
        for i in range(0, table.shape[1], WIDTH):
            do_not_unroll()
            prefetch(coming, i)
            v_a, v_b = load(a, i), load(b, i)
            moved_a, move_b = load(new_a, i), spread(-0.0)
            for r in range(len(outputs)):
                u = load(outputs[r], i)
                moved_a += pull_a[r] * u
                move_b += pull_b[r] * u
                store(outputs[r], i, u + pull_a[r] * v_a + pull_b[r] * v_b)
            store(new_a, i, moved_a)
            store(new_b, i, load(new_b, i) + move_b)  # read only now, as b may be the same word


@inlined
def settle(tally: Floats, labels: Floats) -> tuple[float, float]:
    """Empty the tally, and return the positive and negative loss that it held."""
    positive = negative = 0.0
    for group in range(len(labels)):
        sums, y = row(tally, group), row(labels, group)
        for r in range(labels.shape[1]):
            do_not_unroll()
            if y[r]:
                loss = sums[r] / 2 + math.log(sums[WIDTH + r])
                positive += loss if y[r] > 0 else 0
                negative += loss if y[r] < 0 else 0
            sums[r], sums[WIDTH + r] = 0, 1
    return positive, negative


@inlined
def exp_of_minus(x: Any) -> Any:
    """exp(−x) = 2**whole · 2**f, with a polynomial for 2**f. It is right to five digits."""
    power = minimum(x, 30.0) * -LOG2_E  # beyond 30 it is too small to matter
    whole = nearest_whole(power)
    f = power - whole
    high_terms = 0.2402235 + f * 0.055922 + f * f * 0.0096664
    return power_of_two(whole) * (1.0 + f * 0.693121 + f * f * high_terms)
