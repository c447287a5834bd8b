"""JSON and JSON Lines, however deeply nested, to named columns.

>>> from w2v_core.steps import finish
>>> source = '{"topic": "pets", "posts": [{"text": "a dog barks"}, {"text": "the cat naps"}]}'
>>> finish(read(File("a.json", b"", text=source))).columns
{'posts.text': ['a dog barks', 'the cat naps'], 'topic': ['pets', 'pets']}
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from w2v_core.errors import InputError
from w2v_core.reading.records import Columns, File, Table
from w2v_core.reading.tables import WORD, sample, text_column
from w2v_core.steps import Progress, Steps, as_part

Scope = dict[str, str]  # the plain values of an object and of those around it, by path

MAX_COLUMNS = 100
START = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')
BETWEEN_VALUES = re.compile(r"(?:[\s,\x1e]|(?://|#|```).*)*+")
# The hook is Python, so other threads get a turn while one huge value is parsed.
DECODER = json.JSONDecoder(
    strict=False, parse_int=str, parse_float=str, parse_constant=str, object_hook=lambda d: d
)


def sniff(file: File) -> bool:
    return bool(START.match(file.head)) and not file.name.lower().endswith(".txt")


def read(file: File) -> Steps[Table]:
    """A row for each value of the text's path."""
    source, notes = file.text, file.notes
    scopes: dict[str, list[Scope]] = defaultdict(list)
    try:
        values = yield from as_part(parse(source, notes), 0, 0.4)
        whole = values[0] if len(values) == 1 else values
        for done, (path, scope) in enumerate(walk(whole, "", {}, listed=False)):
            if done % 10_000 == 0:
                yield Progress(0.5, "Reading records")
            scopes[path].append(scope)
    except RecursionError:
        raise InputError("its JSON is nested too deeply. Save the text as a flat list.") from None
    paths = sorted(scopes, key=lambda path: -len(scopes[path]))[:MAX_COLUMNS]
    wanted = next((path for path in file.options.text_column if path in scopes), "")
    if not wanted:
        values_at = {path: [scope[path] for scope in scopes[path]] for path in paths}
        wanted = text_column(values_at)
        note_other_prose(values_at, wanted, notes)
    rows = scopes[wanted]
    columns: Columns = {}
    for path in dict.fromkeys([wanted, *paths]):
        yield Progress(0.9, "Reading records")
        if any(cells := [row.get(path, "") for row in rows]) or path == wanted:
            columns[path] = cells
    if re.search(r"\\u[dD][89a-fA-F]", source):  # half an emoji, cut off, is not text
        for path, cells in columns.items():
            columns[path] = [cell.encode(errors="replace").decode() for cell in cells]
    return Table(columns, (wanted,), elsewhere=tuple(p for p in paths if p not in columns))


def note_other_prose(values_at: dict[str, list[str]], chosen: str, notes: list[str]) -> None:
    """Say so if most of the file's sentences are under other paths than the chosen one."""
    others = [path for path, cells in values_at.items() if path != chosen and is_prose(cells)]
    left_out = sum(len(cell) for path in others for cell in values_at[path])
    if left_out > sum(map(len, values_at[chosen])):
        notes.append(f"Only “{chosen}” was read. More text is under: {', '.join(others[:5])}.")


def parse(source: str, notes: list[str]) -> Steps[list[Any]]:
    """Every value in the file: one for JSON, and one a line for JSON Lines."""
    values: list[Any] = []
    broken = place = 0
    while (place := BETWEEN_VALUES.match(source, place).end()) < len(source):  # type: ignore[union-attr]
        if len(values) % 2000 == 0:
            yield Progress(place / len(source), "Reading records")
        try:
            value, place = DECODER.raw_decode(source, place)
            values.append(value)
        except json.JSONDecodeError as error:
            broken += 1
            if broken > min(len(values), 100):
                raise InputError(
                    f"its JSON is broken at line {error.lineno}, column {error.colno}. "
                    "Mend it there, or rename it to .txt to read it as plain text."
                ) from None
            place = source.find("\n", place) + 1 or len(source)
    if broken:
        notes.append(f"Lines that are not valid JSON were left out: {broken}.")
    return values


def walk(value: Any, path: str, scope: Scope, listed: bool) -> Iterator[tuple[str, Scope]]:
    """Each plain value's path, with the scope that holds it. `listed`: inside a list of records."""
    if isinstance(value, list):
        for item in value:
            if is_tokens(item):
                item = " ".join(item)
            elif isinstance(item, list) and not all(isinstance(i, dict | list) for i in item):
                item = {f"column {n}": i for n, i in enumerate(item, 1)}
            yield from walk(item, path, scope, listed=True)
    elif not isinstance(value, dict):
        if isinstance(value, str):
            yield path or "text", scope | {path or "text": value}
    elif not listed and (records := as_records(value)):
        yield from walk(records, path, scope, listed=True)
    elif is_numbered(value) or (not listed and is_keyed(value)):
        name = f"{path}.key".lstrip(".")
        for key, item in value.items():
            inner = {name: key} | scope  # of book, chapter and verse, the book is the label
            yield name, inner
            yield from walk(item, path, inner, listed=True)
    else:
        fields = dict(flatten(value, path, listed))
        plain = {name: field for name, field in fields.items() if isinstance(field, str)}
        scope = scope | plain
        for name, field in fields.items():
            if name in plain:
                yield name, scope
            else:
                yield from walk(field, name, scope, listed)


def flatten(record: dict[str, Any], path: str, listed: bool) -> Iterator[tuple[str, Any]]:
    for key, field in record.items():
        name = f"{path}.{key}" if path else key
        if isinstance(field, dict) and listed and not is_numbered(field):
            yield from flatten(field, name, listed)
        elif listed and is_tokens(field):
            yield name, " ".join(field)
        else:
            yield name, str(field).lower() if isinstance(field, bool) else field


def is_tokens(value: Any) -> bool:
    """Whether this is one sentence, saved as a list of its words."""
    if not isinstance(value, list) or not value:
        return False
    return all(isinstance(word, str) and " " not in word and len(word) < 30 for word in value)


def as_records(table: dict[str, Any]) -> list[dict[str, Any]] | None:
    """The rows of a table that was saved a column at a time, as pandas saves it by default."""
    columns = [list(c.values()) if is_numbered(c) else c for c in table.values()]
    if len(columns) < 2 or not all(
        isinstance(c, list) and len(c) == len(columns[0]) for c in columns
    ):
        return None
    if all(map(is_prose, columns)) or any(c and isinstance(c[0], dict | list) for c in columns):
        return None
    return [dict(zip(table, row, strict=True)) for row in zip(*columns, strict=True)]


def is_numbered(value: Any) -> bool:
    return isinstance(value, dict) and all(map(str.isdigit, value))


def is_keyed(record: dict[str, Any]) -> bool:
    """Whether the keys are names of things of one kind (documents, topics) and not of fields."""
    values = list(record.values())
    if len(values) > MAX_COLUMNS or all(map(is_numbered, values)):
        return True
    firsts = [value[0] if isinstance(value, list) and value else value for value in values]
    alike = all(isinstance(first, dict) and first.keys() == firsts[0].keys() for first in firsts)
    return len(values) > 1 and (alike or all(map(is_prose, values)))


def is_prose(value: Any) -> bool:
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) for text in texts):
        return False
    texts = sample(texts)
    return sum(len(WORD.findall(text[:200])) for text in texts) >= 3 * len(texts)
