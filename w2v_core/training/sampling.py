"""What training draws at random: the words kept, the windows round them, the negatives.

The fast engine follows the same rules, in compiled loops of its own.

>>> noise_distribution(np.array([81, 16, 1]), 0.75).round(2).tolist()  # 27 : 8 : 1
[0.75, 0.22, 0.03]
"""

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved


def noise_distribution(counts: Ints, exponent: float) -> Floats:
    """The chance of each word being drawn as a negative. It is 0 for a word that never occurs."""
    weights = np.power(counts, float(exponent), where=counts > 0, out=np.zeros(len(counts)))
    return weights / weights.sum()


def keep_probability(counts: Ints, subsample: float) -> Floats:
    """The chance that subsampling keeps a token: √(t/f) + t/f, as in word2vec.c and gensim."""
    if subsample == 0:
        return np.ones(len(counts))
    ratio = subsample * counts.sum() / np.maximum(counts, 1)
    return np.minimum(np.sqrt(ratio) + ratio, 1)


def kept_share(corpus: Corpus, settings: Resolved) -> float:
    """The share of the tokens that subsampling is expected to leave."""
    keep = keep_probability(corpus.counts, settings.subsample)
    return float(keep @ corpus.counts / len(corpus.tokens))


def draw_negatives(counts: Ints, exponent: float, size: int | tuple[int, ...], seed: int) -> Ints:
    """Word ids drawn from the noise distribution."""
    noise = noise_distribution(counts, exponent)
    return np.random.default_rng(seed).choice(len(counts), size, p=noise)


def training_windows(
    corpus: Corpus, settings: Resolved, smallest_radius: int, seed: int
) -> tuple[Ints, Ints]:
    """One epoch's middle words, and for each a row of the words round it, filled up with -1."""
    random, window = np.random.default_rng(seed), settings.window
    keep = keep_probability(corpus.counts, settings.subsample)
    kept = random.random(len(corpus.tokens)) < keep[corpus.tokens]
    words = corpus.tokens[kept]
    sentences = np.repeat(np.arange(corpus.sentence_count), np.diff(corpus.offsets))[kept]
    radii = random.integers(smallest_radius, window + 1, len(words), np.int8)

    around = np.full((len(words), 2 * window), -1, np.int32)
    for gap in range(1, window + 1):
        left, right = slice(None, -gap), slice(gap, None)  # each word, and the one `gap` later
        together = sentences[left] == sentences[right]
        around[right, window - gap] = np.where(together & (gap <= radii[right]), words[left], -1)
        around[left, window + gap - 1] = np.where(together & (gap <= radii[left]), words[right], -1)
    has_company = (around >= 0).any(axis=1)
    return words[has_company], around[has_company]


def training_pairs(
    corpus: Corpus, settings: Resolved, smallest_radius: int, seed: int
) -> tuple[Ints, Ints]:
    """One epoch's (centres, contexts), in reading order."""
    middles, around = training_windows(corpus, settings, smallest_radius, seed)
    inside = around >= 0
    return np.repeat(middles, inside.sum(axis=1)), around[inside]


def examples(
    corpus: Corpus, settings: Resolved, smallest_radius: int, seed: int
) -> tuple[Ints, Ints]:
    """One epoch's (inputs, targets), shuffled."""
    if settings.architecture == "cbow":
        targets, inputs = training_windows(corpus, settings, smallest_radius, seed)
    else:
        inputs, targets = training_pairs(corpus, settings, smallest_radius, seed)
    order = np.random.default_rng([seed, 1]).permutation(len(targets))
    return inputs[order], targets[order]


def expected_windows(
    corpus: Corpus, settings: Resolved, smallest_radius: int
) -> tuple[float, float]:
    """About how many windows an epoch has, and how many words each has round its middle."""
    lengths = np.diff(corpus.offsets) * kept_share(corpus, settings)
    reach = np.clip(lengths - 1, 0, (smallest_radius + settings.window) / 2)
    return float(lengths.sum()), float(np.sum(reach * (2 * lengths - reach - 1)) / lengths.sum())
