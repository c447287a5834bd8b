"""One word on each side: its neighbours, the contexts that set the sides apart, and quotations."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.comparison.contexts import runs, thinned
from w2v_core.comparison.dealing import Units
from w2v_core.comparison.frequency import PER, Keyness, log_likelihood
from w2v_core.comparison.result import Compared
from w2v_core.comparison.space import Space
from w2v_core.comparison.usage import Difference
from w2v_core.cosines import unit
from w2v_core.grouping import NO_GROUP
from w2v_core.slurs import is_slur
from w2v_core.vectors import Match, highest

NEIGHBOURS, CONTEXTS, QUOTATIONS = 10, 8, 3
MOST_USES = 2000  # on a side
CLOSE = 5  # words before and after, for the contexts that are listed
FEWEST_FOR_NEIGHBOUR, FEWEST_FOR_CONTEXT = 3, 2  # units on that side
LEAST_LOG_LIKELIHOOD = 2
QUOTABLE = (7, 60)  # words in a sentence
CANDIDATES = 200


class Quotation(NamedTuple):
    text: str
    source: str


class Context(NamedTuple):
    word: str
    here: int  # uses that have it close by
    there: int


class OnOneSide(NamedTuple):
    name: str
    uses: int
    rate: float  # in PER words
    units: int
    neighbours: list[Match]
    contexts: list[Context]
    quotations: list[Quotation]


class Uses(NamedTuple):
    """A word's uses on one side, or in one period."""

    all: int
    held: int  # by so many units
    places: Ints  # of a sample, to which the rest belongs
    units: Ints
    rows: Floats  # contexts
    weights: Floats  # these add up to 1

    @classmethod
    def in_groups(cls, space: Space, units: Units, ids: list[int]) -> list["Uses"]:
        everywhere = space.uses(ids)
        owners = units.of_sentence[space.contexts.sentence_of[everywhere]]
        groups, found = np.append(units.groups, NO_GROUP)[owners], []
        for group in range(len(units.documents)):
            its = np.flatnonzero(groups == group)
            sample = thinned(its, MOST_USES)
            repeats = runs(owners[sample])[1]
            weights = np.repeat(repeats**-0.5, repeats)  # as in usage.py
            weights /= weights.sum()
            rows = space.contexts.at(everywhere[sample], len(ids))
            held = len(runs(owners[its])[0])
            found.append(cls(len(its), held, everywhere[sample], owners[sample], rows, weights))
        return found

    @property
    def mean(self) -> Floats:
        return self.weights @ self.rows


@dataclass(frozen=True, eq=False)
class Profile:
    word: str
    sides: tuple[OnOneSide, ...]
    difference: Difference | None  # None if it could not be tested
    keyness: Keyness | None
    means: Floats  # its mean context on each side


def profile_of(compared: Compared, typed: str, hide_names: bool = False) -> Profile:
    space, units = compared.space, compared.units
    ids = space.find(typed)
    word = " ".join(space.text.words[i] for i in ids)
    difference, keyness = compared.by_word[0].get(word), compared.by_word[1].get(word)
    both, listed = Uses.in_groups(space, units, ids), listable(space, ids, hide_names)
    contexts = _contexts(space, both, len(ids), listed)
    sides = []
    for side, (name, uses) in enumerate(zip(compared.sides.names, both, strict=True)):
        apart = uses.mean - both[1 - side].mean if difference and difference.differs else 0
        is_there = compared.held[:, side] >= min(FEWEST_FOR_NEIGHBOUR, compared.held[:, side].max())
        sides.append(
            OnOneSide(
                name,
                uses.all,
                float(PER * uses.all / units.words[side]),
                uses.held,
                nearest(space, uses.mean, listed & is_there, NEIGHBOURS) if uses.all else [],
                contexts[side],
                _quotations(space, uses, uses.mean + apart),
            )
        )
    return Profile(word, tuple(sides), difference, keyness, np.array([u.mean for u in both]))


def listable(space: Space, ids: list[int], hide_names: bool) -> np.ndarray:
    """Which words are worth listing beside these: not their own forms, and no grammar."""
    _, is_content, heads = space.lexicon
    found = (is_content | ~is_content[ids].any()) & ~np.isin(heads, heads[ids])
    return found & ~space.is_name if hide_names else found


def nearest(space: Space, context: Floats, allowed: np.ndarray, count: int) -> list[Match]:
    """The words whose usual contexts are most like this one, each in one form."""
    cosines = space.landmarks.directions @ unit(context).astype(np.float32)
    best = _one_form_each(space, np.where(allowed, cosines, -np.inf), count)
    return [Match(space.text.words[i], float(cosines[i])) for i in best]


def _one_form_each(space: Space, scores: Floats, count: int) -> Iterable[int]:
    forms: dict[int, int] = {}
    for i in highest(scores, CANDIDATES).tolist():
        if scores[i] > -np.inf:
            forms.setdefault(int(space.lexicon.heads[i]), i)
    return islice((i for i in forms.values() if not is_slur(space.text.words[i])), count)


def _contexts(
    space: Space, both: list[Uses], length: int, allowed: np.ndarray
) -> list[list[Context]]:
    """Ranked by the units in which they stand close by, so that one document cannot decide."""
    size = len(allowed)
    uses, held = np.zeros((2, size, 2), int)
    for side, sample in enumerate(both):
        words, inside = space.contexts.around(sample.places, length, CLOSE)
        for table, owners in ((uses, np.arange(len(words))), (held, sample.units)):
            pairs = np.unique((owners[:, None] * size + words)[inside])
            table[:, side] = np.bincount(pairs % size, minlength=size)
    totals = held.sum(axis=0).clip(1)
    scores, richer = log_likelihood(held, totals), (held / totals).argmax(axis=1)
    found = []
    for side in (0, 1):
        fits = allowed & (richer == side) & (held[:, side] >= FEWEST_FOR_CONTEXT)
        fits &= scores >= LEAST_LOG_LIKELIHOOD
        best = _one_form_each(space, np.where(fits, scores, -np.inf), CONTEXTS)
        found.append(
            [Context(space.text.words[i], *uses[i, [side, 1 - side]].tolist()) for i in best]
        )
    return found


def _quotations(space: Space, uses: Uses, target: Floats) -> list[Quotation]:
    """The uses nearest to `target`, from different units, and of a length to read if possible."""
    text, sentences = space.text, space.contexts.sentence_of[uses.places]
    lengths = text.offsets[sentences + 1] - text.offsets[sentences]
    order = np.lexsort((-uses.rows @ target, (lengths < QUOTABLE[0]) | (lengths > QUOTABLE[1])))
    firsts = order[np.sort(np.unique(uses.units[order], return_index=True)[1])]
    different = {text.sentence_text(i): i for i in sentences[firsts[: 3 * QUOTATIONS]].tolist()}
    return [Quotation(said, text.sentence_source(i)) for said, i in different.items()][:QUOTATIONS]
