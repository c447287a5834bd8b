"""The tree of hierarchical softmax: each word is a leaf, and common words are near the root.

>>> nodes, turns = huffman_paths(np.array([5, 2, 1]))
>>> turns.tolist()  # the commonest word needs one choice, and the others two
[[1, 0], [1, -1], [-1, -1]]
"""

import heapq

import numpy as np

from w2v_core.arrays import Ints


def huffman_paths(counts: Ints) -> tuple[Ints, Ints]:
    """For each word, the inner nodes from its leaf up to the root, and the turn taken at each.

    A turn is +1 or -1. Shorter paths are filled up with turns of 0. There is one inner node fewer
    than there are words, so the nodes can use the rows of the context table. Like words, they are
    numbered commonest first.
    """
    words = len(counts)
    root = 2 * words - 2
    parent, turn = np.full(root + 1, root), np.zeros(root + 1, np.int8)
    heap = [(count, word) for word, count in enumerate(counts.tolist())]
    heapq.heapify(heap)
    for node in range(words, root + 1):
        (lighter, left), (heavier, right) = heapq.heappop(heap), heapq.heappop(heap)
        parent[left], parent[right], turn[left], turn[right] = node, node, -1, 1
        heapq.heappush(heap, (lighter + heavier, node))

    nodes, turns, here = [], [], np.arange(words)
    while (here != root).any():
        nodes.append(root - parent[here])
        turns.append(turn[here])
        here = parent[here]
    return np.stack(nodes, axis=1), np.stack(turns, axis=1)
