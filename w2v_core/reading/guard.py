"""Other people's files are read in a worker process, where a bad one costs only itself."""

import contextlib
import importlib
import io
import zipfile
from collections.abc import Callable
from typing import Any, TypeVar

from w2v_core.reading.documents import MAX_BYTES, MEGABYTE
from w2v_core.steps import Steps
from w2v_core.workers import Call, Caps, Workers

T = TypeVar("T")

# What any file may take, and what each of its megabytes adds: a few times an honest file's cost.
LEAST = Caps(seconds=6, nbytes=600 * MEGABYTE)
EACH_MEGABYTE = Caps(seconds=3, nbytes=30 * MEGABYTE)
SLOW_IMPORTS = "w2v_core.reading.files anydoc selectolax.lexbor python_calamine pypdfium2 pyromark"

READERS = Workers(
    most=4,  # so that one visitor's slow file does not hold up another's
    patience=2,
    idle_bytes=150 * MEGABYTE,
    failure="it is damaged or too complex to read ({}). Save it again, or as plain text or CSV.",
)


def guarded(read: Callable[..., Steps[T]], data: bytes, *arguments: Any) -> Steps[T]:
    """`read(data, *arguments)`, within caps that grow with the file."""
    caps = Caps(
        LEAST.seconds + EACH_MEGABYTE.seconds * _unzipped_size(data) / MEGABYTE,
        LEAST.nbytes + EACH_MEGABYTE.nbytes * len(data) // MEGABYTE,
    )
    return READERS.run(caps, "Reading", read, data, *arguments)


def warm_up() -> Call:
    """Keep a reader ready from now on, so that no upload waits for one to start."""
    return READERS.keep_warm(LEAST, _import_ahead)


def _import_ahead() -> None:
    for module in SLOW_IMPORTS.split():
        importlib.import_module(module)
    importlib.import_module("chardet").detect("Déjà vu, à côté".encode("cp1252"))


def _unzipped_size(data: bytes) -> int:
    """A Word or Excel file is a zip, and takes time for what is inside."""
    with contextlib.suppress(zipfile.BadZipFile):
        if data.startswith(b"PK"):
            members = zipfile.ZipFile(io.BytesIO(data)).infolist()
            return min(sum(member.file_size for member in members), MAX_BYTES)
    return len(data)
