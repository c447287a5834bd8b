"""The fast engine: plain gradient descent, compiled. This file lays out memory and threads for it."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved
from w2v_core.training.draws import Text
from w2v_core.training.kernel import (
    CACHE_LINE,
    GROUP,
    LOOK_AHEAD,
    Model,
    Scratch,
    train_blocks,
    train_windows,
)
from w2v_core.training.lanes import WIDTH
from w2v_core.training.sampling import keep_probability, noise_table
from w2v_core.training.schedule import early_first, rate_at
from w2v_core.training.snapshot import Snapshot

FEWEST_BLOCKS = 236  # so that snapshots can be close together and the rate falls smoothly
LONGEST_BLOCK = 16_384  # tokens
BLOCK_WORK = 60_000_000  # multiplications in the dot products of a block: a few milliseconds
INPUTS_PER_NEGATIVE = 15


class FastEngine:
    """A block is a stretch of the text, with its own random seed and learning rate."""

    def __init__(self, corpus: Corpus, settings: Resolved, start: Snapshot) -> None:
        self.settings = settings
        self.text = Text.of(corpus, keep_probability(corpus.counts, settings.subsample))
        self.noise = noise_table(corpus.counts, settings.exponent)
        self.edges = _block_edges(len(corpus.tokens), settings)
        cbow = settings.architecture == "cbow"
        self.model = _model(start.centre, start.context, settings.k, settings.window, cbow)
        longest = int(np.diff(self.edges).max())
        self.scratches = [_scratch(self.model, longest) for _ in range(settings.workers)]
        self.threads = ThreadPoolExecutor(settings.workers)  # starts none until asked to

    def train(self, first: int, last: int) -> Floats:
        """Workers take the blocks in turn, and share the tables without locks."""
        blocks, losses = np.arange(first, last), np.empty((last - first, 3))
        rates = rate_at(self.settings, self.edges[first:last] / self.edges[-1])
        workers = min(len(self.scratches), len(blocks))

        def work(worker: int) -> None:
            mine = slice(worker, None, workers)
            result = np.empty_like(losses[mine], order="C")
            train_blocks(
                self.model,
                self.scratches[worker],
                self.text,
                self.noise,
                self.edges,
                blocks[mine].copy(),
                rates[mine].astype(np.float32),
                self.settings.seed,
                result,
            )
            losses[mine] = result

        others = [self.threads.submit(work, worker) for worker in range(1, workers)]
        work(0)
        for other in others:
            other.result()
        return losses

    def tables(self) -> tuple[Floats, Floats]:
        dim = self.settings.dim
        return self.model.centre[:, :dim], self.model.context[:, :dim]


def sgd_step(
    centre_table: Floats,
    context_table: Floats,
    centre: int | Sequence[int] | Ints,
    context: int,
    negatives: Sequence[int] | Ints,
    rate: float,
) -> tuple[float, float]:
    """Apply the engine's step for one pair to the tables. Return the two losses from before it.

    For CBOW, `centre` is the words to average. Skip-gram is the same step with one word.

    >>> v, u = np.float32([[1, 0], [0, 0]]), np.zeros((2, 2), np.float32)
    >>> [round(loss, 3) for loss in sgd_step(v, u, centre=0, context=0, negatives=[1], rate=1)]
    [0.693, 0.693]
    >>> u.tolist()  # the true word has moved towards v, and the negative away
    [[0.5, 0.0], [-0.5, 0.0]]
    """
    # Copy only the rows involved, and number them afresh.
    inputs, words = np.unique(centre, return_inverse=True)
    outputs, targets = np.unique([context, *negatives], return_inverse=True)
    count, k = words.size, len(negatives)
    size = max(len(inputs), len(outputs))
    rows = centre_table[np.resize(inputs, size)], context_table[np.resize(outputs, size)]
    model = _model(*rows, k, window=count, cbow=True)
    scratch = _scratch(model, 1)
    scratch.words[: count + 1] = [targets[0], *words.flat]
    scratch.spans[0] = 0, count + 1
    scratch.negatives[:k] = targets[1:]

    positive, negative, _ = train_windows(model, scratch, 0, 1, np.float32(rate))
    dim = centre_table.shape[1]
    centre_table[inputs] = model.centre[: len(inputs), :dim]
    context_table[outputs] = model.context[: len(outputs), :dim]
    return positive, negative


def _block_edges(tokens: int, settings: Resolved) -> Ints:
    """No block crosses the end of an epoch, or takes more than a few milliseconds."""
    total = tokens * settings.epochs
    work = (settings.window + 1) * (settings.k + 1) * settings.dim
    longest = min(BLOCK_WORK // work, LONGEST_BLOCK)
    cuts = (
        early_first(total, FEWEST_BLOCKS + 1),
        np.arange(0, total, longest),
        np.arange(0, total, tokens),
    )
    return np.unique(np.concatenate(cuts))


def _model(centre: Floats, context: Floats, k: int, window: int, cbow: bool) -> Model:
    words, dim = centre.shape
    tables = _aligned(words, dim), _aligned(words, dim)
    tables[0][:, :dim], tables[1][:, :dim] = centre, context
    labels = _aligned(k // GROUP + 1, WIDTH)
    labels[np.divmod(np.arange(k + 1), GROUP)] = -1
    labels[0, 0] = 1
    inputs = 1 if cbow else window + 1  # in a window, on average
    fresh = min(math.ceil(k * inputs / INPUTS_PER_NEGATIVE), k)
    return Model(*tables, labels, k, fresh, window, cbow)


def _scratch(model: Model, tokens: int) -> Scratch:
    places, width = tokens + 3 * model.window + LOOK_AHEAD, model.centre.shape[1]
    return Scratch(
        words=np.zeros(places, np.int32),
        spans=np.zeros((places, 2), np.int32),
        negatives=np.zeros((tokens + 2) * model.fresh + model.k + LOOK_AHEAD, np.int32),
        inputs=np.zeros(2 * model.window + LOOK_AHEAD, np.int32),
        mean=_aligned(1, width),
        move=_aligned(1, width),
        pulls=_aligned(2 * model.window + 2, WIDTH),
        losses=_aligned(len(model.labels), WIDTH),
        only_row=np.zeros(2, np.int32),
    )


def _aligned(rows: int, columns: int) -> Floats:
    """Zeros that start on a cache line, in rows of a whole number of lanes."""
    width = math.ceil(columns / WIDTH) * WIDTH
    memory = np.zeros(rows * width + 2 * CACHE_LINE, np.float32)
    skip = -memory.ctypes.data // memory.itemsize % CACHE_LINE
    return memory[skip : skip + rows * width].reshape(rows, width)
