"""The map of themes as SVG, so that a report needs no script and can be printed."""

from html import escape
from unicodedata import east_asian_width

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.reporting.theme_map import ThemeMap

SIZE, MARGIN = np.array([1000, 620]), np.array([60, 36])
NAME_SIZE, WORD_SIZE, LONGEST_LABEL = 17, 12, 32
MOST_WORD_LABELS = 130
LETTER_WIDTH = 0.6  # of the type size, on average; the reader's font cannot be measured here
WIDTHS = {"W": 1.8, "A": 1.2}  # Chinese letters are wider than Latin ones, and so is Cyrillic
# As in assets/player/regions.js.
REACH, WIDEST, PADDING = 1.5, 0.7, 13
GREY = "#8b929c"


def map_svg(theme_map: ThemeMap) -> str:
    points, labels = theme_map.layout.points, theme_map.labels
    if not len(points):
        return ""
    shares = (points - points.min(axis=0)) / np.ptp(points, axis=0).clip(1e-9)
    dots = MARGIN + np.column_stack([shares[:, 0], 1 - shares[:, 1]]) * (SIZE - 2 * MARGIN)
    colours = [*theme_map.colours, GREY]  # the last is for NO_GROUP
    regions, names, room = [], [], Room()
    for number, theme in enumerate(theme_map.themes.themes):
        if len(members := dots[labels == number]):
            heart = heart_of(members, len(members) / len(dots))
            corners = " ".join(f"{x:.0f},{y:.0f}" for x, y in outline(heart))
            regions.append(f'<polygon points="{corners}" color="{colours[number]}"/>')
            short = (
                theme.name if len(theme.name) <= LONGEST_LABEL else theme.name.rsplit(", ", 1)[0]
            )
            name = room.label(short, heart.mean(axis=0), NAME_SIZE, (0, -1, 1, -2, 2, -3, 3))
            link = f'<a href="#theme-{number + 1}" class="name" color="{colours[number]}">'
            names.append(f"{link}{name}</a>")
    markers, words = [], list[str]()
    for word, dot, label in zip(theme_map.words, dots, labels.tolist(), strict=True):
        place = f'cx="{dot[0]:.0f}" cy="{dot[1]:.0f}" r="2.5" fill="{colours[label]}"'
        markers.append(f"<circle {place}><title>{escape(word)}</title></circle>")
        if len(words) < MOST_WORD_LABELS and (
            text := room.label(word, dot, WORD_SIZE, (-0.7, 0.7))
        ):
            words.append(text)
    return (
        f'<svg class="theme-map" viewBox="0 0 {SIZE[0]} {SIZE[1]}" role="img" '
        f'aria-label="A map of the themes">{"".join(regions + markers + words + names)}</svg>'
    )


def heart_of(dots: Floats, share: float) -> Floats:
    """A theme's dots without the strays, which would stretch its region over the others."""
    distances = np.linalg.norm(dots[:, None] - dots, axis=2)
    from_middle = distances[distances.sum(axis=1).argmin()]
    usual = np.sort(from_middle)[(len(dots) - 1) // 2]
    return dots[from_middle <= min(REACH * usual, WIDEST * SIZE.max() * np.sqrt(share))]


def outline(dots: Floats) -> Floats:
    """The convex hull of a small circle round each dot."""
    from scipy.spatial import ConvexHull

    angles = np.linspace(0, 2 * np.pi, 20, endpoint=False)
    circle = PADDING * np.column_stack([np.cos(angles), np.sin(angles)])
    around = (dots[:, None] + circle).reshape(-1, 2)
    return around[ConvexHull(around).vertices]


class Room:
    """The boxes that labels have taken: each one's centre, and half of its width and height."""

    def __init__(self) -> None:
        self.taken = np.zeros((0, 4))

    def label(self, text: str, at: Floats, size: int, shifts: tuple[float, ...]) -> str:
        """The text at the first free place, so many lines under `at`. Nothing if none is free."""
        text = text if len(text) <= LONGEST_LABEL else text[: LONGEST_LABEL - 1] + "…"
        letters = sum(WIDTHS.get(east_asian_width(letter), 1) for letter in text)
        half = np.array([LETTER_WIDTH * letters + 0.5, 1.15]) * size / 2
        for shift in shifts:
            centre = np.clip(at + np.array([0, 2.05 * half[1] * shift]), half, SIZE - half)
            if (
                not (np.abs(self.taken[:, :2] - centre) < self.taken[:, 2:] + half)
                .all(axis=1)
                .any()
            ):
                self.taken = np.vstack([self.taken, [*centre, *half]])
                place = f'x="{centre[0]:.0f}" y="{centre[1]:.0f}" font-size="{size}"'
                return f"<text {place}>{escape(text)}</text>"
        return ""
