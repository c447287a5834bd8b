"""The fast engine: plain gradient descent, compiled. This file cuts up the work for its loops."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved
from w2v_core.training.fast.blocks import block_edges, shuffled_blocks, walks_tree
from w2v_core.training.fast.cost import copied_words, gives_tables_away
from w2v_core.training.fast.draws import Text, noise_table
from w2v_core.training.fast.kernel import train_blocks, train_windows
from w2v_core.training.fast.layout import Model, Scratch
from w2v_core.training.fast.merging import merge_copies
from w2v_core.training.fast.tree import path_table, train_tree_blocks
from w2v_core.training.sampling import keep_probability
from w2v_core.training.schedule import early_first, falling_rate
from w2v_core.training.snapshot import Snapshot

WORTH_A_COPY = 20  # a word's count, for each thread between merges; less costs quality
FEWEST_MERGES = 60  # in a run; copies left apart for long learn maps that do not match


class FastEngine:
    """A block is a stretch of the text, with its own random seed and learning rate."""

    def __init__(self, corpus: Corpus, settings: Resolved, start: Snapshot) -> None:
        keep = keep_probability(corpus.counts, settings.subsample)
        self.text = Text.of(corpus, keep)
        if tree := walks_tree(settings):  # the outputs are forks on a path, or else drawn as noise
            self.kernel, self.outputs = train_tree_blocks, path_table(corpus.counts)
        else:
            self.kernel, self.outputs = train_blocks, noise_table(corpus.counts, settings.exponent)
        self.edges = block_edges(len(corpus.tokens), settings)
        self.blocks = shuffled_blocks(self.edges, len(corpus.tokens), settings.seed)
        self.rates = np.asarray(falling_rate(settings, self.edges / self.edges[-1]), np.float32)
        self.merges = np.unique(self.edges.searchsorted(early_first(self.edges[-1], FEWEST_MERGES)))
        self.losses = np.empty((len(self.blocks), 3))

        self.settings, (self.words, self.dim) = settings, start.centre.shape
        room = copied_words(corpus, settings)
        self.frequencies = corpus.counts[:room] / len(corpus.tokens)
        self.taken: tuple[Floats, Floats] | None = None
        self.model = self._model(start.centre, start.context)
        longest = int(np.diff(self.edges).max())
        owns = [0, *(self.words + n * room for n in range(settings.workers - 1))]
        depth = self.outputs.shape[1] if tree else 0
        self.scratches = [Scratch.of(self.model, longest, own, depth) for own in owns]
        self._work(self.scratches[0], [slice(0)])  # so that compiling is not timed as training
        self.threads = ThreadPoolExecutor(settings.workers)  # starts none until asked to

    def train(self, first: int, last: int) -> Floats:
        if self.taken:
            self.model, self.taken = self._model(*self.taken), None
        if len(self.scratches) == 1:
            self._work(self.scratches[0], [slice(first, last)])
        else:
            cuts = self.merges[(first < self.merges) & (self.merges < last)]
            for begin, end in pairwise([first, *cuts, last]):
                self._work_together(self.scratches[: end - begin], range(begin, end))
        return self.losses[first:last]

    def tables(self) -> tuple[Floats, Floats]:
        part = np.s_[: self.words, : self.dim]
        return self.taken or (self.model.centre[part], self.model.context[part])

    def take_tables(self) -> tuple[Floats, Floats]:
        """Large tables are given away, and copied only if training goes on.

        By then the run has dropped its older ones, so there are never three pairs at once.
        """
        centre, context = self.tables()
        if not gives_tables_away(self.words, self.settings):
            return centre.copy(), context.copy()
        self.taken = self.taken or self.model.closed_up(self.words, self.dim)
        return self.taken

    def _model(self, centre: Floats, context: Floats) -> Model:
        settings, mistake = self.settings, self.settings.mistake
        copies = len(self.frequencies) * (settings.workers - 1)
        cbow = settings.architecture == "cbow"
        return Model.of(centre, context, settings.k, settings.window, cbow, copies, mistake)

    def _work(self, scratch: Scratch, queue: Iterable[slice]) -> None:
        for part in queue:
            work = self.blocks[part], self.rates[part], self.losses[part]
            self.kernel(self.model, scratch, self.text, self.outputs, *work)

    def _work_together(self, scratches: list[Scratch], blocks: range) -> None:
        """Each thread takes the next block that is free. They share the tables without locks.

        They would get in each other's way on the commonest words, so each trains its own copies of
        those, and the copies are merged afterwards.
        """
        words_each = (self.edges[blocks.stop] - self.edges[blocks.start]) / len(scratches)
        # Words are numbered commonest first. Where they are not, this is only a little slower.
        common = int(np.count_nonzero(self.frequencies * words_each >= WORTH_A_COPY))
        scratches = [scratch._replace(common=common) for scratch in scratches]
        firsts = np.array([scratch.own for scratch in scratches])
        tables = [(table, table[:common].copy()) for table in self.model.distinct_tables()]
        for table, before in tables:
            for first in firsts[1:]:
                table[first : first + common] = before
        queue = iter([slice(n, n + 1) for n in blocks])
        helping = [self.threads.submit(self._work, scratch, queue) for scratch in scratches[1:]]
        self._work(scratches[0], queue)
        for helper in helping:
            helper.result()
        for table, before in tables:
            merge_copies(table, before, firsts)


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
    # Copy only the rows involved, number them afresh, and make a CBOW text of one window.
    inputs, words = np.unique(centre, return_inverse=True)
    outputs, targets = np.unique([context, *negatives], return_inverse=True)
    count, k = words.size, len(negatives)
    size = max(len(inputs), len(outputs))
    rows = centre_table[np.resize(inputs, size)], context_table[np.resize(outputs, size)]
    model = Model.of(*rows, k, window=count, cbow=True)
    scratch = Scratch.of(model, 1)
    scratch.words[: count + 1] = [targets[0], *words.flat]
    scratch.spans[0] = 0, count + 1
    scratch.negatives[:k] = targets[1:]

    positive, negative, _ = train_windows(model, scratch, 0, 1, np.float32(rate))
    dim = centre_table.shape[1]
    centre_table[inputs] = model.centre[: len(inputs), :dim]
    context_table[outputs] = model.context[: len(outputs), :dim]
    return positive, negative
