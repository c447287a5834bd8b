"""The report: the map, themes, breakdowns, quotations, verdict and methods, in one HTML file."""

from collections.abc import Iterable, Sequence
from html import escape

from w2v_core.reporting.breakdown import Breakdown
from w2v_core.reporting.document import Section, html_document
from w2v_core.reporting.map_picture import map_svg
from w2v_core.reporting.theme_map import ThemeMap
from w2v_core.reporting.theme_tables import (
    NO_THEME,
    UNSURE,
    breakdown_table,
    percent,
    quotations,
    summary,
    theme_list,
)
from w2v_core.themes import Themes

QUOTED, MOST_BREAKDOWNS = 4, 8


def report_html(
    theme_map: ThemeMap, breakdowns: Sequence[Breakdown], more: Iterable[Section] = ()
) -> str:
    """`more` goes in before the methods."""
    themes, colours = theme_map.themes, theme_map.colours
    opening = (
        f"<p>{escape(summary(themes))}</p><p><b>{escape(themes.verdict)}</b></p>"
        f'{map_svg(theme_map)}<p class="about">{escape(theme_map.layout.caption)}</p>'
    )
    details = "".join(_theme(themes, number, colour) for number, colour in enumerate(colours))
    sections = [
        Section("", opening),
        Section("Themes", theme_list(themes, colours, next(iter(breakdowns), None))),
        *(
            Section(f"By {breakdown.name}", breakdown_table(themes, colours, breakdown))
            for breakdown in breakdowns[:MOST_BREAKDOWNS]
        ),
        Section("In their own words", details + _without_theme(themes)),
        *more,
        Section("Methods", f"<p>{escape(themes.methods)}</p><p>{escape(_files(themes))}</p>"),
    ]
    return html_document(f"Themes of {themes.passages.reading.name}", sections)


def _theme(themes: Themes, number: int, colour: str) -> str:
    theme, passages = themes.themes[number], themes.passages
    doubt = "" if theme.holds else f" This theme is unsure. {UNSURE}"
    return (
        f'<div class="theme quotations" id="theme-{number + 1}" style="--colour:{colour}">'
        f'<h3 dir="auto">{escape(theme.name)}</h3>'
        f'<p class="about">{theme.rows:,} {passages.noun}s, '
        f"{percent(theme.rows / len(passages))} of all.{doubt}</p>"
        f'<p dir="auto">{escape(", ".join(theme.words))}</p>'
        f"{quotations(themes, theme.typical[:QUOTED], theme.words)}</div>"
    )


def _without_theme(themes: Themes) -> str:
    if not themes.unassigned:
        return ""
    hidden = f", or belong to a hidden theme ({'; '.join(themes.hidden)})" * bool(themes.hidden)
    return (
        f'<h3 id="no-theme">{NO_THEME}</h3><p>{themes.unassigned:,} {themes.passages.noun}s are '
        f"empty or have no word that places them{escape(hidden)}.</p>"
    )


def _files(themes: Themes) -> str:
    reading = themes.passages.reading
    read = " ".join(dict.fromkeys(line for file in reading.files for line in file.summary[:1]))
    count = len(reading.files)
    files = f"{count:,} files" if count > 1 else reading.files[0].name
    return f"Made with Word2Vec Playground from {files}. {read[:500]}"
