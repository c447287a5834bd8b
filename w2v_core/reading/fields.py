"""What the readers of subtitles, mail, references and the like share."""

import re

from w2v_core.reading.options import NO_LABEL
from w2v_core.reading.records import Table

Record = dict[str, str]


def table(records: list[Record], *text: str, label: str = NO_LABEL) -> Table:
    """Without the fields that no record fills. `label` counts only if it tells records apart."""
    if len({record.get(label) for record in records} - {None, ""}) < 2:
        label = NO_LABEL
    filled = ({name: cell for name, cell in record.items() if cell} for record in records)
    return Table.of(filled, *(text or ["text"]), label=label)


def year_in(date: str) -> str:
    """
    >>> year_in("Mon, 1 Mar 2021 09:00 +0100"), year_in("soon")
    ('2021', '')
    """
    found = re.search(r"(?<!\d)(?:1\d|20)\d\d(?!\d)", date)
    return found[0] if found else ""


def note_left_out(notes: list[str], what: str, count: int) -> None:
    if count:
        notes.append(f"{what} were left out: {count:,}.")
