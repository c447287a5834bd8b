"""The controls that change themes: how they are found, and rename, merge, split, hide and undo."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from w2v_core.notes import ThemeNotes
from w2v_core.themes import FEWEST_THEMES, MOST_THEMES, Themes, edits
from w2v_ui.state.visitor import me
from w2v_ui.widgets import controls, escaped
from w2v_ui.your_text.shown import Shown
from w2v_ui.your_text.themes.found import Found, note

LONGEST_NAME = 80


def show_adjust(shown: Shown, found: Found | None) -> None:
    notes = shown.notes.themes

    with st.popover("Adjust", icon=":material/tune:", key="adjust_themes"), st.container(width=340):
        suggested = found.themes.chosen_count if found else FEWEST_THEMES
        with st.container(horizontal=True, vertical_alignment="bottom"):
            st.number_input(
                "Number of themes",
                FEWEST_THEMES,
                MOST_THEMES,
                help="Before your edits. Left automatic, it follows from how many different things "
                "the text talks about.",
                width=180,
                **_bound(shown, "count", notes.count or suggested),
            )
            if notes.count:
                st.button(
                    "Automatic", icon=":material/undo:", on_click=lambda: note(shown, count=None)
                )
        st.toggle(
            "Hide names of people",
            help="A novel's themes are otherwise mostly its characters.",
            **_bound(shown, "hide_names", notes.hide_names),
        )
        st.toggle(
            "Learn from this text alone",
            help="An English text otherwise gets a head start from general English.",
            **_bound(shown, "text_alone", notes.text_alone),
        )
        if changed := shown.settings.changed():
            listed = ", ".join(name.replace("_", " ") for name in changed)
            st.caption(f"Settings of yours that apply here too: {listed}.")
        for number, edit in enumerate(notes.edits):
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                st.caption(escaped.markdown(edits.describe(edit)))
                undo = _editing(shown, edits.without, number)
                st.button("Undo", key=f"undo_{number}", type="tertiary", on_click=undo)


def _bound(shown: Shown, name: str, value: object) -> dict[str, Any]:
    """A value that changed elsewhere gets a new widget, or a closed fold would report the old."""
    drawn, place = me().drawn, ("themes", name)
    last, renewals = drawn.get(place, (value, 0))
    renewals += value != last
    drawn[place] = value, renewals

    def change(new: object) -> None:
        drawn[place] = new, renewals
        note(shown, **{name: new})

    return controls.bound(f"themes_{name}_{renewals}", value, change)


def show_undo(shown: Shown) -> None:
    if made := shown.notes.themes.edits:
        st.button(
            f"Undo {made[-1].action}",
            key=f"undo_last_{len(made)}",  # a double click must not undo two
            icon=":material/undo:",
            type="tertiary",
            on_click=_editing(shown, edits.without, len(made) - 1),
        )


def show_unplaced(shown: Shown, found: Found) -> None:
    if unplaced := [edits.describe(found.notes.edits[n]) for n in found.themes.unplaced]:
        listed = escaped.markdown("; ".join(unplaced))
        st.caption(f":orange[:material/edit_off:] Kept, but fitting no theme just now: {listed}")


def show_edits(shown: Shown, themes: Themes, number: int) -> None:
    theme = themes.themes[number]
    # New keys after each edit close the folds.
    key = f"{theme.anchor[:2]}_{len(shown.notes.themes.edits)}"

    def rename() -> None:
        if (name := st.session_state[f"name_{key}"]) != theme.name:
            _editing(shown, edits.renamed, theme, name)()

    def merge() -> None:
        if (other := st.session_state[f"other_{key}"]) is not None:
            _editing(shown, edits.merged, [theme, themes.themes[other]])()

    with st.popover("Rename", type="tertiary", key=f"rename_{key}"):
        st.text_input(
            "Name",
            theme.name,
            max_chars=LONGEST_NAME,
            placeholder="Leave it empty for the automatic name",
            key=f"name_{key}",
            on_change=rename,
            width=320,
        )
    nearest = (-themes.centres @ themes.centres[number]).argsort().tolist()
    with st.popover("Merge", type="tertiary", key=f"merge_{key}", disabled=len(nearest) < 2):
        st.radio(
            "Merge with (most alike first)",
            [other for other in nearest if other != number],
            index=None,
            format_func=lambda other: escaped.markdown(themes.themes[other].name),
            key=f"other_{key}",
            on_change=merge,
        )
    for label, edit in {"Split": edits.split, "Hide": edits.hidden}.items():
        st.button(
            label, key=f"{label}_{key}", type="tertiary", on_click=_editing(shown, edit, theme)
        )


def _editing(shown: Shown, edit: Callable[..., ThemeNotes], *what: object) -> Callable[[], None]:
    def act() -> None:
        shown.notes.themes = edit(shown.notes.themes, *what)

    return act
