"""Find the records in parsed JSON, however it is laid out. A field is named by its path."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from w2v_core.reading.columns import WORD, sample

Fields = dict[str, str]

MAX_COLUMNS = 100


class Record(NamedTuple):
    kind: str  # the path that it and its like stand at
    own: Fields
    around: Fields  # those of the objects that hold it


def walk(value: Any, path: str, around: Fields, listed: bool) -> Iterator[Record]:
    """Every record at or under this value. `listed`: it is inside a list of records."""
    if isinstance(value, list):
        for item in value:
            if is_tokens(item):
                item = " ".join(item)
            elif isinstance(item, list) and not all(isinstance(i, dict | list) for i in item):
                item = {f"column {n}": i for n, i in enumerate(item, 1)}
            yield from walk(item, path, around, listed=True)
    elif not isinstance(value, dict):
        if isinstance(value, str):
            yield Record(path, {path or "text": value}, around)
    elif not listed and (records := as_records(value)):
        yield from walk(records, path, around, listed=True)
    elif is_numbered(value) or (not listed and is_keyed(value)):
        name = f"{path}.key".lstrip(".")
        for key, item in value.items():
            inner = {name: key} | around  # of book, chapter and verse, the book is the label
            yield Record(name, {name: inner[name]}, around)
            yield from walk(item, path, inner, listed=True)
    else:
        fields = dict(flatten(value, path, listed))
        own = {name: field for name, field in fields.items() if isinstance(field, str)}
        yield Record(path, own, around)
        if len(own) < len(fields):
            around = around | own
        for name, field in fields.items():
            if field and name not in own:
                yield from walk(field, name, around, listed)


def flatten(record: dict[str, Any], path: str, listed: bool) -> Iterator[tuple[str, Any]]:
    for key, field in record.items():
        name = f"{path}.{key}" if path else key
        if isinstance(field, dict) and listed and not is_numbered(field):
            yield from flatten(field, name, listed)
        elif listed and is_tokens(field):
            yield name, " ".join(field)
        elif key == "text" and is_styled(field):
            yield name, "".join(run if isinstance(run, str) else run["text"] for run in field)
        elif field is None:
            yield name, ""
        else:
            yield name, str(field).lower() if isinstance(field, bool) else field


def is_styled(value: Any) -> bool:
    """Whether this is one message, cut where a link or bold type starts, as Telegram saves it."""
    if not isinstance(value, list):
        return False
    styled = [run for run in value if not isinstance(run, str)]
    return bool(styled) and all(
        isinstance(run, dict) and "type" in run and isinstance(run.get("text"), str)
        for run in styled
    )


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
    texts = sample(texts)[0]
    return sum(len(WORD.findall(text[:200])) for text in texts) >= 3 * len(texts) > 0
