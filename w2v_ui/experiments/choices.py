"""The page's own choices. They go in the link, and hold even where the link hides their widgets."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import streamlit as st

from w2v_ui.state.visitor import me
from w2v_ui.widgets import controls

T = TypeVar("T")

CONTROL = "experiment"  # the name by which a link shows these widgets
LONGEST = 2000


def shown() -> bool:
    return me().shows(CONTROL)


def put(**values: object) -> None:
    _kept().update({name: str(value) for name, value in values.items()})


def one_of(name: str, options: Iterable[T], default: T, dependants: Iterable[str] = ()) -> T:
    """A choice that is not among the options is forgotten, with those that depend on it."""
    known = {"": default} | {str(option): option for option in options}
    from_link = name not in _kept()
    if _spelled(name) not in known:
        put(**dict.fromkeys([name, *dependants], ""))
        if from_link:
            st.toast(f"This link's `{name}` could not be used, so the default stands in.")
    value = known[_spelled(name)]
    _write_link(name, "" if value == default else str(value))
    return value


def text(name: str, in_link: bool = True) -> str:
    value = _spelled(name)
    _write_link(name, value if in_link else "")
    return value


def widget(
    draw: Callable[..., Any], name: str, value: object, *arguments: Any, **options: Any
) -> None:
    """Draw a choice's widget, unless the link hides it."""
    if shown():
        binding = controls.bound(f"{CONTROL}_{name}", value, lambda new: put(**{name: new}))
        draw(*arguments, **options, **binding)


def _kept() -> dict[str, str]:
    return me().kept.setdefault(CONTROL, {})


def _spelled(name: str) -> str:
    return _kept().setdefault(name, st.query_params.get(name, "")[:LONGEST])


def _write_link(name: str, spelled: str) -> None:
    if not spelled:
        st.query_params.pop(name, None)
    elif st.query_params.get(name) != spelled:
        st.query_params[name] = spelled
