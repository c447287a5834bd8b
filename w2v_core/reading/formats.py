"""Tell what kind of file this is, and read it."""

import re
from pathlib import PurePosixPath

from w2v_core.errors import InputError
from w2v_core.reading import grids, markup, records
from w2v_core.reading.documents import Document, FileReport, ReadingOptions
from w2v_core.reading.prose import tidy, unix_lines
from w2v_core.reading.tables import table_documents
from w2v_core.steps import Steps, as_part

SHEETS = {"xlsx", "ods"}
OFFICE_SIGNATURES = (b"PK\3\4", b"\xd0\xcf\x11\xe0", b"{\\rtf")
# fmt: off
BY_SUFFIX = {
    ".md": "markdown", ".markdown": "markdown", ".mdx": "markdown", ".rmd": "markdown",
    ".html": "html", ".htm": "html", ".xhtml": "html", ".xml": "xml",
    ".csv": "csv", ".tsv": "csv", ".tab": "csv",
    ".json": "json", ".jsonl": "json", ".ndjson": "json",
}
# fmt: on
HTML_START = re.compile(r"\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html)", re.I | re.S)
JSON_START = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')


def read_file(data: bytes, options: ReadingOptions, report: FileReport) -> Steps[list[Document]]:
    """The documents in one unpacked file. What is found out goes in `report`."""
    if not data:
        raise InputError("it is empty. Choose a file with text in it.")
    source = ""
    if kind := office_format(report.name, data):
        report.format = kind
    else:
        source, report.encoding = decode(data, options.encoding_of(report.name))
        if lost := source.count("\ufffd"):
            report.notes.append(f"Characters that are not valid {report.encoding}: {lost:,}.")
        source = yield from unix_lines(source)
        kind = report.format = text_format(report.name, source)

    if kind == "json":
        parsing = records.json_columns(source, options.text_column, report.notes)
        columns, paths = yield from as_part(parsing, 0, 0.8)
        rows = table_documents(columns, options, report, text_name=next(iter(columns)))
        documents = yield from as_part(rows, 0.8, 1)
        report.columns = paths
        return documents
    if kind == "csv" or kind in SHEETS:
        grid = (
            grids.csv_columns(source, report.notes)
            if kind == "csv"
            else grids.sheet_columns(data, report.notes)
        )
        columns = yield from as_part(grid, 0, 0.7)
        return (yield from as_part(table_documents(columns, options, report), 0.7, 1))
    if kind == "text":
        return [Document(piece) for piece in (yield from tidy(source, report.notes))]

    if kind == "markdown":
        extracting = markup.markdown_prose(source, report.notes)
    elif kind in ("html", "xml"):
        extracting = markup.html_text(source) if kind == "html" else markup.xml_text(source)
    else:
        extracting = markup.office_text(data, kind, report.notes)
    text = yield from as_part(extracting, 0, 0.9)
    pieces = yield from as_part(tidy(text, report.notes, wrapped=False), 0.9, 1)
    return [Document(piece) for piece in pieces]


def office_format(name: str, data: bytes) -> str | None:
    """The format of a document or spreadsheet, by its content. None for any other file."""
    if not (data.startswith(OFFICE_SIGNATURES) or re.search(rb"%PDF-\d\.\d[\r\n]", data[:1024])):
        return None
    import anydoc

    # An encrypted Word or Excel file does not say which it is. Either way it is found encrypted.
    return anydoc.format_from_bytes(data) or anydoc.format_from_path(name) or "docx"


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and its encoding."""
    import chardet

    if not encoding:
        encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if not encoding:
        raise InputError("it is binary data, not text. Choose a text, a document or a table.")
    return data.decode(encoding, "replace").removeprefix("\ufeff"), encoding


def text_format(name: str, text: str) -> str:
    """By the name's ending. Failing that, as for pasted text, by how the text begins."""
    if kind := BY_SUFFIX.get(PurePosixPath(name).suffix.lower()):
        return kind
    if HTML_START.match(text[:2000]):
        return "html"
    if JSON_START.match(text) and not name.lower().endswith(".txt"):
        return "json"
    return "csv" if grids.looks_like_table(text) else "text"
