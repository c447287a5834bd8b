"""How the fast engine avoids waiting for memory. There is no word2vec in this file."""

from typing import Any

from w2v_core.compiled import inlined
from w2v_core.training.fast.draws import WINDOWS
from w2v_core.training.fast.lanes import do_not_unroll, prefetch, row, start
from w2v_core.training.fast.layout import CACHE_LINE, Model, Scratch


@inlined
def list_rows_to_fetch(model: Model, scratch: Scratch, middle: int, step: int) -> None:
    """Fill `scratch.soon` with the rows that come into use in this later step.

    Until then, each tile fetches two of them: one while it is scored, and one while it moves.
    """
    words, negatives = start(scratch.words, middle), start(scratch.negatives, step * model.k)
    soon, first_context_row = start(scratch.soon, 0), len(model.centre)
    for n in range(model.k):
        do_not_unroll()
        soon[n] = first_context_row + negatives[n]
    for t in range(WINDOWS):
        soon[model.k + t] = first_context_row + words[t]
        soon[model.k + WINDOWS + t] = words[model.window + t]


@inlined
def fetch_the_rest(model: Model, scratch: Scratch, fetched: int) -> None:
    """A short step has too few tiles to fetch them all."""
    for n in range(fetched, model.k + 2 * WINDOWS):
        coming = row(model.both, start(scratch.soon, 0)[n])
        for i in range(0, model.both.shape[1], CACHE_LINE):
            do_not_unroll()
            prefetch(coming, i)


@inlined
def use_own_copies(scratch: Scratch, ids: Any, count: int) -> None:
    """Point the commonest words at this thread's copies. Doing so twice does no harm."""
    for i in range(count):
        ids[i] += scratch.own * (ids[i] < scratch.common)
