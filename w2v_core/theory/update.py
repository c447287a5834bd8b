"""One update of skip-gram with negative sampling, taken apart.

The arithmetic that changes the vectors is the fast engine's own `sgd_step`. This file only picks a
pair as training would, and looks at the rows before and after.
"""

from dataclasses import dataclass

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import InputError
from w2v_core.settings import Resolved
from w2v_core.training.models import engine_of
from w2v_core.training.sampling import draw_negatives, keep_probability
from w2v_core.training.snapshot import Snapshot

SURROUNDINGS = 200  # tokens on each side; a "sentence" can be a whole book
TRIES = 200
CANDIDATES = 40  # for the opening example
VISIBLE = 0.001  # the smallest change of a score that the page shows


@dataclass(frozen=True, eq=False)
class Example:
    """A true pair in its sentence, and the negatives drawn for it."""

    sentence: Ints
    kept: np.ndarray  # for each place in the sentence, whether subsampling left it in
    middle: int  # the place of the centre word
    radius: int
    window: Ints  # the places of the words round it
    partner: int  # the place, among those, of the true context word
    negatives: Ints

    @property
    def centre(self) -> int:
        return int(self.sentence[self.middle])

    @property
    def contexts(self) -> Ints:
        """The true word, then the negatives."""
        return np.array([self.sentence[self.partner], *self.negatives])

    @property
    def really_neighbours(self) -> np.ndarray:
        """Which negatives are in the window too. Nothing in the algorithm prevents that."""
        return np.isin(self.negatives, self.sentence[self.window])


@dataclass(frozen=True, eq=False)
class Update:
    """The rows of `u` and `u_after` follow `Example.contexts`, so a word drawn twice has two."""

    v: Floats
    u: Floats
    v_after: Floats
    u_after: Floats
    loss: float  # as the engine reported it
    loss_after: float
    rate: float

    @property
    def scores(self) -> Floats:
        return self.u @ self.v

    @property
    def scores_after(self) -> Floats:
        return self.u_after @ self.v_after

    @property
    def terms(self) -> Floats:
        """Each word's part of the loss: −log σ(u·v) for the true word, −log σ(−u·v) for others."""
        return np.logaddexp(0, np.concatenate([-self.scores[:1], self.scores[1:]]))

    @property
    def sigmoids(self) -> Floats:
        """The chance that the model gives to the right answer about each word."""
        return np.exp(-self.terms)

    @property
    def errors(self) -> Floats:
        """The right answer, 1 or 0, less σ(u·v). Each vector's move is in proportion to it."""
        misses = 1 - self.sigmoids
        return np.concatenate([misses[:1], -misses[1:]])

    def in_plane(self, rows: Floats) -> Floats:
        """Points on the plane that holds v before and after, with v along the first axis.

        Every u moves along v, so this plane shows each move, and each dot product, undistorted.
        """
        towards = self.v_after - self.v
        axes, lengths = np.linalg.qr(np.stack([self.v, towards], axis=1))
        return rows @ (axes * np.where(np.diag(lengths) < 0, -1, 1))


def draw_example(corpus: Corpus, settings: Resolved, number: int) -> Example:
    """A random pair, which `number` fixes. Its words are telling ones where that is possible."""
    random = np.random.default_rng([settings.seed, number])
    keep = keep_probability(corpus.counts, settings.subsample)
    telling = np.isin(np.arange(len(corpus.words)), corpus.map_words)
    if corpus.synthetic and corpus.groupings:
        telling &= next(iter(corpus.groupings.values())).labels >= 0
    negatives = draw_negatives(
        corpus.counts, settings.exponent, settings.k, int(random.integers(2**62))
    )
    smallest_radius = engine_of(settings).smallest_radius(settings)
    # Dull words are a last resort, and so is a sentence that subsampling has left whole.
    for attempt in range(3 * TRIES):
        sentence, middle = _around(corpus, int(random.integers(len(corpus.tokens))))
        kept = (random.random(len(sentence)) < keep[sentence]) | (attempt >= 2 * TRIES)
        radius = int(random.integers(smallest_radius, settings.window + 1))
        before, after = np.flatnonzero(kept[:middle]), np.flatnonzero(kept[middle + 1 :])
        window = np.concatenate([before[-radius:], middle + 1 + after[:radius]])
        partners = window
        if attempt < TRIES:
            others = sentence[window] != sentence[middle]
            partners = window[telling[sentence[window]] & telling[sentence[middle]] & others]
        if kept[middle] and len(partners):
            partner = int(random.choice(partners))
            return Example(sentence, kept, middle, radius, window, partner, negatives)
    raise InputError("Hardly any sentence has two words. Use running text, not a list.")


def take_step(snapshot: Snapshot, example: Example, rate: float) -> Update:
    """Step on copies of the few rows involved. The snapshot stays as it was."""
    from w2v_core.training.fast.engine import sgd_step

    words, rows = np.unique(example.contexts, return_inverse=True)
    centre = snapshot.rows(np.array([example.centre]))
    context = snapshot.rows(words, "context")
    v, u = centre[0].astype(float), context[rows].astype(float)

    def step(rate: float) -> float:
        return sum(sgd_step(centre, context, 0, int(rows[0]), rows[1:], rate))

    loss = step(0.0)  # in a real step, a word that was drawn twice would already have moved once
    step(rate)
    loss_after = step(0.0)
    v_after, u_after = centre[0].astype(float), context[rows].astype(float)
    return Update(v, u, v_after, u_after, loss, loss_after, rate)


def first_clear_example(corpus: Corpus, settings: Resolved, snapshot: Snapshot, rate: float) -> int:
    """The number of the first example with no word twice, whose true score rises and whose other
    scores all fall. Many do not, because v moves too. Failing that, it is the first whose
    true word is no negative too.
    """
    usable = []
    for number in range(CANDIDATES):
        example = draw_example(corpus, settings, number)
        if example.contexts[0] not in example.negatives:
            usable.append(number)
        if len(set(example.contexts)) < len(example.contexts):
            continue
        update = take_step(snapshot, example, rate)
        true, *negatives = update.scores_after - update.scores
        if true > VISIBLE and all(change < -VISIBLE for change in negatives):
            return number
    return min(usable, default=0)


def _around(corpus: Corpus, position: int) -> tuple[Ints, int]:
    """The sentence that holds a token, and the token's place in it."""
    sentence = np.searchsorted(corpus.offsets, position, side="right") - 1
    start = max(int(corpus.offsets[sentence]), position - SURROUNDINGS)
    end = min(int(corpus.offsets[sentence + 1]), position + SURROUNDINGS + 1)
    return corpus.tokens[start:end], position - start
