"""A comparison to keep: a CSV of every word, and a section of an HTML report."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from w2v_core.comparison import figures, word_figures, wording
from w2v_core.comparison.comparison import Comparison
from w2v_core.comparison.drawing import COLOURS, Figure
from w2v_core.comparison.frequency import PER
from w2v_core.comparison.profile import CLOSE, OnOneSide, Profile
from w2v_core.errors import InputError
from w2v_core.formats.drafts import check_writable, replacing
from w2v_core.reporting.document import Section, html_document
from w2v_core.reporting.quotations import excerpt
from w2v_core.reporting.spreadsheet import csv_bytes
from w2v_core.slurs import is_slur

SUFFIXES = (".csv", ".html", ".svg")
LISTED, QUOTED_CHARACTERS = 40, 260


def as_csv(comparison: Comparison) -> bytes:
    """In the order of `words`, and then those that could be tested only for frequency."""
    names, differences = comparison.names, {found.word: found for found in comparison.words}
    counted = {found.word: found for found in comparison.used_more}
    header = ["word", "used differently", "size", "p", "used more in", "p of frequency"]
    header += [f"{what} {name}" for what in ("uses in", f"per {PER} words in") for name in names]

    def row(word: str) -> list[str]:
        found, more = differences.get(word), counted[word]
        use = ["not tested", "", ""]
        if found:
            use = ["yes" if found.differs else "no", f"{found.size:.3f}", f"{found.p:g}"]
        numbers = [f"{more.p:g}", *map(str, more.uses), *(f"{rate:.1f}" for rate in more.rates)]
        return [word, *use, names[more.side] if more.differs else "", *numbers]

    return csv_bytes(header, map(row, differences | counted))


def side_html(profile: Profile, number: int, brief: bool = False) -> str:
    """A word's counts and quotations on one side and, unless `brief`, its contexts."""
    side = profile.sides[number]
    words = [profile.word.replace(" ", "_")]
    quoted = (excerpt(said, words, source, QUOTED_CHARACTERS) for said, source in side.quotations)
    return (
        f'<p><b style="color: {COLOURS[number]}" dir="auto">{escape(side.name)}</b>: '
        f"{wording.counted(side.uses, 'uses')}, {side.rate:,.1f} per {PER:,} words</p>"
        f"{_contexts(side) * (not brief)}{''.join(quoted)}"
    )


def _contexts(side: OnOneSide) -> str:
    listed = ", ".join(
        f"<b>{escape(word)}</b>&nbsp;<small>{here}:{there}</small>"
        for word, here, there in side.contexts
    )
    lead = f"More often within {CLOSE} words of it here (uses here:there):"
    return f"<p>{lead} {listed}</p>" if listed else ""


def section(comparison: Comparison) -> Section:
    compared, notes = comparison.compared, comparison.notes
    parts = _paragraphs([f"{wording.sides(compared)}.", *comparison.cautions])
    parts += _figure(figures.differently(compared, notes.hide_names))
    parts += _listed("Most different first", (f.word for f in comparison.words if f.differs))
    parts += _figure(figures.more(compared, notes.hide_names))
    for side, name in enumerate(comparison.names):
        more = (f.word for f in comparison.used_more if f.differs and f.side == side)
        parts += _listed(f"Used more in {name}", more)
    if notes.word:
        profile = comparison.word(notes.word)
        parts += _figure(word_figures.neighbours(compared, profile))
        parts += _paragraphs([wording.frequency_verdict(profile)])
        parts += side_html(profile, 0) + side_html(profile, 1)
        if (
            comparison.time
            and (timeline := comparison.over_time(notes.word, notes.close_to)).chosen
        ):
            parts += _figure(word_figures.closeness(compared, timeline))
            parts += _figure(word_figures.path(compared, timeline))
    parts += "<h3>How they were compared</h3>" + _paragraphs([wording.methods(compared)])
    return Section(" against ".join(comparison.names), parts)


def as_html(comparison: Comparison) -> str:
    return html_document(wording.source(comparison.compared), [section(comparison)])


def _paragraphs(texts: Sequence[str]) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts if text)


def _listed(lead: str, words: Iterable[str]) -> str:
    first = [word for word in words if not is_slur(word)][:LISTED]
    return f"<p><b>{escape(lead)}:</b> {escape(', '.join(first))}.</p>" if first else ""


def _figure(figure: Figure) -> str:
    caption = f"<p><small>{escape(figure.caption)}</small></p>"
    return f"<h3>{escape(figure.title)}</h3>{figure.inline()}{caption}"


def check_destination(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"A comparison is saved as {', '.join(SUFFIXES)}, not as {path.name}.")
    check_writable(path)


def save_comparison(comparison: Comparison, path: str | Path) -> None:
    """A table (.csv), a report (.html), or a figure (.svg): of the word, if one was chosen."""
    check_destination(path := Path(path))
    compared, notes, suffix = comparison.compared, comparison.notes, path.suffix.lower()
    if suffix == ".csv":
        content = as_csv(comparison)
    elif suffix == ".html":
        content = as_html(comparison).encode(errors="replace")
    elif notes.word:
        content = (
            word_figures.neighbours(compared, comparison.word(notes.word)).standalone().encode()
        )
    else:
        content = figures.differently(compared, notes.hide_names).standalone().encode()
    with replacing(path) as file:
        file.write(content)
