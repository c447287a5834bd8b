"""One theme, opened: its count, words and typical passages, and a window with all of them."""

from itertools import islice

import streamlit as st

from w2v_core.arrays import Ints
from w2v_core.grouping import NO_GROUP
from w2v_core.reporting.quotations import excerpt
from w2v_core.reporting.spreadsheet import as_csv, with_themes
from w2v_core.reporting.theme_tables import NO_THEME, UNSURE, quotations
from w2v_core.themes import Themes
from w2v_ui.widgets import clickable, concordance, dialogs, escaped
from w2v_ui.widgets.project import file_stem
from w2v_ui.your_text.shown import Shown
from w2v_ui.your_text.themes import editing
from w2v_ui.your_text.themes.focus import Focus

QUOTED, PAGE, LONGEST_SHOWN, FIELDS_SHOWN = 8, 50, 3000, 6


def show(shown: Shown, focus: Focus, number: int) -> None:
    themes = focus.found.themes
    members, noun = focus.among(themes.members(number)), themes.passages.noun
    theme = None if number == NO_GROUP else themes.themes[number]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        st.button("All themes", icon=":material/arrow_back:", on_click=focus.open, args=(None,))
        st.markdown(f"**{escaped.markdown(theme.name if theme else NO_THEME)}**")
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        count = f"{len(members):,} {noun}{'s' * (len(members) != 1)}"
        st.button(
            f"{count} ({len(members) / max(focus.size, 1):.0%})",
            key="theme_rows",
            icon=":material/table_rows:",
            type="tertiary",
            help=f"Read all of its {noun}s",
            disabled=not len(members),
            on_click=open_rows,
            args=(focus, number),
        )
        if theme:
            editing.show_edits(shown, themes, number)
    if theme and not theme.holds:
        st.caption(f"This theme is unsure. {UNSURE}")
    if not theme:
        st.caption(f"These {noun}s are empty, have no word that places them, or were hidden.")
    words = theme.words if theme else ()
    typical = theme.typical if theme and focus.only is None else _different(themes, members)
    clickable.show(
        f'<p class="words">{"".join(map(clickable.word_button, words))}</p>'
        f'<div class="quotations">{quotations(themes, typical[:QUOTED], words)}</div>',
        "theme_words",
        concordance.open_for,
    )


def _different(themes: Themes, members: Ints) -> tuple[int, ...]:
    distinct = themes.passages.distinct
    firsts = {distinct[i]: i for i in members[:5000].tolist() if themes.passages.texts[i]}
    return tuple(islice(firsts.values(), QUOTED))


def open_rows(focus: Focus, number: int) -> None:
    focus.open(number)
    dialogs.ask_for("rows", True)


def rows_dialog(focus: Focus) -> None:
    if dialogs.asked("rows") and (number := focus.theme) is not None:
        name = NO_THEME if number == NO_GROUP else focus.found.themes.themes[number].name
        dialogs.show(name, lambda: _show_rows(focus, number, name))


def _show_rows(focus: Focus, number: int, name: str) -> None:
    themes = focus.found.themes
    passages, members = themes.passages, focus.among(themes.members(number)).tolist()
    top = st.container(horizontal=True, vertical_alignment="center")
    wanted = top.text_input(
        f"Filter the {passages.noun}s",
        key=f"rows_filter_{number}",
        placeholder=f"Only {passages.noun}s with…",
        icon=":material/filter_list:",
        label_visibility="collapsed",
    ).strip()
    if wanted:
        members = [i for i in members if wanted.casefold() in passages.texts[i].casefold()]
    top.download_button(
        "CSV",
        lambda: as_csv(
            {n: [cells[i] for i in members] for n, cells in with_themes(themes).items()}
        ),
        f"{file_stem(passages.reading.name)}-{file_stem(name)}.csv",
        icon=":material/download:",
        on_click="ignore",
    )
    listed = st.container(height=420, border=False)
    with st.container(horizontal=True, vertical_alignment="center"):
        count = f"{len(members):,} {passages.noun}{'s' * (len(members) != 1)}{focus.condition}"
        st.caption(escaped.markdown(f"{count}, strongest first."))
        start = dialogs.page_start(len(members), PAGE, f"rows_page_{number}_{wanted}")
    words = [wanted] if wanted else () if number == NO_GROUP else themes.themes[number].words
    with listed:
        show_passages(themes, members[start : start + PAGE], words, "rows")


def show_passages(
    themes: Themes, numbers: list[int], words: tuple[str, ...] | list[str], key: str
) -> None:
    """Each in full, over its source, its other cells and its theme."""
    passages, quoted = themes.passages, []
    for i in numbers:
        source, label = passages.source(i), themes.labels[i]
        fields = (f"{n}: {v[:40]}" for n, v in passages.fields(i).items() if f", {v}" not in source)
        about = [source, *islice(fields, FIELDS_SHOWN)]
        if label != NO_GROUP:
            about.append(f"{themes.themes[label].name} (strength {themes.strengths[i]:.2f})")
        quoted.append(excerpt(passages.texts[i], words, " · ".join(about), LONGEST_SHOWN))
    clickable.show(f'<div class="quotations">{"".join(quoted)}</div>', key, concordance.open_for)
