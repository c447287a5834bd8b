"""The bytes of a file of vectors that is compressed, or zipped with the Projector's labels."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import Any, BinaryIO, NamedTuple, cast

from w2v_core.errors import InputError
from w2v_core.formats.records import CHUNK, LONGEST_WORD

COMPRESSED: dict[bytes, Callable[[BinaryIO], Any]] = {
    rb"\x1f\x8b": gzip.open,
    rb"BZh\d1AY&SY": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
}
DAMAGED = (EOFError, OSError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)
MOST_CONVERTED = 200_000_000  # bytes; another encoding or line end is converted in memory
WORD_COLUMNS = (b"word", b"token", b"label", b"name")


class Contents(NamedTuple):
    vectors: BinaryIO
    metadata: BinaryIO | None = None


def peek(file: BinaryIO, size: int) -> bytes:
    position, data = file.tell(), file.read(size)
    file.seek(position)
    return data


def unpack(file: BinaryIO) -> Contents:
    opening = peek(file, CHUNK)
    if opening.startswith(b"PK\x03\x04"):
        return _unzip(zipfile.ZipFile(file))
    opener = next((COMPRESSED[mark] for mark in COMPRESSED if re.match(mark, opening)), None)
    if opener:
        return Contents(opener(file))
    if opening.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return Contents(io.BytesIO(_whole(file).decode("utf-16", "replace").encode()))
    if b"\r" in opening and b"\n" not in opening:  # Excel's "CSV (Macintosh)"
        return Contents(io.BytesIO(_whole(file).replace(b"\r", b"\n")))
    return Contents(file)


def _whole(file: BinaryIO) -> bytes:
    if len(content := file.read(MOST_CONVERTED + 1)) > MOST_CONVERTED:
        raise InputError("is too large to convert. Save it as UTF-8, with Unix line ends.")
    return content


def _unzip(archive: zipfile.ZipFile) -> Contents:
    names = [name for name in archive.namelist() if not re.search(r"(^|/)(\.|$)", name)]
    metadata = [name for name in names if re.search("meta|label", PurePosixPath(name).name.lower())]
    if len(names) == 1 or (len(names) == 2 and len(metadata) == 1):
        names.sort(key=metadata.__contains__)
        try:
            return Contents(*(cast(BinaryIO, archive.open(name)) for name in names))
        except RuntimeError as error:
            raise InputError("is locked or packed in a rare way. Unpack it first.") from error
    raise InputError(f"is a zip archive of {len(names):,} files. Unpack it and open one of them.")


def projector_words(metadata: BinaryIO) -> Iterator[bytes]:
    """One label a line. As in the Projector, the first line is a heading if it holds a tab."""
    column = 0
    for number, line in enumerate(iter(lambda: metadata.readline(CHUNK), b"")):
        cells = line.removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n").split(b"\t")
        if not number and len(cells) > 1:
            names = [cell.lower() for cell in cells]
            column = next((names.index(name) for name in WORD_COLUMNS if name in names), 0)
        elif any(cells):
            yield b"".join(cells[column : column + 1])[:LONGEST_WORD]
