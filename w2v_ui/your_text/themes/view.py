"""The map of themes beside their list, and under them the breakdown."""

import numpy as np
import streamlit as st

from w2v_core.grouping import NO_GROUP
from w2v_core.reporting.theme_tables import breakdown_table, summary, theme_list
from w2v_ui.player.still import word_map
from w2v_ui.state.visitor import me
from w2v_ui.widgets import choices, clickable, concordance, escaped
from w2v_ui.your_text.preparation import files
from w2v_ui.your_text.shown import Shown
from w2v_ui.your_text.themes import editing, handing_over, opened
from w2v_ui.your_text.themes.focus import Focus, show_choices
from w2v_ui.your_text.themes.found import current

HEIGHT = 470
VERDICT_ICONS = {
    "good": ":green[:material/check_circle:]",
    "rough": ":orange[:material/warning:]",
    "poor": ":red[:material/error:]",
}


def show(shown: Shown) -> None:
    with st.container(key="theme_progress", gap="xsmall"):
        found = current(shown)
    with st.container(
        key="theme_tools", horizontal=True, horizontal_alignment="right", gap="xsmall"
    ):
        editing.show_undo(shown)
        editing.show_adjust(shown, found)
        if found:
            handing_over.show(shown, found)
    if not found:
        if reading := me().workspace.text.reading:
            files.show_summary(reading)  # the wrong column is the likeliest cause
        return
    focus, themes = Focus(found, shown.notes.typed), found.themes
    left, right = st.columns([62, 38])
    with left, st.container(gap="xsmall"):
        _show_map(focus)
        st.markdown(
            f"{VERDICT_ICONS[themes.grade]} {themes.verdict}",
            help="A theme that often fails to come back is marked *unsure*. Its borders are partly "
            "luck, so read its rows before you quote its count.",
        )
        st.caption(f"{escaped.markdown(themes.recipe)} {found.map.layout.caption}")
    with right, st.container(gap="xsmall"):
        editing.show_unplaced(shown, found)
        show_choices(focus)
        if focus.breakdown and focus.breakdown.doubt:
            st.caption(f":orange[:material/warning:] {escaped.markdown(focus.breakdown.doubt)}")
        height = HEIGHT - 45 * bool(focus.breakdown)
        with st.container(height=height, border=False, gap="xsmall", key="theme_panel"):
            if (theme := focus.theme) is None:
                listed = theme_list(themes, found.map.colours, focus.breakdown, focus.only)
                clickable.show(listed, "theme_list", lambda pick: focus.open(int(pick)))
            else:
                opened.show(shown, focus, theme)
        _show_counts(shown, focus)
    if focus.breakdown and themes.themes:
        st.subheader(escaped.markdown(f"Themes by {focus.breakdown.name}"), anchor=False)
        table = breakdown_table(themes, found.map.colours, focus.breakdown)
        clickable.show(table, "breakdown", lambda pick: opened.open_rows(focus, int(pick)))
    with st.expander("How these themes were found"):
        st.markdown(escaped.markdown(themes.methods))
    opened.rows_dialog(focus)
    concordance.dialog(shown.corpus)


def _show_counts(shown: Shown, focus: Focus) -> None:
    themes = focus.found.themes
    if focus.only is not None:
        st.caption(
            escaped.markdown(f"Only the {focus.size:,} {themes.passages.noun}s{focus.condition}.")
        )
        return
    st.caption(summary(themes))
    columns = dict.fromkeys(name for file in shown.reading.files for name in file.text_columns)
    if columns and me().workspace.text.reading:
        label = (
            escaped.markdown(f"The text is in “{'”, “'.join(columns)[:40]}”.") + " :primary[Change]"
        )
        st.button(
            label,
            key="text_columns",
            type="tertiary",
            on_click=choices.put,
            kwargs={"step": files.TAB},
        )


def _show_map(focus: Focus) -> None:
    drawn, theme = focus.found.map, focus.theme
    if not drawn.words:
        return
    names = [each.name for each in drawn.themes.themes]
    picked = NO_GROUP if theme is None else theme
    word_map(
        drawn.words,
        drawn.layout.points,
        drawn.labels,
        names,
        key="theme_map",
        height=HEIGHT,
        legend=False,
        palette=drawn.colours,
        on_region=focus.open,
        picked_region=picked,
        faded=np.flatnonzero((drawn.labels != picked) & (picked != NO_GROUP)).tolist(),
        description=f"A map of the themes: {'; '.join(names)}.",
        on_click=concordance.open_for,
    )
