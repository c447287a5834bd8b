"""A Slack export: a file for each day of each channel, beside lists of its users and channels."""

import json
import re
from collections.abc import Sequence

from w2v_core.errors import InputError
from w2v_core.reading.fields import note_left_out, table
from w2v_core.reading.records import File, Table

START = '{"slack export": '
DAY = re.compile(r"(?:(?P<channel>[^/]+)/)?(?P<date>\d{4}-\d\d-\d\d)\.json$")
STAMP = r'"ts": ?"\d{10}\.\d{6}"'
WRITTEN = {None, "thread_broadcast", "me_message", "file_share"}  # other subtypes are notices


def joined(files: Sequence[tuple[str, bytes]]) -> list[tuple[str, bytes]]:
    """The same files, with those of each export as one. Nothing is parsed outside a worker."""
    rest, exports = dict(enumerate(files)), []
    names = {name for name, _ in files}
    for root in sorted(n.removesuffix("users.json") for n in names if n.endswith("users.json")):
        if f"{root}channels.json" not in names:
            continue
        inside = {
            n: (name.removeprefix(root), data)
            for n, (name, data) in rest.items()
            if name.startswith(root) and name.endswith(".json")
        }
        if any(DAY.fullmatch(name) for name, _ in inside.values()):
            members = b",".join(
                b"%s: %s" % (json.dumps(name).encode(), data)
                for name, data in inside.values()
                if name == "users.json" or DAY.fullmatch(name)
            )
            exports.append((root.rstrip("/") or "Slack", b"%s{%s}}" % (START.encode(), members)))
            rest = {n: file for n, file in rest.items() if n not in inside}
    return [*exports, *rest.values()]


def sniff(file: File) -> bool:
    """A whole export, or one of its days."""
    is_day = file.head.startswith("[") and re.search(STAMP, file.head)
    return file.text.startswith(START) or bool(is_day and DAY.search(file.name))


def read(file: File) -> Table:
    try:
        parsed = json.loads(file.text, strict=False)
        files = parsed["slack export"] if isinstance(parsed, dict) else {file.name: parsed}
        users = files.get("users.json", ())
        people = {user["id"]: user.get("real_name") or user["name"] for user in users}
        messages = [
            (day, message)
            for name, listed in files.items()
            if (day := DAY.search(name))
            for message in listed
        ]
        records = [
            {
                "text": message.get("text", ""),
                "sender": people.get(message.get("user"), message.get("user", "")),
                **day.groupdict(""),
                "year": day["date"][:4],
            }
            for day, message in messages
            if message.get("subtype") in WRITTEN and not message.get("bot_id")
        ]
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError("a file of this Slack export is damaged. Export it again.") from None
    note_left_out(file.notes, "Notices and messages from bots", len(messages) - len(records))
    several_channels = len({record["channel"] for record in records}) > 1
    return table(records, label="channel" if several_channels else "sender")
