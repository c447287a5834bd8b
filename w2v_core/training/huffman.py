"""The tree of hierarchical softmax: each word is a leaf, and common words are near the root.

>>> nodes, turns = huffman_paths(np.array([5, 2, 1]))
>>> turns.tolist()  # the commonest word needs one choice, and the others two
[[1, 0], [1, -1], [-1, -1]]
"""

import math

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
    joined = _joining_order(counts)
    parent, turn = np.full(root + 1, root), np.zeros(root + 1, np.int8)
    parent[joined] = np.arange(words, root + 1).repeat(2)
    turn[joined[0::2]], turn[joined[1::2]] = -1, 1

    nodes, turns, here = [], [], np.arange(words)
    while (here != root).any():
        nodes.append(root - parent[here])
        turns.append(turn[here])
        here = parent[here]
    return np.stack(nodes, axis=1), np.stack(turns, axis=1)


def _joining_order(counts: Ints) -> Ints:
    """Again and again, the two lightest nodes are joined under a new one. This lists those pairs.

    Each new node is at least as heavy as the last, so the lightest of all is either the next word
    or the next new node.
    """
    words, by_weight = len(counts), np.argsort(counts, kind="stable")
    weights = [*counts[by_weight].tolist(), math.inf]
    sums = [math.inf] * words
    order, word, node, first = [], 0, 0, 0.0
    for taken in range(2 * words - 2):
        if weights[word] <= sums[node]:
            order.append(word)
            weight, word = weights[word], word + 1
        else:
            order.append(words + node)
            weight, node = sums[node], node + 1
        if taken % 2:
            sums[taken // 2] = first + weight
        first = weight
    return np.concatenate([by_weight, np.arange(words, 2 * words)])[order]
