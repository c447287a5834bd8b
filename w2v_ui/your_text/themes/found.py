"""The shown text's themes, brought up to date with the settings and the visitor's edits."""

from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from w2v_core.notes import ThemeNotes
from w2v_core.reporting.breakdown import Breakdown, breakdowns
from w2v_core.reporting.theme_map import ThemeMap, lay_out
from w2v_core.settings import Settings
from w2v_core.themes import Themes, learn_space, themes_in
from w2v_core.themes.edits import describe
from w2v_ui.state.visitor import me
from w2v_ui.widgets import escaped
from w2v_ui.widgets.waiting import result_of
from w2v_ui.your_text.shown import Shown


@dataclass(frozen=True, eq=False)
class Found:
    map: ThemeMap
    breakdowns: list[Breakdown]
    settings: Settings  # and the notes, that it was made with
    notes: ThemeNotes

    @property
    def themes(self) -> Themes:
        return self.map.themes


def current(shown: Shown) -> Found | None:
    """The last themes stay if new ones fail, or until the visitor agrees to lose an edit."""
    last: Found | None = shown.kept.get("themes")
    new = _find(shown)
    if new is None:
        return last
    if last and (lost := _lost_edits(last, new)):
        _ask(shown, last, lost)
        return last
    shown.kept["themes"] = new
    return new


def note(shown: Shown, **values: Any) -> None:
    shown.notes.themes = replace(shown.notes.themes, **values)


def _find(shown: Shown) -> Found | None:
    reading, settings, notes = shown.reading, shown.settings, shown.notes.themes
    space = result_of(
        "theme_space",
        (reading, settings, notes.text_alone),
        lambda: learn_space(reading, settings, notes.text_alone),
        "Learning the words",
    )
    themes = space and result_of(
        "themes", (space, notes), lambda: themes_in(space, notes), "Finding themes"
    )
    if not themes:
        return None
    layout = result_of(
        "theme_layout",
        (space, notes.hide_names, themes.map.words),
        lambda: lay_out(themes),
        "Drawing the map",
    )
    passages = themes.passages
    divided = result_of("breakdowns", reading, lambda: breakdowns(passages), "Reading the columns")
    return Found(ThemeMap(themes, layout), divided or [], settings, notes) if layout else None


def _lost_edits(last: Found, new: Found) -> list[str]:
    placed = [edit for n, edit in enumerate(last.notes.edits) if n not in last.themes.unplaced]
    unplaced = (new.notes.edits[n] for n in new.themes.unplaced)
    return [describe(edit) for edit in unplaced if edit in placed]


def _ask(shown: Shown, last: Found, lost: list[str]) -> None:
    def keep() -> None:
        shown.notes.themes, now = last.notes, shown.settings.values()
        me().change(**{name: v for name, v in last.settings.values().items() if v != now[name]})

    st.warning(
        "The new settings give other themes, which these edits do not fit: "
        f"{escaped.markdown('; '.join(lost))}. You still see the themes from before.",
        icon=":material/edit_off:",
    )
    with st.container(horizontal=True):
        st.button("Keep these, and their settings", type="primary", on_click=keep)
        st.button("Use the new themes", on_click=shown.kept.pop, args=("themes", None))
