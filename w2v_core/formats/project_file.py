"""A project file: a zip of JSON, the user's own files and arrays. docs/projects.md has the layout.

Whatever a release wrote must open in every later one. A new field needs a default; any other
change needs a new VERSION, and a step that brings the older manifest up to date.
"""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, BinaryIO

import msgspec
import numpy as np

from w2v_core.errors import Busy, InputError
from w2v_core.memory import USE_LESS, check_room
from w2v_core.notes import Notes
from w2v_core.pieces import Pieces
from w2v_core.vectors import Vectors, spelling_of

SUFFIX = ".w2v"
VERSION = 1
MANIFEST, CHECKSUM = "word2vec-project.json", "sha256.txt"
MOST_BYTES = 4_000_000_000  # unpacked
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError)


class StoredSnapshot(msgspec.Struct):
    progress: float
    words_seen: int
    positive_loss: float
    negative_loss: float
    whole: bool  # or it holds only the map's words


class StoredRun(msgspec.Struct):
    corpus: str
    caption: str
    synthetic: bool
    words: list[str]
    groupings: dict[str, list[str]]  # the names of each one's groups
    settings: dict[str, Any]  # as used
    snapshots: list[StoredSnapshot]
    latest: int  # the last whole one
    seconds: float


class Manifest(msgspec.Struct):
    version: int
    built_in: str | None  # the corpus, if the text is not in `files`
    files: list[str]
    reading: dict[str, Any]
    settings: dict[str, Any]  # as chosen
    notes: Notes
    view: dict[str, str]  # spelled as in a link
    run: StoredRun
    start_words: list[str] = []  # of the file of vectors that gave a head start, if one did


def is_project(name: str, opening: bytes = b"") -> bool:
    """By its name, or by the zip's first member, as mail programs rename files."""
    return name.lower().endswith(SUFFIX) or opening[30:].startswith(MANIFEST.encode())


def write(file: BinaryIO, manifest: Manifest, parts: Mapping[str, bytes | np.ndarray]) -> None:
    checksum = hashlib.sha256()
    with zipfile.ZipFile(file, "w") as archive:
        for name, part in {MANIFEST: msgspec.json.encode(manifest, enc_hook=str), **parts}.items():
            # Deflating floats takes long and saves little.
            is_float = isinstance(part, np.ndarray) and part.dtype.kind == "f"
            packing = zipfile.ZIP_STORED if is_float else zipfile.ZIP_DEFLATED
            if isinstance(part, np.ndarray):
                np.save(saved := io.BytesIO(), np.ascontiguousarray(part), allow_pickle=False)
                name, part = f"{name}.npy", saved.getvalue()
            checksum.update(_fingerprint(name, part))
            archive.writestr(zipfile.ZipInfo(name), part, packing, compresslevel=1)
        archive.writestr(zipfile.ZipInfo(CHECKSUM), checksum.hexdigest())


class Contents:
    """A project file whose version and checksum are right."""

    def __init__(self, file: BinaryIO, name: str) -> None:
        self.name = name
        with self.checking(), zipfile.ZipFile(file) as archive:
            size = sum(member.file_size for member in archive.infolist())
            if size > MOST_BYTES:
                raise ValueError
            check_room(2 * size, f"Opening {name}", USE_LESS)
            text = archive.read(MANIFEST)
            version = msgspec.json.decode(text)["version"]
            if version <= VERSION:
                self.parts = {member: archive.read(member) for member in archive.namelist()}
                promised = self.parts.pop(CHECKSUM).decode()
                found = b"".join(_fingerprint(*part) for part in self.parts.items())
                if hashlib.sha256(found).hexdigest() != promised:
                    raise ValueError
                self.manifest = msgspec.json.decode(text, type=Manifest)
                return
        raise InputError(
            f"{name} was saved by a newer Word2Vec Playground: its format is version {version}, "
            f"and this one reads up to {VERSION}. Upgrade to open it."
        )

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Whatever does not fit together in here is the file's fault."""
        try:
            yield
        except Busy:
            raise
        except (*DAMAGE, IndexError, msgspec.MsgspecError):
            raise InputError(
                f"{self.name} is cut short or altered, or is not a project file. "
                "Save or download it again."
            ) from None

    def array(self, name: str, kind: type, *shape: int) -> np.ndarray:
        """An array of this kind of number and this shape, in which -1 is any length."""
        data = self.parts[f"{name}.npy"]
        header = io.BytesIO(data)
        np.lib.format.read_magic(header)
        found, _, dtype = np.lib.format.read_array_header_1_0(header)
        fits = all(wanted in (-1, size) for wanted, size in zip(shape, found, strict=True))
        if not (fits and dtype.kind == np.dtype(kind).kind):
            raise ValueError
        array: np.ndarray = (
            np.frombuffer(data, dtype, offset=header.tell()).reshape(found).astype(kind)
        )
        if not np.isfinite(array).all():
            raise ValueError
        return array

    def vectors(self) -> Vectors:
        """The run's vectors alone, without reading the text."""
        run = self.manifest.run
        with self.checking():
            matrix = self.array(f"centre/{run.latest}", np.float32, len(run.words), -1)
            counts = self.array("counts", np.int64, len(run.words))
            pieces = None
            if "pieces.npy" in self.parts:
                spelling = spelling_of(run.words)
                shape = len(spelling.users), matrix.shape[1]
                pieces = Pieces(spelling, self.array("pieces", np.float32, *shape))
        return Vectors(tuple(run.words), matrix, counts, pieces=pieces)


def _fingerprint(name: str, data: bytes) -> bytes:
    return name.encode() + hashlib.sha256(data).digest()
