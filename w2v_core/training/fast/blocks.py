"""How the fast engine cuts a run into blocks: stretches of text, each with its own random seed."""

from itertools import pairwise

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.settings import Resolved
from w2v_core.training.schedule import early_first

FEWEST_BLOCKS = 236  # so that snapshots can be close together and the rate falls smoothly
USUAL_DEPTH = 12  # forks on the path to a word
LONGEST_BLOCK = 16_384  # tokens
FEWEST_ROUNDS, LONGEST_ROUND = 120, 24  # see subwords.py; the second is in blocks
BLOCK_WORK = 60_000_000  # multiplications in the dot products of a block: a few milliseconds


def walks_tree(settings: Resolved) -> bool:
    return settings.objective == "hierarchical"


def longest_block(settings: Resolved) -> int:
    outputs = USUAL_DEPTH if walks_tree(settings) else settings.k + 1
    work = (settings.window + 1) * outputs * settings.dim
    return min(BLOCK_WORK // work, LONGEST_BLOCK)


def block_edges(tokens: int, settings: Resolved) -> Ints:
    """No block crosses the end of an epoch, or takes more than a few milliseconds."""
    total = tokens * settings.epochs
    cuts = (
        early_first(total, FEWEST_BLOCKS + 1),
        np.arange(0, total, longest_block(settings)),
        np.arange(0, total, tokens),
    )
    return np.unique(np.concatenate(cuts))


def round_edges(edges: Ints) -> Ints:
    """The block that starts each round, and then the number of blocks."""
    early = edges.searchsorted(early_first(edges[-1], FEWEST_ROUNDS + 1))
    rounds = [np.arange(begin, end, LONGEST_ROUND) for begin, end in pairwise(early)]
    return np.concatenate([*rounds, early[-1:]])


def shuffled_blocks(edges: Ints, tokens: int, seed: int) -> Ints:
    """Each block's (first token, end, seed). An epoch's blocks cover the text in a random order.

    In reading order, the vectors would lean towards whatever the last chapters are about.
    """
    sizes, epochs = np.diff(edges), edges[:-1] // tokens
    order = np.lexsort([np.random.default_rng(seed).random(len(sizes)), epochs])
    ends = np.empty_like(sizes)
    ends[order] = np.cumsum(sizes[order]) - epochs * tokens
    return np.column_stack([ends - sizes, ends, (seed << 40) + 2 * np.arange(len(sizes))])
