"""All the uses of a word, lined up, with a filter and a download."""

from collections.abc import Iterator
from html import escape
from itertools import islice

import streamlit as st

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.prepare.text import TextCorpus
from w2v_core.reporting.concordance import Concordance, Line, find_uses
from w2v_core.reporting.quotations import cited
from w2v_core.reporting.spreadsheet import csv_bytes
from w2v_ui.paths import ASSETS
from w2v_ui.widgets import dialogs, escaped, waiting
from w2v_ui.widgets.project import file_stem

STYLE = (ASSETS / "concordance.css").read_text("utf-8")
PAGE, MOST_SAVED = 100, 200_000  # lines
LONGEST = 200  # characters typed


def open_for(word: str) -> None:
    """A callback. The page must also call `dialog`."""
    dialogs.ask_for("concordance", word[:LONGEST])


def button(corpus: Corpus, word: str) -> None:
    """A made-up corpus has nothing to quote, and so no button."""
    if isinstance(corpus, TextCorpus):
        label = escaped.markdown(f"Every use of “{word}”")
        st.button(label, icon=":material/manage_search:", on_click=open_for, args=(word,))
        dialog(corpus)


def dialog(corpus: Corpus) -> None:
    """Over the page, if a word has been opened on it."""
    if (word := dialogs.asked("concordance")) and isinstance(corpus, TextCorpus):
        title = f"Every use of “{word.replace('_', ' ')}”"
        dialogs.show(title, lambda: show(corpus, word, "opened"))


def show(corpus: TextCorpus, word: str, key: str, height: int = 420) -> None:
    key = f"concordance_{key}"
    top = st.container(horizontal=True, vertical_alignment="center")
    wanted = top.text_input(
        "Filter the uses",
        key=f"{key}_filter_{word}",
        placeholder="Only lines or sources with…",
        icon=":material/filter_list:",
        max_chars=LONGEST,
        label_visibility="collapsed",
    )
    with st.container(gap=None):
        found = waiting.result_of(
            key, (corpus, word, wanted), lambda: find_uses(corpus, word, wanted), "Searching"
        )
    if found is None:
        return
    total = len(found.places)
    if not total:
        st.caption(escaped.markdown(f"“{word}” is not in the text."))
        return
    top.download_button(
        "CSV" if len(found) <= MOST_SAVED else f"First {MOST_SAVED:,} as CSV",
        lambda: _as_csv(found),
        f"{file_stem(corpus.name)}-{file_stem(word)}.csv",
        key=f"{key}_save",
        icon=":material/download:",
        on_click="ignore",
    )
    lines = st.container(height=height if len(found) > height / 30 else "content", border=False)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            f"{f'{len(found):,} of ' * (len(found) < total)}{total:,} use{'s' * (total > 1)}"
        )
        start = dialogs.page_start(len(found), PAGE, f"{key}_page_{word}_{wanted}")
    rows = "".join(map(_row, found.lines(start, start + PAGE)))
    lines.html(f'<style>{STYLE}</style><div class="concordance">{rows}</div>')


def _row(line: Line) -> str:
    before, word, after, _ = map(escape, line)
    return (
        f'<p dir="auto" title="{before}{word}{after}"><span class="before"><span>{before}</span>'
        f'</span><span class="after"><b>{word}</b>{after}</span>{cited(line.source)}</p>'
    )


def _as_csv(found: Concordance) -> bytes:
    """With the other columns of each use's row, so that it can be sorted by them."""
    reading = found.corpus.reading

    def rows() -> Iterator[list[str]]:
        for line, document in zip(found.lines(), found.documents.tolist(), strict=True):
            fields = reading.fields(document)
            yield [*map(str.strip, line), *(fields.get(name, "") for name in reading.field_names)]

    return csv_bytes([*Line._fields, *reading.field_names], islice(rows(), MOST_SAVED))
