"""A window over the page. It stays open through reruns, until the visitor closes it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from w2v_ui.state.visitor import me
from w2v_ui.widgets import escaped


def ask_for(kind: str, subject: Any) -> None:
    """It takes the place of any other, since a page can show only one."""
    me().drawn["dialog"] = (me().page, kind), subject


def asked(kind: str) -> Any:
    """The subject of the open window, if it is of this kind."""
    where, subject = me().drawn.get("dialog", (None, None))
    return subject if where == (me().page, kind) else None


def close() -> None:
    me().drawn.pop("dialog", None)


def show(title: str, draw: Callable[[], None]) -> None:
    st.dialog(escaped.markdown(title), width="large", on_dismiss=close)(draw)()


def page_start(count: int, size: int, key: str) -> int:
    """Buttons to turn the pages of a long list. Gives the first entry of the open page."""
    pages = -(-count // size)
    return size * (st.pagination(pages, key=f"{key}_{pages}") - 1) if pages > 1 else 0
