"""Every visitor of this server, by the key that their tab holds, for as long as they may return."""

import math
import threading
import time

from cachetools import LRUCache
from streamlit import config, runtime

from w2v_core.memory import BUDGET
from w2v_core.training.cost import in_words
from w2v_ui.server import launch
from w2v_ui.state.visitor import Visitor

CLASSROOM_SECONDS = 3600
TTL_OPTION = "server.disconnectedSessionTTL"
OUT_OF_MEMORY = "While you were away the server ran short of memory, and let go of your work."
OUT_OF_TIME = "You were away for longer than this server keeps a visitor's work."

_lock = threading.RLock()
_visitors: dict[str, Visitor] = {}
_left_at: dict[str, float] = {}  # those who are not connected, longest gone first
_freed: LRUCache[str, str] = LRUCache(100_000)  # what to tell them if they do return


def seen(visitor: Visitor, session: str) -> None:
    """Note that a visitor is connected, in this Streamlit session."""
    with _lock:
        if visitor.session != session:
            _close_session(visitor)
        _visitors[visitor.key], visitor.session = visitor, session
        _left_at.pop(visitor.key, None)
    visitor.jobs.come_back()


def find(key: str) -> Visitor | None:
    return _visitors.get(key)


def why_freed(key: str) -> str:
    with _lock:
        return _freed.pop(key, "")


def free(visitor: Visitor, reason: str = "") -> None:
    with _lock:
        _visitors.pop(visitor.key, None)
        _left_at.pop(visitor.key, None)
        if reason:
            _freed[visitor.key] = reason
        _close_session(visitor)
        visitor.leave()


def free_previous_runs() -> bool:
    """They only give Compare something to open on. False if there were none."""
    with _lock:
        holding = [v.workspace for v in _visitors.values() if v.workspace.previous_run]
        for workspace in holding:
            workspace.previous_run = None
        return bool(holding)


def free_longest_gone() -> bool:
    """Make room for somebody who is here. False if nobody is away."""
    with _lock:
        key = next(iter(_left_at), None)
        if key is not None:
            free(_visitors[key], OUT_OF_MEMORY)
        return key is not None


BUDGET.reclaimers.append(free_previous_runs)


def seconds_kept() -> float:
    """How long the work of a visitor who has left is kept, if memory allows."""
    if config.is_manually_set(TTL_OPTION):
        return config.get_option(TTL_OPTION)
    return CLASSROOM_SECONDS if launch.serves_others() else math.inf


def how_long_kept() -> str:
    seconds = seconds_kept()
    return "while it runs" if seconds == math.inf else f"for {in_words(seconds)} after you leave"


def clear_up_forever() -> None:
    server = runtime.get_instance()
    while True:
        time.sleep(min(max(seconds_kept() / 30, 0.1), 1))
        clear_up(
            {v.session for v in list(_visitors.values()) if server.is_active_session(v.session)}
        )


def clear_up(connected: set[str], now: float | None = None) -> None:
    """Pause the jobs of those whose sessions are not `connected`, and free the long gone."""
    now = time.monotonic() if now is None else now
    with _lock:
        for visitor in list(_visitors.values()):
            if visitor.session in connected:
                seen(visitor, visitor.session)
                continue
            visitor.jobs.present = False
            away = now - _left_at.setdefault(visitor.key, now)
            if away > seconds_kept():
                free(visitor, OUT_OF_TIME)
            elif away > 0.9 * config.get_option(TTL_OPTION):  # it cannot close an expired one
                _close_session(visitor)


def _close_session(visitor: Visitor) -> None:
    """Streamlit frees a dead session only when another dies. Its callbacks may hold a text."""
    if not (visitor.session and runtime.exists()):
        return
    server = runtime.get_instance()
    if not server.is_active_session(visitor.session):
        loop = server._get_async_objs().eventloop
        loop.call_soon_threadsafe(server.close_session, visitor.session)
        visitor.session = ""
