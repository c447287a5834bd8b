"""Files to documents."""

import hashlib
from collections.abc import Sequence

import chardet

from w2v_core.reading.documents import Document, FileReport, Reading, ReadingOptions
from w2v_core.reading.grids import csv_columns
from w2v_core.reading.prose import tidy
from w2v_core.reading.tables import table_documents
from w2v_core.steps import Steps

__all__ = ["Document", "Reading", "ReadingOptions", "read_files"]


def read_files(
    files: Sequence[tuple[str, bytes]], options: ReadingOptions = ReadingOptions()
) -> Steps[Reading]:
    documents, reports = [], []
    digest = hashlib.sha256(repr(options).encode())
    for name, data in files:
        digest.update(name.encode() + data)
        report = FileReport(name)
        guess = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)
        text = data.decode(options.encoding or guess["encoding"] or "utf-8", "replace")
        if name.lower().endswith((".csv", ".tsv")):
            columns = yield from csv_columns(text, report.notes)
            documents += yield from table_documents(columns, options, report)
        else:
            documents.append(Document((yield from tidy(text, report.notes)), name))
        reports.append(report)
    labelled_by = "label" if reports[0].label_column else "file"
    return Reading(files[0][0], documents, reports, [], digest.hexdigest(), labelled_by)
