"""The fast engine's time and memory, worked out without loading numba."""

import math

from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved
from w2v_core.training.fast.blocks import longest_block, walks_tree
from w2v_core.training.sampling import expected_windows

MOST_COPIED = 4096  # words, of which each further worker has its own copies
LONG_RUN = 2_000_000  # words; a shorter one makes no copies, as merging slows the first learning
LARGE_TABLES = 16 * 2**20  # bytes
COPIES_SHARE = 0.05  # of the rows
BLOCK_BYTES = 100  # its place in the text, seed, rate and losses, and the sorting that makes them
WORD_BYTES = 50  # its place in the noise table, and the sorting that makes that
PATH_BYTES = 24  # for each fork above a word, while the table of paths is made
WORKER_BYTES = 600_000  # its working space


def epoch_seconds(corpus: Corpus, settings: Resolved) -> float:
    """A cost for each window, each row that it fetches, and each input and output that meet."""
    windows, around = expected_windows(corpus, settings, smallest_radius=1)
    # As in kernel.py, three windows make a step, and its outputs come in fours.
    cbow, outputs = settings.architecture == "cbow", 4 * math.ceil((settings.k + 3) / 4)
    inputs = 4 / 3 if cbow else around / 3 + 1
    rows = 2 + settings.k / 3 + 1.5 * around * cbow
    if walks_tree(settings):  # each window has outputs of its own
        inputs, outputs = 1.5 if cbow else around + 1, len(corpus.words).bit_length()
    nanoseconds = 20 + rows * 0.1 * settings.dim + inputs * outputs * (3 + 0.07 * settings.dim)
    return (windows * nanoseconds + 4 * len(corpus.tokens)) / 1e9


def copied_words(corpus: Corpus, settings: Resolved) -> int:
    is_long = len(corpus.tokens) * settings.epochs >= LONG_RUN
    return min(MOST_COPIED, len(corpus.words)) if is_long else 0


def gives_tables_away(words: int, settings: Resolved) -> bool:
    """See `FastEngine.take_tables`. The workers' copies stay alive too, so they must be few."""
    few_copies = MOST_COPIED * (settings.workers - 1) <= words * COPIES_SHARE
    return few_copies and 8 * words * settings.dim > LARGE_TABLES


def row_bytes(settings: Resolved) -> int:
    return 4 * 16 * math.ceil(settings.dim / 16)


def working_bytes(corpus: Corpus, settings: Resolved, keeps_tables: bool = False) -> int:
    """Beyond the run's snapshots."""
    words = len(corpus.words)
    blocks = settings.epochs * (len(corpus.tokens) // longest_block(settings) + 1)
    rows = 0 if gives_tables_away(words, settings) and not keeps_tables else words
    if settings.workers > 1:
        rows += copied_words(corpus, settings) * settings.workers
    tables = 2 * rows * row_bytes(settings)
    each_word = PATH_BYTES * math.ceil(math.log2(words)) if walks_tree(settings) else WORD_BYTES
    return tables + blocks * BLOCK_BYTES + words * each_word + settings.workers * WORKER_BYTES
