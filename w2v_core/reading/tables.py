"""From a table to documents, one for each row that has text."""

from collections import Counter
from collections.abc import Sequence
from unicodedata import normalize

from w2v_core.errors import InputError
from w2v_core.reading.cells import cell_text
from w2v_core.reading.columns import label_column, text_columns
from w2v_core.reading.documents import Document, FileReport
from w2v_core.reading.options import NO_LABEL, FileOptions
from w2v_core.reading.records import Table
from w2v_core.steps import Progress, Steps


def table_documents(
    table: Table, options: FileOptions, report: FileReport
) -> Steps[list[Document]]:
    """The choices that were made go in `report`."""
    columns = table.columns
    if options.header_row and not columns:
        raise InputError(f"it has no table under row {options.header_row:,}. Choose another row.")
    text_names = tuple(name for name in options.text_column if name in columns)
    unlabelled = {name: cells for name, cells in columns.items() if name != options.label_column}
    text_names = text_names or table.text or text_columns(unlabelled or columns)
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
        if text := "\n".join(filter(None, map(cell_text, cells))):
            documents.append(Document(text, spelling[label] or None))
            rows.append(row)
    if empty := len(table) - len(documents):
        report.notes.append(f"Rows with no text were left out: {empty:,}.")
    report.table, report.rows, report.columns = table, rows, (*columns, *table.elsewhere)
    report.text_columns, report.label_column = text_names, label_name or None
    return documents


def one_spelling(labels: Sequence[str]) -> dict[str, str]:
    """Labels that differ only as "Sport" and "sport." do all take the commonest spelling."""
    usual: dict[str, str] = {}
    return {
        label: usual.setdefault(normalize("NFKC", label).casefold().strip(". "), label.strip())
        for label, _ in Counter(labels).most_common()
    }
