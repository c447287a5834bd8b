"""The map of a text's themes: its words, flattened from the space in which the themes were found.

The layout never sees which theme a word has, so themes lie apart only if their words really do.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.maps.faithfulness import FEWEST_WORDS, faithfulness
from w2v_core.maps.tsne import tsne
from w2v_core.steps import Steps
from w2v_core.themes import Themes

MOST_WORDS = 500
# Okabe and Ito's set and some of Paul Tol's, as in the app's charts. They suit light and dark.
COLOURS = (
    *("#1f7fc4", "#e69f00", "#009e73", "#cc79a7", "#d55e00"),
    *("#56b4e9", "#999933", "#aa4499", "#44aa99", "#8877dd"),
)


@dataclass(frozen=True, eq=False)
class Layout:
    points: Floats
    caption: str  # how faithful it is


def lay_out(themes: Themes) -> Steps[Layout]:
    rows = themes.map.vectors[:MOST_WORDS]
    if len(rows) < FEWEST_WORDS:
        return Layout(np.zeros((0, 2)), "This text has too few words for a map.")
    points = yield from tsne(rows)
    kept = faithfulness(rows, points)
    return Layout(
        points,
        f"Words lie close if they are used in similar {themes.passages.noun}s. Flattening them "
        f"(by t-SNE) keeps {kept.kept.mean():.0%} of each word's {kept.count} nearest beside it, "
        f"where chance would keep {kept.chance:.0%}. Long distances and areas mean little.",
    )


@dataclass(frozen=True, eq=False)
class ThemeMap:
    themes: Themes
    layout: Layout

    @property
    def words(self) -> list[str]:
        return [word.replace("_", " ") for word in self.themes.map.words[: len(self.layout.points)]]

    @property
    def labels(self) -> Ints:
        return self.themes.map.labels[: len(self.layout.points)]

    @cached_property
    def colours(self) -> list[str]:
        """For each theme. Once all are taken, a theme shares that of the themes furthest away."""
        points, themes = self.layout.points, self.themes.themes
        origins = self.themes.unedited_map.labels[: len(points)]
        count = max((theme.origin for theme in themes), default=0) + 1
        members = [points[origins == origin] for origin in range(count)]
        for number, theme in enumerate(themes):
            if not len(members[theme.origin]):  # a split made it
                members[theme.origin] = points[self.labels == number]
        middles = np.array([np.median(own, axis=0) if len(own) else (0, 0) for own in members])
        taken = list(range(min(count, len(COLOURS))))
        for origin in range(len(taken), count):
            nearest = np.full(len(COLOURS), np.inf)
            distances = np.linalg.norm(middles[:origin] - middles[origin], axis=1)
            np.minimum.at(nearest, taken, distances)
            taken.append(int(nearest.argmax()))
        return [COLOURS[taken[theme.origin]] for theme in themes]
