"""Keep the server's memory bounded: refuse what would not fit."""

import os
import threading
from typing import TypeVar

import psutil

from w2v_core.errors import Busy
from w2v_core.sources import Source
from w2v_core.steps import Steps

T = TypeVar("T")

LIMIT_VARIABLE = "W2V_MEMORY_MB"
PEAK_BYTES_PER_TEXT_BYTE = 12
BUILT_IN_BYTES = {"speeches": 12_000_000, "text8": 100_000_000}

_lock = threading.RLock()  # a cancelled job may be collected, and release its share, at any time
_promised = 0  # bytes set aside for uploads that are being prepared right now


def limit() -> int:
    """How much the server may use: half of the machine's memory, unless told otherwise."""
    return int(os.environ.get(LIMIT_VARIABLE, 0)) * 10**6 or psutil.virtual_memory().total // 2


def text_bytes(source: Source) -> int:
    return BUILT_IN_BYTES.get(source, 0) if isinstance(source, str) else source.nbytes


def with_room_for(size: int, steps: Steps[T]) -> Steps[T]:
    """Do work on a text of this size only if the server has the memory for it."""
    global _promised
    needed = size * PEAK_BYTES_PER_TEXT_BYTE
    with _lock:
        if needed and psutil.Process().memory_info().rss + _promised + needed > limit():
            raise Busy(
                f"The server has no room for {size / 1e6:.1f} MB more text just now. "
                "Try a smaller text, or try again when others have finished."
            )
        _promised += needed
    try:
        return (yield from steps)
    finally:
        with _lock:
            _promised -= needed
