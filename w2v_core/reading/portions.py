"""One long file of plain text, JSON Lines or CSV, read a portion at a time by the usual readers."""

import codecs
import csv
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from w2v_core.reading import delimited, json_records
from w2v_core.reading.documents import Document, FileReport
from w2v_core.reading.files import Found
from w2v_core.reading.formats import PLAIN_TEXT, Format, decode, identify
from w2v_core.reading.grids import grid_table
from w2v_core.reading.options import NO_HEADER, NO_LABEL, FileOptions
from w2v_core.reading.prose import GAPS, tidy, unix_lines
from w2v_core.reading.records import File, Table
from w2v_core.reading.tables import table_documents
from w2v_core.steps import finish

PORTION = 4_000_000  # bytes
COUNTED_NOTE = re.compile(r"(.*: )([\d,]+)\.")


def format_in_portions(name: str, head: bytes, options: FileOptions) -> Format | None:
    """The file's format, if it is one whose portions can be read apart."""
    file = File(name, head, options)
    format, _ = finish(identify(file))
    if format.read is json_records.read:
        try:
            json.loads(file.text.lstrip().partition("\n")[0], strict=False)
        except (ValueError, RecursionError):
            return None  # one value that spans the file
        return format
    return format if format is PLAIN_TEXT or format.read is delimited.read else None


def read_portions(
    blocks: Iterable[bytes], report: FileReport, format: Format, options: FileOptions
) -> Iterator[list[Document]]:
    """The first portion settles a table's columns. `report` is filled in on the way."""
    texts = whole_lines(decoded(blocks, report, options.encoding), format is PLAIN_TEXT)
    if format is PLAIN_TEXT:
        found: Iterator[Found] = map(_prose, texts)
    else:
        tables = _csv_tables if format.read is delimited.read else _json_tables
        found = tables(texts, options)
    for part, documents in found:
        if not report.columns:
            report.columns, report.text_columns = part.columns, part.text_columns
            report.label_column = part.label_column
        add_notes(report.notes, part.notes)
        yield documents


def decoded(blocks: Iterable[bytes], report: FileReport, encoding: str | None) -> Iterator[str]:
    """ASCII fits many encodings, so the first block that holds anything else decides."""
    decoder = None
    for number, block in enumerate(blocks):
        if not decoder and (encoding or not block.isascii() or b"\0" in block):
            report.encoding = decode(block, encoding)[1]
            decoder = codecs.getincrementaldecoder(report.encoding)("replace")
        text = decoder.decode(block) if decoder else block.decode()
        if lost := text.count("\ufffd"):
            add_notes(report.notes, [f"Characters that are not valid {report.encoding}: {lost}."])
        yield text if number else text.removeprefix("\ufeff")


def whole_lines(texts: Iterable[str], is_prose: bool) -> Iterator[str]:
    """The same text with Unix line ends, cut only at the largest break that is near."""
    left = ""
    for text in texts:
        text = left + text
        held = "\r" * text.endswith("\r")  # its \n may come next
        text = finish(unix_lines(text.removesuffix(held)))
        gaps, near = (GAPS, -PORTION // 10) if is_prose else (("\n",), 0)
        ends = (text.rfind(gap, near) + len(gap) for gap in gaps if text.rfind(gap, near) >= 0)
        end = next(ends, len(text) * is_prose)
        left = text[end:] + held
        if end:
            yield text[:end]
    if left:
        yield finish(unix_lines(left))


def add_notes(notes: list[str], more: Iterable[str]) -> None:
    """Each note stands once, and those that end in a count add up."""
    for note in more:
        if counted := COUNTED_NOTE.fullmatch(note):
            earlier = next((n for n in notes if n.startswith(counted[1])), None)
            counts = (COUNTED_NOTE.sub(r"\2", n).replace(",", "") for n in (earlier, note) if n)
            note = f"{counted[1]}{sum(map(int, counts)):,}."
            if earlier:
                notes.remove(earlier)
        if note not in notes:
            notes.append(note)


def _prose(text: str) -> Found:
    report = FileReport("")
    return report, [Document(piece) for piece in finish(tidy(text, report.notes))]


def _rows(table: Table, file: File) -> Found:
    report = FileReport("", notes=file.notes)
    return report, finish(table_documents(table, file.options, report))


def _settled(options: FileOptions, first: FileReport) -> FileOptions:
    label = first.label_column or NO_LABEL
    return replace(options, text_column=first.text_columns, label_column=label)


def _json_tables(texts: Iterator[str], options: FileOptions) -> Iterator[Found]:
    for number, text in enumerate(texts):
        file = File("", b"", options, text)
        table = finish(json_records.read(file, only_wanted=number > 0))
        report, documents = _rows(table, file)
        options = options if number else _settled(options, report)
        yield report, documents


def _csv_tables(texts: Iterator[str], options: FileOptions) -> Iterator[Found]:
    first = delimited.without_hint(next(texts))
    delimiter, count = delimited.find_delimiter(first), first.count("\n") + 1
    file = File("", b"", options)
    lines = chain.from_iterable(map(delimited.lines, chain([first], texts)))
    rows = _csv_rows(lines, delimiter, file)
    batch = list(islice(rows, count))
    table = finish(grid_table(enumerate(batch, 1), count, file, delimiter))
    report, documents = _rows(table, file)
    header = [batch[table.header_row - 1]] if table.header_row else []
    file.options = replace(_settled(options, report), header_row=1 if header else NO_HEADER)
    while True:
        yield report, documents
        file.notes = []
        if not (batch := list(islice(rows, count))):
            return
        table = finish(grid_table(enumerate(header + batch, 1), count, file, delimiter))
        blank = dict.fromkeys(file.options.text_column, [""] * len(table))
        report, documents = _rows(replace(table, columns=blank | table.columns, header_row=0), file)


def _csv_rows(lines: Iterator[str], delimiter: str, file: File) -> Iterator[list[str]]:
    """As in `delimited.read`, but only the lines of the row that fails can be read again."""
    taken: list[str] = []
    try:
        remembered = (taken.append(line) or line for line in lines)  # type: ignore[func-returns-value]
        for row in delimited.csv_rows(remembered, delimiter, strict=True):
            taken.clear()
            yield row
    except csv.Error:
        file.notes.append(delimited.UNPAIRED)
        yield from (delimited.line_cells(line, delimiter) for line in chain(taken, lines))
