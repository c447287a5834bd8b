"""A finished comparison, as the library, the command and the page all use it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from w2v_core.comparison import wording
from w2v_core.comparison.dealing import DEALS, LEVEL
from w2v_core.comparison.fields import Field
from w2v_core.comparison.frequency import Keyness
from w2v_core.comparison.profile import Profile, profile_of
from w2v_core.comparison.result import Compared, Findings
from w2v_core.comparison.timeline import Periods, Timeline, timeline_of
from w2v_core.comparison.usage import Difference
from w2v_core.errors import InputError
from w2v_core.notes import ComparisonNotes


@dataclass(frozen=True, eq=False)
class Comparison:
    compared: Compared
    time: Field | None  # the years or dates, if the text has them
    notes: ComparisonNotes

    def __repr__(self) -> str:
        return f"<Comparison: {wording.sides(self.compared)}. {wording.summary(self.compared)}>"

    @property
    def names(self) -> tuple[str, str]:
        return self.compared.sides.names

    @cached_property
    def words(self) -> list[Difference]:
        """Every word tested for being used differently, most different first."""
        return [f for f in self.compared.real.words if not (self.notes.hide_names and f.is_name)]

    @cached_property
    def used_more(self) -> list[Keyness]:
        return [
            f for f in self.compared.real.used_more if not (self.notes.hide_names and f.is_name)
        ]

    @property
    def control(self) -> Findings:
        return self.compared.control

    @property
    def cautions(self) -> list[str]:
        doubts = [self.time.doubt] if self.time and self.time.doubt else []
        return wording.cautions(self.compared) + doubts

    def word(self, typed: str) -> Profile:
        return profile_of(self.compared, typed, self.notes.hide_names)

    def over_time(self, typed: str, close_to: str | Sequence[str] = ()) -> Timeline:
        space = self.compared.space
        close_to = close_to.split() if isinstance(close_to, str) else close_to
        if self.time is None:
            raise InputError(f"{space.text.name} has no years or dates to follow a word through.")
        if self.time.name not in space.made:
            space.made[self.time.name] = Periods.of(space, self.time)
        return timeline_of(
            space, space.made[self.time.name], typed, close_to, self.notes.hide_names
        )

    def with_known_words(self) -> "Comparison":
        """For a report, which should not fail over a slip of the keyboard."""
        notes = replace(self.notes, word="", close_to=())
        with suppress(InputError):
            self.compared.space.find(self.notes.word)
            notes = replace(notes, word=self.notes.word)
            if self.time and self.notes.close_to:
                self.over_time(self.notes.word, self.notes.close_to)
                notes = self.notes
        return replace(self, notes=notes)

    def as_json(self) -> dict[str, Any]:
        """With the word of the notes, if they have one."""
        compared, units = self.compared, self.compared.units
        sizes = zip(self.names, units.documents.tolist(), units.words.tolist(), strict=True)
        result = {
            "by": compared.sides.field.name,
            "sides": [dict(zip(("name", "documents", "words"), s, strict=True)) for s in sizes],
            "dealt": units.noun,
            "deals": DEALS,
            "level": LEVEL,
            "words": plain(self.words),
            "used_more": plain(self.used_more),
            "control": {
                "tested": len(self.control.words),
                "differing": self.control.differing,
                "used_more": [found.word for found in self.control.used_more if found.differs],
            },
            "cautions": self.cautions,
            "methods": wording.methods(compared),
        }
        if word := self.notes.word:
            result["word"] = self._word_as_json(self.word(word))
        return result

    def _word_as_json(self, profile: Profile) -> dict[str, Any]:
        result = {
            "word": profile.word,
            "differs": bool(profile.difference and profile.difference.differs),
            "verdict": wording.verdict(self.compared, profile),
            "sides": plain(profile.sides),
        }
        if self.time:
            timeline = self.over_time(profile.word, self.notes.close_to)
            columns = timeline.periods, timeline.closeness.tolist(), timeline.errors.tolist()
            result["periods"] = [
                plain(period)
                | {
                    name: dict(zip(timeline.chosen, plain(row), strict=True))
                    for name, row in (("closeness", values), ("errors", errors))
                }
                for period, values, errors in zip(*columns, strict=True)
            ]
        return result


def plain(value: Any) -> Any:
    """As JSON can hold it.

    >>> plain([(1, 0.123456, float("nan"))])
    [[1, 0.1235, None]]
    """
    if hasattr(value, "_asdict"):
        return {name: plain(part) for name, part in value._asdict().items()}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    if isinstance(value, float):
        return round(value, 4) if value == value else None
    return value
