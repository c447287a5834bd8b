"""How a lesson's file names a number, and how it says what it expects of it.

`topic_gap[2]` is a quantity in the lesson's second run; `cosine(dog, cat)[1]` takes words too.

>>> claim = Claim.parse("topic_gap[2] > topic_gap[1] + 0.3")
>>> claim.holds({claim.left: 0.5, claim.right: 0.1})
True
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from w2v_core.comparison import Comparison
from w2v_core.context import Placed
from w2v_core.errors import InputError
from w2v_core.lessons.quantities import LISTS, QUANTITIES, RUN
from w2v_core.numerals import printed, with_hyphens
from w2v_core.training.run import Run
from w2v_core.vectors import Vectors

MEASURE = re.compile(r"\s*(\w+)(?:\((.*)\))?\s*")
NUMBER = re.compile(r"(.*)\[(\d+)\]\s*")
CLAIM = re.compile(
    r"""(?P<left>[^][<>=]+\[\d+\]) \s* (?P<sign>[<>])
    (?: (?P<right>[^][<>=]+\[\d+\]) \s* (?=[-+−–]|$) )?
    \s* (?P<constant>[-+−–]? \s* \d*\.?\d+)? \s*""",
    re.VERBOSE,
)


class Measure(NamedTuple):
    """A quantity, with its words."""

    name: str
    words: tuple[str, ...]

    @classmethod
    def parse(cls, text: str) -> "Measure":
        found = MEASURE.fullmatch(text)
        if not found or found[1] not in QUANTITIES:
            raise InputError(f"{text!r} is not a measure. Choose from {', '.join(QUANTITIES)}.")
        words = tuple(word.strip() for word in found[2].split(",")) if found[2] else ()
        wanted = QUANTITIES[found[1]].label.count("{}")
        if len(words) != wanted:
            raise InputError(
                f"{found[1]} takes {wanted} words in round brackets, not {len(words)}."
            )
        return cls(found[1], words)

    @property
    def label(self) -> str:
        return QUANTITIES[self.name].label.format(*self.words)

    @property
    def needs(self) -> str:
        return QUANTITIES[self.name].needs

    def of(self, model: Run | Vectors | Placed | Comparison, lists: Sequence[str] = ()) -> float:
        if isinstance(model, Run) and self.needs != RUN:
            model = model.vectors
        words = lists if self.needs == LISTS else self.words
        return float(QUANTITIES[self.name].measure(model, *words))

    def spell(self, value: float) -> str:
        return printed(value, QUANTITIES[self.name].style)


class Number(NamedTuple):
    """A measure of one run."""

    measure: Measure
    run: int  # counted from 0 here, and from 1 in the file

    @classmethod
    def parse(cls, text: str) -> "Number":
        found = NUMBER.fullmatch(text)
        if not found:
            raise InputError(f"{text!r} must end with the number of a run, as in topic_gap[1].")
        return cls(Measure.parse(found[1]), int(found[2]) - 1)


class Claim(NamedTuple):
    """That one number is above or below a constant, or another number plus a constant."""

    text: str
    left: Number
    is_above: bool
    right: Number | None
    constant: float

    @classmethod
    def parse(cls, text: str) -> "Claim":
        found = CLAIM.fullmatch(text)
        if not found or not (found["right"] or found["constant"]):
            raise InputError(
                f"{text!r} should look like loss[1] < 2 or loss[2] > loss[1] + 0.5, "
                "with one < or > and no =."
            )
        right = Number.parse(found["right"]) if found["right"] else None
        constant = float(with_hyphens("".join((found["constant"] or "0").split())))
        return cls(text, Number.parse(found["left"]), found["sign"] == ">", right, constant)

    @property
    def numbers(self) -> list[Number]:
        return [self.left, self.right] if self.right else [self.left]

    def holds(self, values: Mapping[Number, float]) -> bool:
        bound = self.constant + (values[self.right] if self.right else 0)
        return values[self.left] > bound if self.is_above else values[self.left] < bound
