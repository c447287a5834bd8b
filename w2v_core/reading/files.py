"""Files, as people bring them, to documents. Everything happens in memory.

>>> from w2v_core.steps import finish
>>> files = [("dogs.txt", b"Dogs bark."), ("cats.txt", b""), ("owls.md", b"# Owls")]
>>> reading = finish(read_files(files))
>>> reading.documents
[Document(text='Dogs bark.', label='dogs'), Document(text='Owls\\n', label='owls')]
>>> reading.problems
['cats.txt: it is empty. Choose a file with text in it.']
"""

import hashlib
import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from w2v_core.errors import Busy, InputError
from w2v_core.memory import USE_LESS, reserved
from w2v_core.reading import slack
from w2v_core.reading.archives import Unpacker
from w2v_core.reading.documents import (
    MAX_BYTES,
    MEGABYTE,
    NO_LABEL,
    Document,
    FileReport,
    Reading,
    ReadingOptions,
)
from w2v_core.reading.formats import OFFICE_SIGNATURES, PLAIN_TEXT, Format, identify
from w2v_core.reading.guard import guarded
from w2v_core.reading.options import FileOptions
from w2v_core.reading.prose import tidy
from w2v_core.reading.records import File, Table
from w2v_core.reading.tables import table_documents
from w2v_core.steps import Steps, as_part

__all__ = ["Document", "Reading", "ReadingOptions", "check_size", "read_files"]

Found = tuple[FileReport, list[Document]]

AUTOMATIC = ReadingOptions()
PEAK_BYTES_PER_BYTE = 7  # of prose; a worker process that takes more is watched as it does
HAS_WORD = re.compile(r"[^\W_]").search


def read_files(
    files: Sequence[tuple[str, bytes]], options: ReadingOptions = AUTOMATIC, room: int = 0
) -> Steps[Reading]:
    """Read what can be read. Each file that cannot gets a line in `problems`.

    If `room` is given, files that unpack to more bytes than that raise `TooLarge`.
    """
    check_size(sum(len(data) for _, data in files))
    unpacker = Unpacker(room)
    digest = hashlib.sha256(repr(options).encode())
    for name, data in files:
        digest.update(f"{name!r} {len(data)}".encode())
        digest.update(data)
        unpacking = unpacker.unpack(name, data, 0) if room else unpacker.add(name, data)
        yield from as_part(unpacking, 0, 0.1)

    found: list[Found] = []
    unpacked, problems = slack.joined(unpacker.files), unpacker.problems
    done = characters = 0
    total = sum(len(data) for _, data in unpacked) or 1
    for name, data in unpacked:
        start, end = (0.1 + 0.9 * size / total for size in (done, done + len(data)))
        done += len(data)
        try:
            steps = read_file(data, name, options.of(name))
            steps = reserved(PEAK_BYTES_PER_BYTE * len(data), f"Reading {name}", USE_LESS, steps)
            report, documents = yield from as_part(steps, start, end)
            if not any(HAS_WORD(document.text) for document in documents):
                raise InputError(
                    "it has no words, only spaces, punctuation or pictures. "
                    "Choose a file with sentences."
                )
        except Busy:
            raise  # no fault of this file's, and a part of the text must not pass for all of it
        except InputError as error:
            problems.append(f"{name}: {error}")
            continue
        report.documents = len(documents)
        report.characters = sum(len(document.text) for document in documents)
        found.append((report, documents))
        if (characters := characters + report.characters) > MAX_BYTES:
            raise InputError(
                f"{name}: with it, the text goes past the limit of {MAX_BYTES // MEGABYTE} MB. "
                "Use fewer files, or a part of the text."
            )
    return collect([name for name, _ in files], found, problems, options, digest.hexdigest())


def collect(
    given: list[str], found: list[Found], problems: list[str], options: ReadingOptions, digest: str
) -> Reading:
    """Name and label what was found in the files of these names."""
    if not found:
        others = f" And {len(problems) - 3:,} more files could not be read." * (len(problems) > 3)
        raise InputError(" ".join(problems[:3]) + others or "No file was given. Choose one.")
    reports = [report for report, _ in found]
    check_columns(reports, options)
    by_column = any(report.label_column for report in reports)
    labels = file_labels([report.name for report in reports])
    documents = []
    for (report, its_documents), label in zip(found, labels, strict=True):
        if len(found) > 1 and not report.label_column:
            its_documents = [Document(document.text, label) for document in its_documents]
        documents += its_documents
    name = given[0] if len(given) == 1 else reports[0].name
    if len(given) > 1 and len(reports) > 1:
        name += f" and {len(reports) - 1:,} more"
    labelled_by = "label" if by_column else "file"
    return Reading(name, documents, reports, problems, digest, labelled_by)


def read_file(data: bytes, name: str, options: FileOptions) -> Steps[Found]:
    """One unpacked file. Only plain text, whose cost is in step with its size, is read here."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix in ("", ".txt") and not data.startswith(OFFICE_SIGNATURES):
        file = File(name, data, options)
        format, encoding = yield from identify(file)
        if format is PLAIN_TEXT:
            return (yield from _read_as(file, format, encoding))
        del file
    return (yield from guarded(_read_any, data, name, options))


def _read_any(data: bytes, name: str, options: FileOptions) -> Steps[Found]:
    file = File(name, data, options)
    format, encoding = yield from identify(file)
    return (yield from _read_as(file, format, encoding))


def _read_as(file: File, format: Format, encoding: str | None) -> Steps[Found]:
    report = FileReport(file.name, format.name, encoding, notes=file.notes)
    content = format.read(file)
    if not isinstance(content, str | Table):
        content = yield from as_part(content, 0, 0.8)
    if isinstance(content, Table):
        return report, (yield from as_part(table_documents(content, file.options, report), 0.8, 1))
    pieces = yield from as_part(tidy(content, file.notes, wrapped=format is PLAIN_TEXT), 0.8, 1)
    return report, [Document(piece) for piece in pieces]


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"That is {-(-size // MEGABYTE):,} MB, and the limit is {MAX_BYTES // MEGABYTE} MB. "
            "Use fewer files, or a part of the text."
        )


def check_columns(reports: list[FileReport], options: ReadingOptions) -> None:
    known = list(dict.fromkeys(column for report in reports for column in report.columns))
    for wanted in (*options.text_column, options.label_column):
        if wanted not in (None, NO_LABEL, *known):
            remedy = f"Choose from: {', '.join(known[:20])}." if known else "No file is a table."
            raise InputError(f"There is no column called “{wanted}”. {remedy}")


def file_labels(names: Sequence[str]) -> list[str]:
    """The folders, if they sort the files; or the names without numbers; or the names.

    >>> file_labels(["sport_1.txt", "sport_2.txt", "food_1.txt"])
    ['sport', 'sport', 'food']
    """
    paths = [PurePosixPath(name) for name in names]
    stems = [path.stem for path in paths]
    for labels in (
        [path.parent.name for path in paths],
        [s.strip("0123456789_-. ()") for s in stems],
    ):
        if all(labels) and 1 < len(set(labels)) < len(names):
            return labels
    return stems if len(set(stems)) == len(names) else list(names)
