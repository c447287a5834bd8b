"""The formats that can be read, and how a file's format is told.

To add one, write a reader (see records.py) and give it a line in FORMATS.
"""

import re
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import NamedTuple

from w2v_core.errors import InputError
from w2v_core.reading import (
    chats,
    delimited,
    json_records,
    latex,
    mail,
    parquet,
    references,
    slack,
    subtitles,
    tagged,
    workbooks,
    xml_records,
    xml_text,
)
from w2v_core.reading.markdown import markdown_prose
from w2v_core.reading.office import office_text
from w2v_core.reading.pdf import pdf_text
from w2v_core.reading.prose import unix_lines
from w2v_core.reading.records import File, Table
from w2v_core.reading.webpages import html_text
from w2v_core.steps import Steps


class Format(NamedTuple):
    name: str  # as in "Read as ..."
    suffixes: str
    read: Callable[[File], str | Table | Steps[str | Table]]
    sniff: Callable[[File], object] = lambda file: False  # true if the content is surely this


def starts(pattern: str) -> Callable[[File], object]:
    """A sniff for text that begins with this pattern, white space aside."""
    return lambda file: re.match(pattern, file.head.lstrip())


def office(name: str, kind: str) -> Format:
    return Format(name, f".{kind}", lambda file: office_text(file.data, kind))


def xml(name: str, suffixes: str, extract: xml_text.Extract, root: str, then: str = "") -> Format:
    return Format(
        name, f".xml {suffixes}", xml_text.read_with(extract), xml_text.rooted(root, then)
    )


PLAIN_TEXT = Format("plain text", ".txt", lambda file: file.text)
HTML_START = r"(?is)(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html)"

# Of the formats that list a file's suffix, the first whose sniff passes reads it, or else the last.
# With any other suffix, or .txt, it is the first of all whose sniff passes, or else plain text.
FORMATS = (
    Format("Slack export", ".json", slack.read, slack.sniff),
    Format("Markdown", ".md .markdown .mdx .rmd", lambda f: markdown_prose(f.text, f.notes)),
    Format("HTML", ".html .htm .xhtml .xml", lambda f: html_text(f.text), starts(HTML_START)),
    xml("TEI", ".tei", xml_records.tei, r"TEI|TEI\.2|teiCorpus"),
    xml("JATS", ".nxml", xml_records.jats, "article|pmc-articleset", r"(?s:.*)<(?:front|sec)\b"),
    xml("PubMed XML", "", xml_records.pubmed, "PubmedArticleSet"),
    xml("RSS or Atom", ".rss .atom", xml_records.feed, "rss|feed|RDF"),
    xml("MediaWiki dump", "", xml_records.mediawiki, "mediawiki"),
    Format("XML", ".xml .tei .nxml .rss .atom", xml_text.read_with(xml_text.plain), xml_text.sniff),
    Format("LaTeX", ".tex .ltx", latex.read, latex.sniff),
    Format("BibTeX", ".bib", references.read_bibtex, references.sniff_bibtex),
    Format("RIS or MEDLINE", ".ris .nbib .ciw", references.read_tagged, references.sniff_tagged),
    Format("mail", ".mbox .eml", mail.read, mail.sniff),
    Format("subtitles", ".srt .vtt .sbv .ass .ssa", subtitles.read, subtitles.sniff),
    Format("chat or transcript", "", chats.read, chats.heading_of),
    Format("CoNLL", ".conllu .conll", tagged.read_conll, tagged.sniff_conll),
    Format("tagged words", "", tagged.read_slashes, tagged.sniff_slashes),
    Format("fastText labels", "", tagged.read_labels, tagged.sniff_labels),
    Format("JSON", ".json .jsonl .ndjson", json_records.read, json_records.sniff),
    Format("CSV or TSV", ".csv .tsv .tab", delimited.read, delimited.sniff),
)
# These are told by their content alone. The keys are anydoc's names for them.
BINARY_FORMATS = {
    "pdf": Format("PDF", ".pdf", lambda file: pdf_text(file.data, file.notes)),
    "docx": office("Word", "docx"),
    "doc": office("Word", "doc"),
    "odt": office("ODT", "odt"),
    "rtf": office("RTF", "rtf"),
    "epub": office("EPUB", "epub"),
    "pptx": office("PowerPoint", "pptx"),
    "ppt": office("PowerPoint", "ppt"),
    "odp": office("ODP", "odp"),
    "xlsx": Format("Excel", ".xlsx .xls", workbooks.read),
    "ods": Format("ODS", ".ods", workbooks.read),
    "parquet": Format("Parquet", ".parquet", parquet.read),
}
FORMAT_NAMES = tuple({f.name: None for f in (PLAIN_TEXT, *BINARY_FORMATS.values(), *FORMATS[::-1])})
OFFICE_SIGNATURES = (b"PK\3\4", b"\xd0\xcf\x11\xe0", b"{\\rtf")
PDF_SIGNATURE = re.compile(rb"%PDF-\d\.\d[ \t]*[\r\n%\x80-\xff]|\A%PDF-\d\.\d \d+ \d+ obj")


def binary_format(file: File) -> Format | None:
    data = file.data
    if data.startswith(parquet.SIGNATURE):
        return BINARY_FORMATS["parquet"]
    if PDF_SIGNATURE.search(data[:1024]) and not data.startswith(OFFICE_SIGNATURES):
        return BINARY_FORMATS["pdf"]
    if not data.startswith(OFFICE_SIGNATURES):
        return None
    if file.name.lower().endswith(".msg"):
        raise InputError("it is an Outlook message. Save it as .eml, or as plain text.")
    import anydoc

    # An encrypted Word or Excel file does not say which it is. Either way it is found encrypted.
    kind = anydoc.format_from_bytes(data) or anydoc.format_from_path(file.name) or "docx"
    return BINARY_FORMATS.get(kind, BINARY_FORMATS["docx"])


def text_format(file: File) -> Format:
    suffix = PurePosixPath(file.name).suffix.lower()
    named = [format for format in FORMATS if suffix in format.suffixes.split()]
    *tried, last = named or [*FORMATS, PLAIN_TEXT]
    return next((format for format in tried if format.sniff(file)), last)


def identify(file: File) -> Steps[tuple[Format, str | None]]:
    """The format and the encoding. A file of text has `file.text` filled in."""
    if not file.data:
        raise InputError("it is empty. Choose a file with text in it.")
    if format := binary_format(file):
        return format, None
    text, encoding = decode(file.data, file.options.encoding)
    if lost := text.count("\ufffd"):
        file.notes.append(f"Characters that are not valid {encoding}: {lost:,}.")
    file.text = yield from unix_lines(text)
    return text_format(file), encoding


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and its encoding."""
    import chardet

    if not encoding:
        encoding = chardet.detect(data, max_bytes=len(data) + 1, prefer_superset=True)["encoding"]
    if not encoding:
        raise InputError("it is binary data, not text. Choose a text, a document or a table.")
    return data.decode(encoding, "replace").removeprefix("\ufeff"), encoding
