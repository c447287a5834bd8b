"""The themes of a text: its passages in groups, each with a name.

`learn_space` is the slow part. `themes_in` is quick, so a new count or an edit needs no training.
"""

from dataclasses import replace
from typing import Any

from threadpoolctl import threadpool_limits

from w2v_core.notes import ThemeNotes
from w2v_core.project import open_places
from w2v_core.settings import Settings
from w2v_core.sources import Places, Source, reading_of
from w2v_core.start_file import RANDOM
from w2v_core.steps import Steps, as_part, finish
from w2v_core.themes.finding import FEWEST_THEMES, MOST_THEMES, themes_in
from w2v_core.themes.passages import Passages
from w2v_core.themes.result import MapWords, Theme, Themes
from w2v_core.themes.space import Space, learn_space

__all__ = [
    "FEWEST_THEMES",
    "MOST_THEMES",
    "MapWords",
    "Passages",
    "Space",
    "Theme",
    "Themes",
    "find_themes",
    "learn_space",
    "themes_in",
    "themes_of",
]


def themes_of(source: Source, settings: Settings, notes: ThemeNotes) -> Steps[Themes]:
    reading = yield from as_part(reading_of(source, settings), 0, 0.05)
    # As in the app. More threads would round sums differently, and that can move a vague border.
    with threadpool_limits(1, "blas"):
        space = yield from as_part(learn_space(reading, settings, notes.text_alone), 0.05, 0.7)
        return (yield from as_part(themes_in(space, notes), 0.7, 1))


def find_themes(
    source: Places,
    count: int | None = None,
    text_alone: bool | None = None,
    hide_names: bool | None = None,
    **settings: Any,
) -> Themes:
    """The themes of a file, a folder, a list of files or a project file, with its edits.

    The other keywords are those of `train`. To ask for a random start is to ask for `text_alone`.
    """
    if text_alone is None and "start" in settings:
        text_alone = settings["start"] == RANDOM
    project = finish(open_places(source, settings))
    notes = overridden(project.notes.themes, count, text_alone, hide_names)
    return finish(themes_of(project.source, project.settings, notes))


def overridden(
    notes: ThemeNotes, count: int | None, text_alone: bool | None, hide_names: bool | None
) -> ThemeNotes:
    """What is None stays as the notes have it."""
    given: dict[str, Any] = {"count": count, "text_alone": text_alone, "hide_names": hide_names}
    return replace(notes, **{name: value for name, value in given.items() if value is not None})
