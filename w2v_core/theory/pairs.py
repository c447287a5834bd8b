"""How often each pair of words is trained in an epoch, on average.

Nothing is drawn at random here. Two tokens form a pair when both survive subsampling and the
window reaches across the survivors between them, and that chance can be worked out exactly.
"""

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved
from w2v_core.steps import Progress, Steps
from w2v_core.training.models import engine_of
from w2v_core.training.sampling import keep_probability

BLOCK = 32_768  # tokens; small enough to stay in the processor's cache
MOST_TOKENS = 64 * BLOCK  # a longer text is counted on evenly spaced blocks
NEGLIGIBLE = 1e-7


def count_pairs(corpus: Corpus, settings: Resolved, ids: Ints) -> Steps[Floats]:
    """The expected pairs of one epoch, as a symmetric table.

    The words in `ids` have a row each, and all the others share one more row at the end.
    """
    size = len(ids)
    row_of = np.full(len(corpus.words), size)
    row_of[ids] = np.arange(size)
    keep = keep_probability(corpus.counts, settings.subsample).astype(np.float32)
    total, reach = len(corpus.tokens), engine_of(settings).reach(settings)
    starts = range(0, total, BLOCK * -(-total // MOST_TOKENS))
    pairs, counted = np.zeros((size + 1, size + 1)), 0
    for done, start in enumerate(starts):
        yield Progress(done / len(starts), "Counting pairs")
        positions = np.arange(start, min(start + BLOCK, total))
        ends = corpus.offsets[np.searchsorted(corpus.offsets, positions, side="right")]
        tokens = corpus.tokens[start : ends[-1]][: 2 * BLOCK]
        _add_pairs(pairs, row_of[tokens], keep[tokens], ends - positions - 1, reach)
        counted += len(positions)
    return (pairs + pairs.T) * (total / counted)


def _add_pairs(pairs: Floats, rows: Ints, keep: Floats, room: Ints, reach: Floats) -> None:
    """Pair each token with those after it. `room` is how many follow it in its sentence."""
    first = rows[: len(room)] * len(pairs)
    # between[n, i]: the chance that token i survived, and exactly n of those passed since.
    between = np.zeros((len(reach), len(room)), np.float32)
    between[0] = keep[: len(room)]
    all_survive = keep.min() == 1
    for distance in range(1, room.max() + 1):
        second = rows[distance : distance + len(room)]
        survives, n = keep[distance : distance + len(room)], len(second)
        inside = room[:n] >= distance
        if all_survive:
            if distance > len(reach):
                break
            chance = reach[distance - 1] * inside
        else:
            live = between[: distance + 1, :n]
            in_reach = reach[: distance + 1] @ live * inside
            if in_reach.max(initial=0) < NEGLIGIBLE:
                break
            chance = in_reach * survives
            moved = live * survives
            live -= moved
            live[1:] += moved[:-1]
        np.add.at(pairs.reshape(-1), first[:n] + second, chance.astype(np.float64))
