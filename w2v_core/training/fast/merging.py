"""Bringing together the copies of a row that several threads have trained apart.

Their moves are added up, and the sum is shrunk by Σ|move|² / |Σ move|² if that is below 1. So moves
in unrelated directions all count in full. Equal moves are averaged: each thread has made the same
correction, and making it twice would overshoot.

>>> import numpy as np
>>> def merged(*moves):
...     table = np.float32([np.pad(move, (0, WIDTH - 2)) for move in moves])
...     merge_copies(table, np.zeros((1, WIDTH), np.float32), np.arange(len(moves)))
...     return table[0, :2].tolist()
>>> merged([3, 0], [0, 4]), merged([3, 0], [3, 0])
([3.0, 4.0], [3.0, 0.0])
"""

from w2v_core.arrays import Floats, Ints
from w2v_core.compiled import compiled
from w2v_core.training.fast.lanes import WIDTH, do_not_unroll, load, row, spread, store, total


@compiled
def merge_copies(table: Floats, before: Floats, firsts: Ints) -> None:
    """Each thread has trained a copy of `before`, at table[first:]. Merge them into table[0:]."""
    for word in range(len(before)):
        old, new = row(before, word), row(table, word)
        apart = together = spread(0.0)  # Σ|move|² and |Σ move|²
        for i in range(0, table.shape[1], WIDTH):
            moves = spread(0.0)
            for first in firsts:
                do_not_unroll()
                move = load(row(table, first + word), i) - load(old, i)
                moves, apart = moves + move, apart + move * move
            together += moves * moves
            store(new, i, moves)  # the first thread's copy has been read, so the sum can wait there
        shrink = total(apart) / total(together) if total(apart) < total(together) else 1.0
        for i in range(0, table.shape[1], WIDTH):
            do_not_unroll()
            store(new, i, load(old, i) + load(new, i) * shrink)
