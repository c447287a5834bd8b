"""Files whose parts must be put in order before they can be read."""

import io
import json

import pypdf
import pytest
from pypdf.generic import ContentStream

from tests.reading.reader_checks import lines
from w2v_core.errors import InputError
from w2v_core.reading.files import read_files
from w2v_core.reading.pdf import mend_accents
from w2v_core.steps import finish

EXPORT = {
    "users.json": [{"id": "U1", "name": "ann", "real_name": "Ann Lee"}, {"id": "U2", "name": "bo"}],
    "channels.json": [{"name": "food", "purpose": {"value": "Talk about what to eat here"}}],
    "integration_logs.json": [{"change_type": "added", "reason": "somebody wanted it"}],
    "food/2024-03-01.json": [
        {"subtype": "channel_join", "user": "U1", "text": "<@U1> has joined the channel"}
    ],
    "food/2024-03-02.json": [
        {"user": "U1", "text": "The soup is hot"},
        {"bot_id": "B1", "text": "The build has passed"},
    ],
    "sport/2025-01-09.json": [{"user": "U2", "text": "Who won the match?"}],
}


@pytest.mark.parametrize("zipped", [True, False])
def test_a_slack_export_is_one_table_of_what_people_wrote(make, zipped):
    members = {name: json.dumps(value).encode() for name, value in EXPORT.items()}
    files = [("team.zip", make.zip(members))] if zipped else list(members.items())
    reading = finish(read_files(files))
    assert reading.documents == [("The soup is hot", "food"), ("Who won the match?", "sport")]
    assert reading.column("sender") == ["Ann Lee", "bo"]
    assert reading.column("year") == ["2024", "2025"]
    assert reading.files[0].notes == ["Notices and messages from bots were left out: 2."]
    assert not reading.problems


def test_one_day_of_slack_loses_its_notices_too():
    joins, *_ = EXPORT["food/2024-03-01.json"]
    day = [joins, {"user": "U1", "text": "The soup is hot", "ts": "1709370000.000100"}]
    reading = finish(read_files([("2024-03-02.json", json.dumps(day).encode())]))
    assert [document.text for document in reading.documents] == ["The soup is hot"]


def test_an_outlook_message_is_refused_as_one():
    with pytest.raises(InputError, match="Outlook"):
        finish(read_files([("note.msg", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600))]))


def set_row_by_row(make, rows):
    writer = pypdf.PdfWriter(io.BytesIO(make.pdf([["-"]])))
    shown = (
        f"BT /F 9 Tf {40 + 180 * column} {750 - 12 * row} Td ({cell}) Tj ET"
        for row, cells in enumerate(rows)
        for column, cell in enumerate(cells)
    )
    content = ContentStream(None, writer)
    content.set_data(" ".join(shown).encode())
    writer.pages[0].replace_contents(content)
    writer.write(written := io.BytesIO())
    return written.getvalue()


@pytest.mark.parametrize("count", [2, 3])
def test_columns_that_were_set_row_by_row_are_read_downwards(make, count):
    title = "a title that is long enough to run across the first gutter of the page"
    columns = [
        [f"the {animal} walked past gate {n} and then" for n in range(12)]
        for animal in ("cow", "hen", "fox")[:count]
    ]
    read = lines("a.pdf", set_row_by_row(make, [[title], *zip(*columns, strict=True)]))
    assert " ".join(read) == " ".join([title, *(line for column in columns for line in column)])


def test_a_table_in_a_pdf_keeps_its_rows(make):
    rows = [(f"Item {n}", "Blue", "Sold") for n in range(12)]
    assert lines("a.pdf", set_row_by_row(make, rows)) == [" ".join(row).lower() for row in rows]


def test_an_apostrophe_after_a_vowel_is_no_accent():
    said = "He´s sure we´re late, but I don´t think it´s so"
    assert mend_accents(said) == said
