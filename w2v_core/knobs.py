"""A knob is a dataclass field that knows its own range and help text.

Sliders, links, command-line flags and validation are all made from knobs.
"""

import dataclasses
import functools
import numbers
from dataclasses import dataclass
from typing import Any, Self

from w2v_core.errors import InputError
from w2v_core.numerals import with_hyphens

TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


@dataclass(frozen=True)
class Knob:
    kind: type
    default: Any  # None means automatic: the value follows the corpus
    label: str
    help: str
    section: str
    limits: tuple[float, float] | None = None
    step: float | None = None
    stops: tuple[float, ...] = ()  # a slider's positions, where even steps would not do
    choices: tuple[Any, ...] = ()
    also: type | None = None  # values of this class are allowed too, though no text spells one

    def check(self, name: str, value: Any) -> Any:
        """Return the value as a plain Python one, or say what is wrong with it."""
        if value is None and self.default is None:
            return None
        if self.also and isinstance(value, self.also):
            return value
        accepted = {int: numbers.Integral, float: numbers.Real}.get(self.kind, self.kind)
        if (
            not isinstance(value, accepted)
            or isinstance(value, bool) != (self.kind is bool)  # to Python, True is also 1
            or (self.limits and not self.limits[0] <= value <= self.limits[1])  # type: ignore[operator]
            or (self.choices and value not in self.choices)
        ):
            raise InputError(f"{name} must be {self.allowed}, not {value!r}.")
        return self.kind(value)

    def parse(self, name: str, text: str) -> Any:
        """Read a value from a link or a command line."""
        if text == "auto" and self.default is None:
            return None
        spelled = text if self.kind is str else with_hyphens(text)
        try:
            value = TRUTH[text.lower()] if self.kind is bool else self.kind(spelled)
        except (KeyError, ValueError):
            value = text
        return self.check(name, value)

    @property
    def allowed(self) -> str:
        if self.choices:
            return "one of " + ", ".join(map(str, self.choices))
        if self.limits:
            number = "a whole number" if self.kind is int else "a number"
            return f"{number} from {self.limits[0]} to {self.limits[1]}"
        return "true or false" if self.kind is bool else "text"


def knob(kind: type, default: Any, label: str, help: str, section: str, **bounds: Any) -> Any:
    """Declare a field of a `Knobs` dataclass."""
    described = Knob(kind, default, label, help, section, **bounds)
    return dataclasses.field(default=default, metadata={"knob": described})


@dataclass(frozen=True)
class Knobs:
    """A frozen set of knobs, which cannot hold a value that is out of range."""

    def __post_init__(self) -> None:
        for name, described in self.knobs().items():
            if (value := getattr(self, name)) is not described.default:
                object.__setattr__(self, name, described.check(name, value))

    @classmethod
    @functools.cache
    def knobs(cls) -> dict[str, Knob]:
        return {field.name: field.metadata["knob"] for field in dataclasses.fields(cls)}

    def replace(self, **changes: Any) -> Self:
        return dataclasses.replace(self, **changes) if changes else self

    def values(self, *sections: str) -> dict[str, Any]:
        """The knobs of the given sections, or of all."""
        return {
            name: getattr(self, name)
            for name, described in self.knobs().items()
            if not sections or described.section in sections
        }

    def changed(self) -> dict[str, Any]:
        """The knobs that are not at their defaults."""
        knobs = self.knobs()
        return {name: v for name, v in self.values().items() if v != knobs[name].default}
