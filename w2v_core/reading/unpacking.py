"""Files on disk, and the files packed inside them, as streams of bytes."""

import io
import tarfile
import zipfile
from collections.abc import Iterator
from typing import Any

from w2v_core.errors import InputError
from w2v_core.reading import archives
from w2v_core.reading.documents import MAX_BYTES, MEGABYTE

MOST_SWELLING = 100  # text packs to a third or a tenth of its size, and a zip bomb to a thousandth


class Swelling:
    """Counts what comes out of one file on disk."""

    def __init__(self, name: str, packed: int) -> None:
        self.name, self.room = name, max(MOST_SWELLING * packed, MAX_BYTES)
        self.unpacked = 0

    def add(self, size: int) -> None:
        self.unpacked += size
        if self.unpacked > self.room:
            raise InputError(
                f"{self.name}: it unpacks to over {self.room // MEGABYTE:,} MB, which is out of "
                "all proportion to its size. If it really is text, unpack it first."
            )


def members(name: str, source: Any, depth: int = 0) -> Iterator[tuple[str, io.BufferedReader]]:
    """Each must be read before the next is asked for. What is not opened here comes as it is."""
    stream = io.BufferedReader(source)
    start = stream.peek(512)
    if depth == archives.DEEPEST or archives.APPLE_FOLDER.match(name):
        yield name, stream
    elif opener := archives.opener_for(start):
        yield from members(archives.without_packing(name), opener(stream), depth + 1)
    elif archives.is_tar(start):
        with tarfile.open(fileobj=stream, mode="r|", errors="replace") as tar:
            for path, entry in archives.tar_members(name, tar):
                yield from members(path, tar.extractfile(entry), depth + 1)
    elif depth or not start.startswith(archives.ZIP):  # a zip is read from its end, so only on disk
        yield name, stream
    elif _is_folder(archive := archives.open_zip(stream)):
        for path, member in archives.zip_members(name, archive):
            yield from members(path, archive.open(member), depth + 1)
    else:
        stream.seek(0)
        yield name, stream


def _is_folder(archive: zipfile.ZipFile) -> bool:
    """A zip may also be one document, or locked."""
    is_document = (archives.DOCUMENT_PARTS | archives.APPLE_PARTS) & set(archive.namelist())
    return not (is_document or any(map(archives.is_encrypted, archive.infolist())))
