"""The TOML on top of a lesson's file. A new key is a new field of `Header`, with a default."""

import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from w2v_core.errors import InputError

# msgspec names types as a programmer would.
KINDS = {
    "`str`": "text in quotes",
    "`int`": "a whole number",
    "`float`": "a decimal number",
    "`bool`": "true or false",
    "`array`": "a list in square brackets",
    "`object`": "a table",
    "Object missing required field": "The settings on top lack",
}


class Header(msgspec.Struct, frozen=True):
    title: str
    question: str
    choices: tuple[str, ...]
    answer: int  # counted from 1
    corpus: str = "grammar"
    pictures: tuple[str, ...] = ("maps",)
    measures: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    senses: tuple[tuple[str, ...], ...] = ()  # sentences for the transformer, a list a sense
    sides: tuple[str, ...] = ()  # two ranges of years, to compare instead of making runs
    claims: tuple[str, ...] = ()
    settings: dict[str, Any] = {}  # `Settings` checks these, and each run's
    runs: tuple[dict[str, Any], ...] = ({},)


def read_header(text: str) -> Header:
    try:
        table = tomllib.loads(text)
        refuse_unknown(table, Header.__struct_fields__, "a lesson's setting")
        return msgspec.convert(table, Header)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"The settings on top are not valid TOML. {error}.") from None
    except msgspec.ValidationError as error:
        message = re.sub("|".join(KINDS), lambda found: KINDS[found[0]], str(error))
        message = re.sub(r"(.*) - at `\$\.(\w+).*", r"\2: \1", message)
        raise InputError(message.replace("`", "") + ".") from None


@contextmanager
def at(place: str) -> Iterator[None]:
    """Say where a mistake is: in which file, under which key, or on which line."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def refuse_unknown(names: Collection[str], known: Collection[str], what: str) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"{name!r} is not {what}. Choose from {', '.join(known)}.")
