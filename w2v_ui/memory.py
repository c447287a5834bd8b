"""Keep the server's memory bounded: refuse what would not fit, and clear up after visitors."""

import os
import threading
import time
from typing import TypeVar

import psutil
from streamlit import config, runtime

from w2v_core.errors import InputError
from w2v_core.steps import Steps
from w2v_ui.visitor import Visitor

T = TypeVar("T")

LIMIT_VARIABLE = "W2V_MEMORY_MB"
PEAK_BYTES_PER_TEXT_BYTE = 12

_lock = threading.RLock()  # a cancelled job may be collected, and release its share, at any time
_promised = 0  # bytes set aside for uploads that are being prepared right now
_last_seen: dict[str, tuple[Visitor, float]] = {}


def limit() -> int:
    """How much the server may use: half of the machine's memory, unless told otherwise."""
    return int(os.environ.get(LIMIT_VARIABLE, 0)) * 10**6 or psutil.virtual_memory().total // 2


def with_room_for(text_bytes: int, steps: Steps[T]) -> Steps[T]:
    """Do work on a text of this size only if the server has the memory for it."""
    global _promised
    needed = text_bytes * PEAK_BYTES_PER_TEXT_BYTE
    with _lock:
        if needed and psutil.Process().memory_info().rss + _promised + needed > limit():
            raise InputError(
                f"The server has no room for {text_bytes / 1e6:.1f} MB more text just now. "
                "Try a smaller text, or upload it again when others have finished."
            )
        _promised += needed
    try:
        return (yield from steps)
    finally:
        with _lock:
            _promised -= needed


def remember(session_id: str, visitor: Visitor) -> None:
    _last_seen[session_id] = (visitor, time.monotonic())


def clear_up_forever() -> None:
    """Streamlit frees a visitor who left only when another one leaves. This does it on time."""
    server = runtime.get_instance()
    patience = config.get_option("server.disconnectedSessionTTL")
    while True:
        time.sleep(max(patience / 30, 0.1))
        # A little early, because Streamlit cannot close a session that has already expired.
        _clear_up(server, 0.9 * patience)


def _clear_up(server: runtime.Runtime, patience: float) -> None:
    for session_id, (visitor, seen) in list(_last_seen.items()):
        if server.is_active_session(session_id):
            remember(session_id, visitor)
        elif time.monotonic() - seen > patience:
            del _last_seen[session_id]
            visitor.leave()
            loop = server._get_async_objs().eventloop
            loop.call_soon_threadsafe(server.close_session, session_id)
