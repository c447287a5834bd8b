"""A page's row of tabs, with the button for the current run at its right-hand end."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import streamlit as st

from w2v_ui.widgets import choices, current, run_settings


@contextmanager
def open_tab(titles: Iterable[str], key: str) -> Iterator[str]:
    """Gives the open tab's title, and draws into that tab. The link carries it as `key`."""
    with st.container(key="tab_bar"):
        corner = st.container(key="tab_bar_corner", horizontal=True, horizontal_alignment="right")
        title, tab = choices.tabs(key, {title: title for title in titles})
    with tab:
        with st.container(key="tab_bar_progress"):  # a passing bar must not displace what follows
            current.run()
        with corner:
            run_settings.run_button()
        yield title
