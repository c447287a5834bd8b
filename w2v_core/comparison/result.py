"""Two sides compared: both tests, on the real split and on a random one."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.comparison.dealing import DEALS, REAL, Units
from w2v_core.comparison.frequency import Keyness, count_table, on_each_side, used_more
from w2v_core.comparison.sides import Sides
from w2v_core.comparison.space import Space
from w2v_core.comparison.usage import FEWEST_UNITS, Difference, used_differently
from w2v_core.corpus.telling import in_headings
from w2v_core.errors import InputError
from w2v_core.memory import USE_LESS, reserved
from w2v_core.steps import Progress, Steps, as_part

MOST_WORDS = 20_000  # the commonest are tested
BYTES_PER_TOKEN, BYTES_PER_WORD_AND_DEAL, BYTES_PER_ROW = 32, 100, 500


class Findings(NamedTuple):
    """Of one split. Each list has every word that could be tested, most different first."""

    words: list[Difference]  # used differently
    used_more: list[Keyness]

    @property
    def differing(self) -> list[str]:
        return [found.word for found in self.words if found.differs]


@dataclass(frozen=True, eq=False, repr=False)
class Compared:
    space: Space
    sides: Sides
    units: Units
    real: Findings
    control: Findings  # the same documents, dealt to the sides at random
    held: Ints  # entry [word, side]: how many units use it

    @property
    def nbytes(self) -> int:
        rows = sum(len(f.words) + len(f.used_more) for f in (self.real, self.control))
        return self.space.nbytes + self.units.of_sentence.nbytes + BYTES_PER_ROW * rows

    @cached_property
    def by_word(self) -> tuple[dict[str, Difference], dict[str, Keyness]]:
        words, used_more = self.real
        return {found.word: found for found in words}, {found.word: found for found in used_more}


def compare_sides(space: Space, sides: Sides) -> Steps[Compared]:
    yield Progress(0.0, "Dividing the text")
    units = Units.of(space, sides.of_document)
    for name, words in zip(sides.names, units.words, strict=True):
        if not words:
            raise InputError(f"{name} has no words to compare. Choose another side.")
    cells = min(len(space.text.words), MOST_WORDS) * BYTES_PER_WORD_AND_DEAL + 8 * len(units.groups)
    need = BYTES_PER_TOKEN * len(space.text.tokens) + DEALS * cells
    steps = _compare(space, sides, units)
    return (yield from reserved(need, f"Comparing {space.text.name}", USE_LESS, steps))


def _compare(space: Space, sides: Sides, units: Units) -> Steps[Compared]:
    splits, table = units.splits(space.settings.seed), count_table(space, units)
    yield Progress(0.1, "Counting words")
    held = on_each_side(table.sign(), splits[:, [REAL]])[:, 0]
    has_letters = [any(map(str.isalpha, word)) for word in space.text.words]
    is_word = np.array(has_letters) | space.text.receipt.tokens.at_spaces
    ids = np.flatnonzero(is_word & (held.sum(axis=1) >= 2 * FEWEST_UNITS))[:MOST_WORDS]
    uses = on_each_side(table[ids], splits)
    more = used_more(space, units, splits, ids, uses)
    has_context = ~in_headings(space.text)[ids]  # that of “chapter” is only the plot
    testing = used_differently(space, units, splits, ids[has_context], uses[has_context])
    words = yield from as_part(testing, 0.2, 1)
    real, control = map(Findings, words, more)
    return Compared(space, sides, units, real, control, held)
