"""Themes as HTML, for the page and the report alike. themes.css has the styles.

A link's `href` leads to its theme in a report. On the page, a click reports its `data-pick`.
"""

from collections.abc import Sequence
from html import escape

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.grouping import NO_GROUP
from w2v_core.reading.documents import LONGEST_CITED
from w2v_core.reporting.breakdown import Breakdown
from w2v_core.reporting.quotations import excerpt
from w2v_core.themes import Themes

MOST_COLUMNS = 12  # with more labels than this, each theme lists its commonest
MOST_LEVEL_HEADINGS = 8
COMMONEST = 3
QUOTATION = 320  # characters
NO_THEME, GREY = "No theme", "#8b929c"
UNSURE = "It often fails to come back when the search is repeated on a random sample."


def summary(themes: Themes) -> str:
    """How many passages there are, and what became of them. It is plain text."""
    passages, noun = themes.passages, themes.passages.noun
    count = len(themes.themes)
    line = f"{count} theme{'s' * (count != 1)} in {len(passages):,} {noun}s."
    if repeated := passages.repeated:
        verb = "repeats" if repeated == 1 else "repeat"
        line += f" {repeated:,} {verb} an earlier {noun}; each text counts once in finding themes."
    if passages.empty:
        line += f" {passages.empty:,} {'has' if passages.empty == 1 else 'have'} no text."
    return line


def theme_list(
    themes: Themes,
    colours: Sequence[str],
    breakdown: Breakdown | None = None,
    only: int | None = None,
) -> str:
    """Each theme with its count and share. With `only`, within that group of the breakdown."""
    count, noun = len(themes.themes), themes.passages.noun
    labels = themes.labels
    chosen = labels[breakdown.labels == only] if breakdown and only is not None else labels
    sizes = np.bincount(chosen[chosen != NO_GROUP], minlength=count)
    title, cells, rows_of = "", [""] * (count + 1), _rows_of(themes)
    if only is not None:
        shares = np.bincount(rows_of, minlength=count + 1) / len(labels)
        title, cells = f"All {noun}s", list(map(percent, shares))
    elif breakdown:
        title, cells = _in_brief(breakdown, rows_of, count + 1)

    def row(name: str, size: int, colour: str, cell: str, pick: int) -> str:
        bar = f"--colour:{colour};--length:{size / max(sizes.max(initial=1), size, 1):.0%}"
        return (
            f'<tr data-pick="{pick}" style="{bar}"><th scope="row">{name}</th><td>{size:,}</td>'
            f"<td>{percent(size / max(len(chosen), 1))}</td><td>{cell}</td></tr>"
        )

    rows = [
        row(_name(themes, n), sizes[n], colours[n], cells[n], n)
        for n in np.argsort(-sizes, kind="stable").tolist()
        if sizes[n]
    ]
    if rest := len(chosen) - sizes.sum():
        rows.append(row(_name(themes, NO_GROUP), rest, GREY, cells[NO_GROUP], NO_GROUP))
    return (
        f'<table class="theme-list"><thead><tr><th>Theme</th><th>{noun.capitalize()}s</th>'
        f"<th>Share</th><th><bdi>{escape(title)}</bdi></th></tr></thead>{''.join(rows)}</table>"
    )


def breakdown_table(themes: Themes, colours: Sequence[str], breakdown: Breakdown) -> str:
    """What share of each group has each theme, under a sentence that says how to read it."""
    numbers = [*range(len(themes.themes)), *[NO_GROUP] * bool(themes.unassigned)]
    count, noun, name = len(numbers), themes.passages.noun, escape(breakdown.name)
    rows_of, colours = _rows_of(themes), [*colours, GREY]
    counts, sizes = breakdown.counts(rows_of, count), breakdown.sizes
    if breakdown.kind == "label" and len(sizes) > MOST_COLUMNS:
        about = f"The commonest values of {name} in each theme, as shares of its {noun}s."
        head = ""
        cells = [f'<td class="words">{_commonest(breakdown, r, COMMONEST)}</td>' for r in counts]
    else:
        about = f"Read down a column: of the {noun}s in it, the percentage that has each theme."
        shares = counts / sizes.clip(1)
        darkest = max(np.quantile(shares, 0.98), 0.01) if count else 1
        cells = [
            "".join(_shaded(share, size, darkest) for share, size in zip(row, sizes, strict=True))
            for row in shares
        ]
        groups = "".join(f"<th><bdi>{escape(group)}</bdi></th>" for group in breakdown.groups)
        totals = "".join(f"<td>{size:,}</td>" for size in sizes)
        if breakdown.numbers is not None:
            means = breakdown.means(rows_of, count)
            cells = [f"{c}<td><b>{_number(m)}</b></td>" for c, m in zip(cells, means, strict=True)]
            groups += "<th>Mean</th>"
            totals += f"<td><b>{_number(float(np.nanmean(breakdown.numbers)))}</b></td>"
        look = "upright" * (len(sizes) > MOST_LEVEL_HEADINGS)
        head = (
            f'<thead class="{look}"><tr><td></td>{groups}</tr>'
            f'<tr><th scope="row">All {noun}s</th>{totals}</tr></thead>'
        )
    rows = "".join(
        f'<tr data-pick="{n}" style="--colour:{colours[n]}"><th scope="row">{_name(themes, n)}</th>'
        f"{row}</tr>"
        for n, row in zip(numbers, cells, strict=True)
    )
    about = " ".join(filter(None, [about, escape(breakdown.doubt)]))
    return f'<p class="about">{about}</p><div class="breakdown"><table>{head}{rows}</table></div>'


def quotations(themes: Themes, passages: Sequence[int], words: Sequence[str]) -> str:
    found = themes.passages

    def source(passage: int) -> str:
        """With the row's label, such as its rating, unless the source has it already."""
        place, column = (
            found.source(passage),
            found.reading.files[found.files[passage]].label_column,
        )
        label = found.fields(passage).get(column or "", "")[:LONGEST_CITED]
        return (
            f"{place} · {column}: {label}" if label and f", {label}," not in f"{place}," else place
        )

    return "".join(excerpt(found.texts[i], words, source(i), QUOTATION) for i in passages)


def percent(share: float) -> str:
    return "&lt;1%" if 0 < share < 0.005 else f"{share:.0%}"


def _rows_of(themes: Themes) -> Ints:
    """Each passage's row in a table. Those with no theme have the last."""
    return np.where(themes.labels == NO_GROUP, len(themes.themes), themes.labels)


def _name(themes: Themes, number: int) -> str:
    if number == NO_GROUP:
        return f'<a href="#no-theme"><i>{NO_THEME}{", or hidden" * bool(themes.hidden)}</i></a>'
    theme = themes.themes[number]
    mark = "" if theme.holds else f' <small class="unsure" title="{UNSURE}">unsure</small>'
    return f'<a href="#theme-{number + 1}" dir="auto">{escape(theme.name)}</a>{mark}'


def _in_brief(breakdown: Breakdown, labels: Ints, count: int) -> tuple[str, list[str]]:
    """A column's heading, and for each theme a mean, a trend or its commonest label."""
    if breakdown.numbers is not None:
        return f"Mean {breakdown.name}", list(map(_number, breakdown.means(labels, count)))
    counts = breakdown.counts(labels, count)
    if breakdown.kind == "label":
        return f"Top {breakdown.name}", [_commonest(breakdown, row, 1) for row in counts]
    title = "Start to end" if breakdown.kind == "place" else f"By {breakdown.name}"
    return title, [_trend(row / breakdown.sizes.clip(1)) for row in counts]


def _commonest(breakdown: Breakdown, counts: Ints, most: int) -> str:
    best = [group for group in np.argsort(-counts, kind="stable")[:most] if counts[group]]
    return ", ".join(
        f"<bdi>{escape(breakdown.groups[g])}</bdi> {percent(counts[g] / counts.sum())}"
        for g in best
    )


def _trend(shares: Floats) -> str:
    bars = "".join(f'<i style="height:{share / (shares.max() or 1):.0%}"></i>' for share in shares)
    return f'<span class="trend" aria-hidden="true">{bars}</span>'


def _shaded(share: float, size: int, darkest: float) -> str:
    text = "" if not size else f"{100 * share:.0f}" if share >= 0.005 or not share else "&lt;1"
    return f'<td class="shaded" style="--depth:{0.6 * min(share / darkest, 1):.2f}">{text}</td>'


def _number(value: float) -> str:
    return f"{value:,.{0 if abs(value) >= 100 else 2}f}" if np.isfinite(value) else "–"
