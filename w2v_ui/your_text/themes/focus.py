"""What the visitor is looking at: a breakdown, one of its groups, and one theme.

These may quote the text, so they are kept in its notes and never in a link.
"""

from dataclasses import dataclass

import numpy as np
import streamlit as st

from w2v_core.arrays import Ints
from w2v_core.grouping import NO_GROUP
from w2v_core.reporting.breakdown import Breakdown
from w2v_ui.widgets import controls, escaped
from w2v_ui.your_text.themes.found import Found

BY, ONLY, OPENED = "themes_by", "themes_only", "themes_opened"
WITHOUT_THEME = "none"
MOST_PILLS, PILL_LETTERS = 7, 26  # more groups, or longer, go in a menu


@dataclass(frozen=True, eq=False)
class Focus:
    found: Found
    typed: dict[str, str]

    @property
    def breakdown(self) -> Breakdown | None:
        known = self.found.breakdowns
        return next((b for b in known if b.name == self.typed.get(BY)), known[0] if known else None)

    @property
    def only(self) -> int | None:
        groups = self.breakdown.groups if self.breakdown else ()
        return groups.index(self.typed[ONLY]) if self.typed.get(ONLY) in groups else None

    @property
    def condition(self) -> str:
        """Such as " where rating is 1", to follow a count of rows."""
        if self.breakdown is None or self.only is None:
            return ""
        return f" where {self.breakdown.name} is {self.breakdown.groups[self.only]}"

    @property
    def theme(self) -> int | None:
        """A theme is known by one of its passages, so it stays open when an edit renumbers it."""
        opened, labels = self.typed.get(OPENED, ""), self.found.themes.labels
        if opened == WITHOUT_THEME:
            return NO_GROUP if self.found.themes.unassigned else None
        if opened.isdecimal() and int(opened) < len(labels) and labels[int(opened)] != NO_GROUP:
            return int(labels[int(opened)])
        return None

    def open(self, theme: int | None) -> None:
        themes = self.found.themes.themes
        if theme is None or theme >= len(themes):
            self.typed.pop(OPENED, None)
        else:
            self.typed[OPENED] = WITHOUT_THEME if theme < 0 else str(themes[theme].typical[0])

    def among(self, passages: Ints) -> Ints:
        if self.breakdown is None or self.only is None:
            return passages
        return passages[self.breakdown.labels[passages] == self.only]

    @property
    def size(self) -> int:
        return len(self.among(np.arange(len(self.found.themes.passages))))


def show_choices(focus: Focus) -> None:
    if not (breakdown := focus.breakdown):
        return
    names = [each.name for each in focus.found.breakdowns]
    groups = [group for group, size in zip(breakdown.groups, breakdown.sizes, strict=True) if size]
    text = focus.found.themes.passages.reading.digest  # other options need another widget
    only = controls.bound(
        f"{ONLY}_{text}_{names.index(breakdown.name)}",
        None if focus.only is None else breakdown.groups[focus.only],
        lambda group: focus.typed.update({ONLY: group or ""}),
    )
    are_few = len(groups) <= MOST_PILLS and sum(map(len, groups)) <= PILL_LETTERS
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.selectbox(
            "Break down by",
            names,
            format_func="By {}".format,
            label_visibility="collapsed",
            filter_mode=None,
            width=180 if are_few else "stretch",
            **controls.bound(
                f"{BY}_{text}",
                breakdown.name,
                lambda name: focus.typed.update({BY: name, ONLY: ""}),
            ),
        )
        label = "Show only"
        if are_few:
            st.caption("Only:", width="content")
            st.pills(
                label, groups, format_func=escaped.markdown, label_visibility="collapsed", **only
            )
        else:
            look = {"placeholder": "Show only…", "label_visibility": "collapsed", **only}
            st.selectbox(label, groups, index=None, **look)
