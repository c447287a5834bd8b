"""Take files out of zip, tar, gz, xz and bz2, in memory and within a limit."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import Any
from unicodedata import normalize

from w2v_core.errors import InputError
from w2v_core.memory import USE_LESS, check_room
from w2v_core.reading.documents import MAX_BYTES, MAX_FILES, MEGABYTE
from w2v_core.steps import Progress, Steps

DEEPEST = 4
STREAMS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\0": lzma.open,
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
}
ZIP = b"PK\3\4", b"PK\5\6"
# What operating systems and editors leave in a folder.
LITTER = re.compile(r"(^|/)(__MACOSX/|\.[^./]|~\$|Thumbs\.db$|desktop\.ini$)", re.IGNORECASE)
DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype", "META-INF/container.xml"}
MARKUP_PART = re.compile(r"(?!xl/).*\.(xml|x?html?)")  # a workbook is measured when it is read
BETWEEN_TAGS = re.compile(rb"(?:^|>)([^<>]+)")
# A document of Pages, Numbers or Keynote is a zip or a folder, with no text that others can read.
APPLE_FOLDER = re.compile(r"(?i).*?\.(pages|numbers|key)(?=/)")
APPLE_PARTS = {"Index/Document.iwa", "buildVersionHistory.plist"}
DAMAGE = (
    *(OSError, EOFError, NotImplementedError, UnicodeDecodeError),
    *(zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError),
)
DAMAGED = "it is damaged or cut short. Save or download it again."


def opener_for(start: bytes) -> Callable[..., Any] | None:
    return next((opener for magic, opener in STREAMS.items() if start.startswith(magic)), None)


def without_packing(name: str) -> str:
    return re.sub(r"(?i)\.(gz|gzip|xz|bz2)$", "", name)


def is_tar(start: bytes) -> bool:
    return start[257:263] in (b"ustar\0", b"ustar ")


def tar_members(name: str, archive: tarfile.TarFile) -> Iterator[tuple[str, tarfile.TarInfo]]:
    for member in archive:
        if member.isfile() and not LITTER.search(member.name):
            yield f"{name}/{PurePosixPath(member.name)}", member


def open_zip(file: Any) -> zipfile.ZipFile:
    try:  # a Mac writes names in UTF-8 without saying so
        return zipfile.ZipFile(file, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(file)


def zip_members(name: str, archive: zipfile.ZipFile) -> list[tuple[str, zipfile.ZipInfo]]:
    return [
        (normalize("NFC", f"{name}/{member.filename}"), member)
        for member in sorted(archive.infolist(), key=lambda member: member.filename)
        if not (member.is_dir() or LITTER.search(member.filename))
    ]


def is_encrypted(member: zipfile.ZipInfo) -> bool:
    return bool(member.flag_bits & 1)


class TooLarge(InputError):
    """The whole archive is refused, since a part of it would pass for all of it."""

    def __init__(self) -> None:
        super().__init__(
            f"unpacked, it goes past the limit of {MAX_BYTES // MEGABYTE} MB or "
            f"{MAX_FILES:,} files in all. Use a part of it."
        )


class Unpacker:
    """Collects plain files, and a message for each one that cannot be taken out."""

    def __init__(self, room: int = 0) -> None:
        self.files: list[tuple[str, bytes]] = []
        self.problems: list[str] = []
        self.most = self.room = room or MAX_BYTES

    def add(self, name: str, data: bytes) -> Steps[None]:
        count, room = len(self.files), self.room
        try:
            yield from self.unpack(name, data, 0)
        except TooLarge as error:
            self.files, self.room = self.files[:count], room
            self.problems.append(f"{name}: {error}")

    def unpack(self, name: str, data: bytes, depth: int) -> Steps[None]:
        try:
            if apple := APPLE_FOLDER.match(name):
                self.refuse_apple(apple[0])
            elif depth > DEEPEST:
                self.problems.append(f"{name}: it is packed too many times. Unpack it first.")
            elif opener := opener_for(data):
                inner = yield from self.drain(opener(io.BytesIO(data)))
                yield from self.unpack(without_packing(name), inner, depth + 1)
            elif data.startswith(ZIP):
                yield from self.unzip(name, data, depth)
            elif is_tar(data):
                yield from self.untar(name, data, depth)
            else:
                self.keep(name, data)
        except DAMAGE:
            self.problems.append(f"{name}: {DAMAGED}")

    def refuse_apple(self, name: str) -> None:
        problem = (
            f"{name}: it is in the format of Apple's Pages, Numbers or Keynote. "
            "There, choose File > Export To, and save it as Word, Excel or PDF."
        )
        if problem not in self.problems[-1:]:
            self.problems.append(problem)

    def keep(self, name: str, data: bytes, text_size: int = 0) -> None:
        self.room -= max(len(data), text_size)
        if self.room < 0 or len(self.files) >= MAX_FILES:
            raise TooLarge
        self.files.append((name, data))

    def drain(self, stream: Any) -> Steps[bytes]:
        """Read to the end. What a header says about the size cannot be relied on."""
        unpacked = io.BytesIO()
        while piece := stream.read(2 * MEGABYTE):
            unpacked.write(piece)
            if unpacked.tell() > self.room:
                raise TooLarge
            so_far = self.most - self.room + unpacked.tell()
            check_room(so_far, "Unpacking more", USE_LESS)  # reading it will take at least as much
            yield Progress(so_far / self.most, "Unpacking")
        return unpacked.getvalue()

    def unzip(self, name: str, data: bytes, depth: int) -> Steps[None]:
        if data.count(b"PK\1\2") > 10 * MAX_FILES:  # merely listing so many would take gigabytes
            raise TooLarge
        archive = open_zip(io.BytesIO(data))
        members = zip_members(name, archive)
        if sum(member.file_size for _, member in members) > self.room or len(members) > MAX_FILES:
            raise TooLarge
        if any(is_encrypted(member) for _, member in members):
            self.problems.append(f"{name}: it is encrypted. Zip it again without a password.")
        elif DOCUMENT_PARTS & set(archive.namelist()):  # a DOCX, xlsx or EPUB is a zip too
            self.keep(name, data, (yield from self.text_size(archive)))
        elif APPLE_PARTS & set(archive.namelist()):
            self.refuse_apple(name)
        elif not members:
            self.problems.append(f"{name}: it holds no files. Choose an archive with text in it.")
        else:
            for path, member in members:
                try:
                    inner = yield from self.drain(archive.open(member))
                except DAMAGE:
                    self.problems.append(f"{path}: it cannot be unpacked. Zip it again.")
                else:
                    yield from self.unpack(path, inner, depth + 1)

    def text_size(self, document: zipfile.ZipFile) -> Steps[int]:
        """Roughly the text in a document, known long before it could be converted."""
        size = 0
        for name in filter(MARKUP_PART.fullmatch, document.namelist()):
            with document.open(name) as part:
                while piece := part.read(2 * MEGABYTE):
                    size += sum(map(len, BETWEEN_TAGS.findall(piece)))
                    yield Progress(1 - self.room / self.most, "Unpacking")
        return size

    def untar(self, name: str, data: bytes, depth: int) -> Steps[None]:
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:", errors="replace") as archive:
            for path, member in tar_members(name, archive):
                inner = yield from self.drain(archive.extractfile(member))
                yield from self.unpack(path, inner, depth + 1)
