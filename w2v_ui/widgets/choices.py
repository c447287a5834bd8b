"""A page's own choices. They outlast a change of page, and hold where a link hides their widgets.

The link carries those that are on screen, if state/link.py declares their names.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import streamlit as st

from w2v_ui.state import link
from w2v_ui.state.visitor import me
from w2v_ui.widgets import controls

T = TypeVar("T")


def put(**values: object) -> None:
    me().choices.update({name: link.spell(value) for name, value in values.items()})


def text(name: str) -> str:
    value = me().choices.get(name, "")
    on_screen(name, value)
    return value


def one_of(
    name: str,
    options: Iterable[T],
    default: T,
    label: Callable[[T], str] = str,
    dependants: Iterable[str] = (),
) -> T:
    """A choice that is not among the options is forgotten, with those that depend on it."""
    visitor = me()
    known = {spell(option): option for option in options for spell in (label, link.spell)}
    spelled = visitor.choices.get(name, "")
    if spelled and spelled not in known:
        put(**dict.fromkeys([name, *dependants], ""))
        if ("choice", name) not in visitor.drawn:
            st.toast(f"This link's `{name}` could not be used, so the default stands in.")
    visitor.drawn["choice", name] = True
    value = known.get(spelled, default)
    on_screen(name, "" if value == default else link.spell(value))
    return value


def bound(name: str, value: object) -> dict[str, Any]:
    """Widget arguments that show a choice's value, and change it."""
    return controls.bound(f"choice_{name}", value, lambda new: put(**{name: new}))


def pick(
    widget: Callable[..., Any],
    name: str,
    title: str,
    options: Iterable[T],
    default: T,
    label: Callable[[T], str] = str,
    **look: Any,
) -> T:
    """Draw a widget that picks one of the options, and return the one in force."""
    options = list(options)
    value = one_of(name, options, default, label)
    widget(title, options, format_func=label, **look, **bound(name, value))
    return value


def tabs(name: str, titles: dict[str, str], default: str = "") -> tuple[str, Any]:
    """Draw a row of tabs, given by name and title. Return the open one's name and its container."""
    opened = one_of(name, titles, default or next(iter(titles)), titles.__getitem__)
    binding = bound(name, titles[opened])
    del binding["persist_state"]
    return opened, st.tabs(list(titles.values()), **binding)[list(titles).index(opened)]


def on_screen(name: str, spelled: str) -> None:
    """Put a value in the link for as long as each rerun draws it."""
    visitor = me()
    visitor.this_rerun.setdefault(on_screen, set()).add(name)
    visitor.on_screen.pop(name, None)
    if spelled:
        visitor.on_screen[name] = spelled


def forget_undrawn() -> None:
    visitor = me()
    drawn = visitor.this_rerun.get(on_screen, ())
    visitor.on_screen = {name: v for name, v in visitor.on_screen.items() if name in drawn}
