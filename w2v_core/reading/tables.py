"""Find the text, and any labels, in a table."""

import html
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from unicodedata import normalize

from w2v_core.errors import InputError
from w2v_core.reading.documents import Document, FileReport
from w2v_core.reading.options import NO_LABEL, FileOptions
from w2v_core.reading.prose import UNSPACED, unwrap
from w2v_core.reading.records import Table
from w2v_core.steps import Progress, Steps

Columns = Mapping[str, Sequence[str]]  # every column has a cell for every row

SAMPLE = 1000
WORD = re.compile(rf"[{UNSPACED}]{{1,3}}|(?<!\S)[^\w\s]?[^\W\d_]{{2,}}(?![\w:@]|\.\w)")
LABEL_NAME = re.compile("label|categor|class|topic|genre|section|intent|sentiment|group|target")
WEAK_LABEL_NAME = re.compile("type|tag|subject|theme|rating|star|score|author|speaker|title")
DATE = re.compile(r"\d+[-/.:]\d+[-/.:]\d+")
LINE_BREAK_TAG = re.compile(r"<br ?/?>|</?p>", re.IGNORECASE)
OTHER_TAG = re.compile(r"</?(?:a|span|div|img|font|strong|em|[uo]l|li)(?: [^<>]*=[^<>]*)?>")
# A line end spelled with a backslash. The "\n" of C:\new or \nu is not one.
ESCAPED_BREAK = re.compile(r"(?<=[.!?,])(?:\\[rn])+|(?:\\[rn])+(?![a-z])")
ENTITY = re.compile(r"&#?\w+;")


def table_documents(
    table: Table, options: FileOptions, report: FileReport
) -> Steps[list[Document]]:
    """One document for each row that has text. The choices that were made go in `report`."""
    columns = table.columns
    text_names = tuple(name for name in options.text_column if name in columns)
    text_names = text_names or table.text or (text_column(columns),)
    others = {name: cells for name, cells in columns.items() if name not in text_names}
    asked = (name for name in (options.label_column, table.label) if name in (NO_LABEL, *others))
    if (label_name := next(asked, None)) is None:
        label_name = label_column(others)

    labels = columns[label_name] if label_name else [""] * len(table)
    spelling = one_spelling(labels)
    documents, rows = [], []
    texts = zip(*(columns[name] for name in text_names), strict=True)
    for row, (cells, label) in enumerate(zip(texts, labels, strict=True)):
        if row % 2000 == 0:
            yield Progress(row / len(table), "Reading rows")
        if text := "\n".join(filter(None, [cell_text(cell.strip()) for cell in cells])):
            documents.append(Document(text, spelling[label] or None))
            rows.append(row)
    if empty := len(table) - len(documents):
        report.notes.append(f"Rows with nothing in {quoted(text_names)} were left out: {empty:,}.")
    report.table, report.rows, report.columns = table, rows, (*columns, *table.elsewhere)
    report.text_columns, report.label_column = text_names, label_name or None
    return documents


def quoted(names: Sequence[str]) -> str:
    return ", ".join(f"“{name}”" for name in names)


def one_spelling(labels: Sequence[str]) -> dict[str, str]:
    """Labels that differ only as "Sport" and "sport." do all take the commonest spelling."""
    usual: dict[str, str] = {}
    return {
        label: usual.setdefault(normalize("NFKC", label).casefold().strip(". "), label.strip())
        for label, _ in Counter(labels).most_common()
    }


def cell_text(text: str) -> str:
    """Text that was scraped from the web often keeps its line-break tags and its `&amp;`."""
    if "\n" in text:
        text = unwrap(text)
    if "\\n" in text:
        text = ESCAPED_BREAK.sub("\n", text)
    if "<" in text:
        text = OTHER_TAG.sub(" ", LINE_BREAK_TAG.sub("\n", text))
    if "&" in text:
        text = ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return text


def sample(cells: Sequence[str]) -> list[str]:
    """Cells from all over a column, which may well be sorted."""
    return [cell.strip() for cell in cells[:: len(cells) // SAMPLE + 1]]


def text_column(columns: Columns) -> str:
    """The column with the most words. A cell that is repeated counts once."""
    words = {
        name: sum(len(WORD.findall(cell[:2000])) for cell in set(sample(cells)))
        * (len(cells) // SAMPLE + 1)
        for name, cells in columns.items()
    }
    if not any(words.values()):
        raise InputError("no column holds words. Choose a table with a column of sentences.")
    return max(words, key=words.__getitem__)


def label_column(columns: Columns) -> str | None:
    """The column that best sorts the rows into a few groups, if any does."""
    scores = {name: label_score(name.lower(), sample(cells)) for name, cells in columns.items()}
    return max((n for n in scores if scores[n]), key=scores.__getitem__, default=None)


def label_score(name: str, cells: list[str]) -> float:
    sizes = Counter(filter(None, cells))
    filled = sizes.total()
    if len(sizes) < 2 or filled < len(cells) / 2 or max(map(len, sizes)) > 80:
        return 0
    named = 4 if LABEL_NAME.search(name) else 1 if WEAK_LABEL_NAME.search(name) else 0
    if len(sizes) > (max(filled / 2, 10) if named == 4 else min(filled / 2, 100)):
        return 0
    if any(map(DATE.search, sizes)):
        return 0
    in_words = all(WORD.match(label) for label in sizes)
    if not (named or in_words or len(sizes) <= 10):
        return 0
    evenness = 1 - max(sizes.values()) / filled
    return named + 1.5 * in_words + evenness + (len(sizes) <= 20)
