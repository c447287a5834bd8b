"""Themes as they are handed to a page, a command or a program."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.cosines import unit
from w2v_core.grouping import NO_GROUP
from w2v_core.themes.passages import Passages

HOLDS = 0.6  # Hennig (2007): a cluster that resamples recover less well than this is doubtful
GOOD, ROUGH = 0.7, 0.35  # shares of the passages that are in themes which hold


@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    words: tuple[str, ...]  # most typical first; a phrase is written with spaces
    rows: int  # how many passages have it, repeated ones too
    typical: tuple[int, ...] = field(repr=False)  # passages, no two alike, most typical first
    stability: float  # its mean overlap (Jaccard) with the nearest theme of each resample
    anchor: tuple[int, ...] = field(repr=False)  # by which an edit finds it again
    origin: int = field(repr=False)  # its index before any edits, by which it keeps its colour

    @property
    def holds(self) -> bool:
        return self.stability >= HOLDS


@dataclass(frozen=True, eq=False)
class MapWords:
    """The words worth drawing, most telling first."""

    words: tuple[str, ...]  # as the vocabulary spells them: new_york
    vectors: Floats  # of length 1, in the space where the themes were found
    labels: Ints  # each word's theme, or NO_GROUP
    rows: Ints  # how many different passages use it


@dataclass(frozen=True, eq=False, repr=False)
class Themes:
    passages: Passages
    themes: tuple[Theme, ...]  # largest first
    labels: Ints  # for each passage, an index into `themes`, or NO_GROUP
    strengths: Floats  # for each passage, its cosine with its theme's centre; 0 if it has none
    vectors: Floats  # for each different passage: see `passages.distinct` and `passages.firsts`
    centres: Floats  # for each theme
    map: MapWords
    unedited_map: MapWords  # whose labels are origins
    vector_of: Callable[[str], Floats]  # of any typed text; all zeros if no word of it is known
    chosen_count: int  # before any edits: the user's, or else the one that the text suggests
    recipe: str  # one line
    methods: str  # a paragraph, with the settings
    hidden: tuple[str, ...] = ()  # the names of the themes that edits hid
    unplaced: tuple[int, ...] = ()  # the edits, by their place in the notes, that fit no theme now

    def __repr__(self) -> str:
        return f"Themes({[theme.name for theme in self.themes]})"

    @property
    def assigned(self) -> list[int | None]:
        return [None if label == NO_GROUP else label for label in self.labels.tolist()]

    @property
    def unassigned(self) -> int:
        return int(np.count_nonzero(self.labels == NO_GROUP))

    def members(self, theme: int) -> Ints:
        """All of a theme's passages, strongest first. NO_GROUP gives those without one."""
        places = np.flatnonzero(self.labels == theme)
        return places[np.argsort(-self.strengths[places], kind="stable")]

    def search(self, typed: str, count: int = 20) -> list[tuple[int, float]]:
        """The different passages nearest in meaning, with their cosines."""
        cosines = self.vectors @ unit(self.vector_of(typed))
        best = np.argsort(-cosines, kind="stable")[:count]
        return [(int(self.passages.firsts[i]), float(cosines[i])) for i in best if cosines[i] > 0]

    @property
    def held_share(self) -> float:
        """Of the passages that have a theme, the share whose theme holds."""
        total = sum(theme.rows for theme in self.themes)
        return sum(theme.rows for theme in self.themes if theme.holds) / max(total, 1)

    @property
    def grade(self) -> Literal["good", "rough", "poor"]:
        share = self.held_share
        return "good" if share >= GOOD else "rough" if share >= ROUGH else "poor"

    @property
    def verdict(self) -> str:
        held, noun = sum(theme.holds for theme in self.themes), self.passages.noun
        lead = {
            "good": "These themes are steady",
            "rough": "Treat these themes as a rough sketch",
            "poor": "These themes are only one of many ways to divide this text",
        }[self.grade]
        return (
            f"{lead}: {held} of {len(self.themes)} come back when the search is repeated "
            f"on random samples of the {noun}s."
        )

    def as_json(self) -> dict[str, Any]:
        themes = [{"name": t.name, "words": list(t.words), "rows": t.rows} for t in self.themes]
        return {"themes": themes, "assigned": self.assigned}
