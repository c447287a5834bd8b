"""JSON and JSON Lines, however deeply nested, to named columns.

>>> from w2v_core.steps import finish
>>> source = '{"topic": "pets", "posts": [{"text": "a dog barks"}, {"text": "the cat naps"}]}'
>>> finish(read(File("a.json", b"", text=source))).columns
{'topic': ['pets', 'pets'], 'posts.text': ['a dog barks', 'the cat naps']}
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from heapq import nlargest
from typing import Any

from w2v_core.errors import InputError
from w2v_core.reading.columns import is_text_name, main_column, text_columns, word_counts
from w2v_core.reading.json_walk import MAX_COLUMNS, Record, is_prose, walk
from w2v_core.reading.records import Columns, File, Table
from w2v_core.steps import Progress, Steps, as_part

MOST_FIELDS = 1000
START = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')
TWITTER_SCRIPT = re.compile(r"window\.YTD\.[\w.]+ = ")  # its archive's files assign their JSON
ESCAPED_UTF8 = re.compile(r"\\u00[c-fC-F]\w\\u00[89abAB]")  # Facebook escapes each byte as a letter
BETWEEN_VALUES = re.compile(r"(?:[\s,\x1e]|(?://|#|```).*)*+")
# The hook is Python, so other threads get a turn while one huge value is parsed.
DECODER = json.JSONDecoder(
    strict=False, parse_int=str, parse_float=str, parse_constant=str, object_hook=lambda d: d
)


def sniff(file: File) -> bool:
    is_json = START.match(file.head) or TWITTER_SCRIPT.match(file.head)
    return bool(is_json) and not file.name.lower().endswith(".txt")


def read(file: File, only_wanted: bool = False) -> Steps[Table]:
    """A row for each record of the kind that holds the text.

    If no record has a field that the options name, another is chosen, unless `only_wanted`.
    """
    records: list[Record] = []
    try:
        values = yield from as_part(parse(file.text, file.notes), 0, 0.4)
        whole = values[0] if len(values) == 1 else values
        for done, record in enumerate(walk(whole, "", {}, listed=False)):
            if done % 10_000 == 0:
                yield Progress(0.5, "Reading records")
            records.append(record)
    except RecursionError:
        raise InputError("its JSON is nested too deeply. Save the text as a flat list.") from None
    values_at: dict[str, list[str]] = defaultdict(list)
    for record in records:
        for path, value in record.own.items():
            values_at[path].append(value)

    wanted = [path for path in file.options.text_column if path in values_at]
    if only_wanted and not wanted:
        return Table(dict.fromkeys(file.options.text_column, [""] * len(values)))
    # Of several, the innermost sets the rows, as its records know the fields around them.
    main = max(wanted[::-1], key=lambda path: path.count(".")) if wanted else main_path(values_at)
    kinds = {record.kind for record in records if main in record.own}
    rows = [record for record in records if record.kind in kinds]
    yield Progress(0.8, "Reading records")
    columns = Table.of(row.around | row.own for row in rows).columns
    if len(columns) > MOST_FIELDS:  # ids are being used as keys
        commonest = nlargest(MOST_FIELDS, columns, key=lambda path: len(values_at[path]))
        columns = {p: columns[p] for p in [main, *wanted, *commonest] if p in columns}
    own = {path for row in rows for path in row.own}
    text = tuple(wanted) or text_columns({p: c for p, c in columns.items() if p in own}, main)
    elsewhere = tuple(path for path in values_at if path not in columns)[:MAX_COLUMNS]
    if apart := [path for path in wanted if path not in columns]:
        file.notes.append(
            f"Not read, as they are in other records than “{main}”: {', '.join(apart)}."
        )
    if not wanted:
        note_other_prose(values_at, main, elsewhere, file.notes)
    yield Progress(0.9, "Reading records")
    return Table(mended(columns, file), text, elsewhere=elsewhere)


def main_path(values_at: dict[str, list[str]]) -> str:
    """Slack and Telegram repeat a message's text, in pieces, deeper down. The whole is wanted."""
    columns: Columns = dict(values_at)
    counts = word_counts(columns)
    main = main_column(columns, counts)
    rivals = [path for path in counts if is_text_name(path) and counts[path] > counts[main] / 2]
    return min([main, *rivals], key=lambda path: path.count("."))


def note_other_prose(
    values_at: dict[str, list[str]], main: str, elsewhere: Sequence[str], notes: list[str]
) -> None:
    """Say so if most of the file's sentences are in other records than the chosen ones."""
    others = [path for path in elsewhere if is_prose(values_at[path])]
    left_out = sum(len(cell) for path in others for cell in values_at[path])
    if left_out > sum(map(len, values_at[main])):
        notes.append(f"More text, which was not read, is under: {', '.join(others[:5])}.")


def mended(columns: Columns, file: File) -> Columns:
    repairs: list[Callable[[str], str]] = []
    if re.search(r"\\u[dD][89a-fA-F]", file.text):  # half an emoji, cut off, is not text
        repairs.append(lambda cell: cell.encode(errors="replace").decode())
    if ESCAPED_UTF8.search(file.text):
        import ftfy

        repairs.append(ftfy.fix_encoding)
    for repair in repairs:
        columns = {
            path: cells if all(map(str.isascii, cells)) else list(map(repair, cells))
            for path, cells in columns.items()
        }
    return columns


def parse(source: str, notes: list[str]) -> Steps[list[Any]]:
    """Every value in the file: one for JSON, and one a line for JSON Lines."""
    values: list[Any] = []
    place = script.end() if (script := TWITTER_SCRIPT.match(source)) else 0
    try:
        while (place := BETWEEN_VALUES.match(source, place).end()) < len(source):  # type: ignore[union-attr]
            if len(values) % 2000 == 0:
                yield Progress(place / len(source), "Reading records")
            value, place = DECODER.raw_decode(source, place)
            values.append(value)
        return values
    except json.JSONDecodeError as error:
        fault = f"its JSON is broken at line {error.lineno}, column {error.colno}."
    broken = 0
    for done, line in enumerate(filter(None, map(str.strip, source[place:].split("\n")))):
        if done % 2000 == 0:
            yield Progress(place / len(source), "Reading records")
        try:
            values.append(DECODER.decode(line.removesuffix(",")))
        except json.JSONDecodeError:
            broken += 1
    if broken > sum(isinstance(value, dict | list) for value in values):
        raise InputError(f"{fault} Mend it there, or rename it to .txt to read it as plain text.")
    notes.append(f"Lines that are not valid JSON were left out: {broken:,}.")
    return values
