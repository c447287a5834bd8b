"""A word period by period: how close its uses come to other words, with error bands.

Closeness is the mean cosine of single uses with a word's usual context. The cosine of their mean
would rise with the number of uses alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.comparison.contexts import runs, sums
from w2v_core.comparison.dealing import Units
from w2v_core.comparison.fields import Field
from w2v_core.comparison.frequency import PER
from w2v_core.comparison.profile import Uses, listable, nearest
from w2v_core.comparison.space import Space
from w2v_core.errors import InputError
from w2v_core.grouping import NO_GROUP
from w2v_core.vectors import Match

PERIODS, BLOCKS_PER_PERIOD = 8, 10
FEWEST_UNITS = 3  # use the word in a period, if there is to be a point for it
NEIGHBOURS, MOST_CHOSEN, SUGGESTED = 5, 6, 2
CONFIDENCE = 0.95


class Periods(NamedTuple):
    field: Field
    names: tuple[str, ...]
    units: Units

    @classmethod
    def of(cls, space: Space, field: Field) -> "Periods":
        """With about as many documents in each. One year or one day is never divided."""
        sizes = np.bincount(field.of_document[field.of_document != NO_GROUP])
        middles = (np.cumsum(sizes) - sizes / 2) / sizes.sum()
        _, of_value = np.unique((PERIODS * middles).astype(int), return_inverse=True)
        names = tuple(field.in_words(of_value == n) for n in range(of_value.max() + 1))
        of_document = np.append(of_value, NO_GROUP)[field.of_document]
        return cls(field, names, Units.of(space, of_document, len(names), BLOCKS_PER_PERIOD))


class Period(NamedTuple):
    name: str
    uses: int
    rate: float  # in PER words
    neighbours: list[Match]  # none if too few units use the word


@dataclass(frozen=True, eq=False)
class Timeline:
    word: str
    periods: list[Period]
    chosen: list[str]
    closeness: Floats  # entry [period, chosen word]; NaN if too few units use the word
    errors: Floats  # half the width of each band
    means: Floats  # its mean context in each period
    field: Field
    noun: str  # of the units


def timeline_of(
    space: Space,
    periods: Periods,
    typed: str,
    close_to: Sequence[str] = (),
    hide_names: bool = False,
) -> Timeline:
    """Unless words are chosen, the nearest in the first period and in the last are."""
    ids = space.find(typed)
    groups = Uses.in_groups(space, periods.units, ids)
    allowed = listable(space, ids, hide_names)
    group_of = np.append(periods.units.groups, NO_GROUP)[periods.units.of_sentence]
    found = []
    for n, (name, uses) in enumerate(zip(periods.names, groups, strict=True)):
        neighbours = []
        if uses.held >= FEWEST_UNITS:
            tokens = space.text.tokens[np.repeat(group_of == n, np.diff(space.text.offsets))]
            is_there = np.bincount(tokens, minlength=len(allowed)) >= FEWEST_UNITS
            neighbours = nearest(space, uses.mean, allowed & is_there, NEIGHBOURS)
        rate = PER * uses.all / max(periods.units.words[n], 1)
        found.append(Period(name, uses.all, float(rate), neighbours))

    if len(close_to) > MOST_CHOSEN:
        raise InputError(f"Choose at most {MOST_CHOSEN} words to measure it against.")
    known = [period.neighbours for period in found if period.neighbours]
    suggested = [match.word for near in known[:1] + known[-1:] for match in near[:SUGGESTED]]
    chosen = list(dict.fromkeys(map(space.landmarks.find, close_to or suggested)))
    landmarks = space.landmarks.directions[chosen]
    closeness, errors = np.array([_closeness(uses, landmarks) for uses in groups]).swapaxes(0, 1)
    return Timeline(
        " ".join(space.text.words[i] for i in ids),
        found,
        [space.text.words[i] for i in chosen],
        closeness,
        errors,
        np.array([uses.mean for uses in groups]),
        periods.field,
        periods.units.noun,
    )


def _closeness(uses: Uses, landmarks: Floats) -> Floats:
    """The mean and its error, from how much whole units differ (a cluster-robust t interval)."""
    from scipy.special import stdtrit

    starts = runs(uses.units)[0]
    if (count := len(starts)) < FEWEST_UNITS:
        return np.full((2, len(landmarks)), np.nan)
    cosines = uses.rows @ landmarks.T
    mean = uses.weights @ cosines
    pulls = sums((cosines - mean) * uses.weights[:, None], starts)
    error = np.sqrt((pulls**2).sum(axis=0) * count / (count - 1))
    return np.array([mean, error * stdtrit(count - 1, (1 + CONFIDENCE) / 2)])
