"""Where training is heading: the best score of each pair, and the loss that is left there.

Levy and Goldberg (2014) showed that each pair's loss can be minimised alone. If a pair is met
`true` times in the text and `noise` times as a negative, its best score is log(true / noise).
That is log[P(c|w) / q(c)] − log k, which is "PMI − log k" when the noise exponent is 1.

>>> from w2v_core.training.models import resolve
>>> from w2v_core.settings import Settings
>>> corpus = Corpus.from_sentences("pair", [["a", "b"]])
>>> settings = resolve(Settings(k=2, subsample=0), corpus)
>>> finish(find_optimum(corpus, settings)).scores.tolist()  # b is as often true as it is noise
[[-inf, 0.0], [0.0, -inf]]
>>> round(loss_floor(corpus, settings), 3)  # so it costs ln 2 either way
1.386
"""

from dataclasses import dataclass

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Resolved
from w2v_core.steps import Steps, finish
from w2v_core.theory.pairs import count_pairs
from w2v_core.training.models import model_of
from w2v_core.training.sampling import noise_distribution

# Past these sizes the floor is slow to find, and no model of a usual dimension comes near it.
MOST_WORDS, MOST_TOKENS = 400, 500_000


@dataclass(frozen=True, eq=False)
class Optimum:
    """Tables with a row for each centre word and a column for each context word."""

    ids: Ints  # the word of each row, and of each column
    true: Floats  # how often an epoch meets the pair in the text
    noise: Floats  # how often it would meet it as a negative, if k were 1
    k: int

    @property
    def nbytes(self) -> int:
        return self.true.nbytes + self.noise.nbytes

    @property
    def association(self) -> Floats:
        """log[P(c|w) / q(c)], and −inf for a pair that never occurs."""
        seen = self.true > 0
        association = np.full(self.true.shape, -np.inf)
        association[seen] = np.log(self.true[seen] / self.noise[seen])
        return association

    @property
    def scores(self) -> Floats:
        """The best dot product of each pair. With k = 0 there is none: higher is always better."""
        return self.association - np.log(self.k)


def find_optimum(corpus: Corpus, settings: Resolved, ids: Ints | None = None) -> Steps[Optimum]:
    """For the pairs among these words, or among all."""
    ids = np.arange(len(corpus.words)) if ids is None else ids
    pairs = yield from count_pairs(corpus, settings, ids)
    noise = noise_distribution(corpus.counts, settings.exponent)[ids]
    return Optimum(ids, pairs[:-1, :-1], np.outer(pairs[:-1].sum(axis=1), noise), settings.k)


def loss_floor(corpus: Corpus, resolved: Resolved) -> float | None:
    """The mean loss of a pair if every score were at its best.

    None for a large corpus, and for CBOW and the deliberate mistakes, which this does not describe.
    """
    too_large = len(corpus.words) > MOST_WORDS or len(corpus.tokens) > MOST_TOKENS
    model = model_of(resolved)
    if too_large or not model.has_floor(resolved):
        return None
    optimum = finish(find_optimum(corpus, resolved))
    return model.floor(optimum.true, resolved.k * optimum.noise) if optimum.true.any() else None
