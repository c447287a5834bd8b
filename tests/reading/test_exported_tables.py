"""Tables and JSON as survey tools, bibliographies and chat programs export them."""

import csv
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from w2v_core.reading.files import read_files
from w2v_core.steps import finish

PRAISE = [
    f"The {thing} was {quality} and we would gladly come back for it."
    for thing in ("soup", "bread", "room", "garden")
    for quality in ("lovely", "generous", "quiet")
]
WISHES = [
    f"more {thing} {when} please"
    for thing in ("towels", "candles", "maps", "music")
    for when in ("at night", "on arrival", "during winter")
]
BOTH = [f"{praise}\n{wish}" for praise, wish in zip(PRAISE, WISHES, strict=True)]
ROWS = list(enumerate(zip(PRAISE, WISHES, strict=True)))
TICKS = ["Neither agree nor disagree", "I agree with all of it", "I do not agree at all"] * 4
CITED = "; ".join(f"Ash B., On the care of guests in winter, Inn Review, {n}" for n in range(9))


def table(*rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def read(name, data):
    return finish(read_files([(name, data.encode() if isinstance(data, str) else data)]))


def texts(reading):
    return [" ".join(filter(None, document.text.split(" "))) for document in reading.documents]


EXPORTS = {
    "google_forms.csv": (
        table(
            ["Timestamp", "Tell us in your own words about the best part of your stay at the inn",
             "The beds were good", "Name anything that the authors of our guide left out", "Seen"],
            *([f"3/1/2021 9:{n:02}:00", a, TICKS[n], b, "the old mill;the far shore"]
              for n, (a, b) in ROWS),
        ),
        BOTH,
    ),
    "microsoft_forms.csv": (
        table(
            ["ID", "Start time", "Email", "Name", "What was best?", "What was missing?"],
            *([n, "3/1/21 9:00:00", "anonymous", f"Ann Marie Lee{'s' * n}", a, b]
              for n, (a, b) in ROWS),
        ),
        BOTH,
    ),
    "one_question.csv": (table(["What did you like most about your stay?"], *zip(PRAISE)), PRAISE),
    "surveymonkey.csv": (
        table(
            ["Respondent ID", "Rate these", "", "", "", "", "What was best?"],
            ["", "Bed", "Food", "View", "Staff", "Price", "Open-Ended Response"],
            *([900 + n, *["Good"] * 5, a] for n, (a, _) in ROWS),
        ),
        PRAISE,
    ),
    "qualtrics_two_rows.csv": (
        table(
            ["StartDate", "ResponseId", "Q1", "Q2"],
            ["Start Date", "Response ID", "Please describe your stay", "What was missing?"],
            *(["2021-03-01 09:00:00", f"R_{n}", a, b] for n, (a, b) in ROWS),
        ),
        BOTH,
    ),
    "scopus.csv": (
        table(
            ["Authors", "Year", "Abstract", "Author Keywords", "References"],
            *(["Ash B.", 2020, f"{a} © 2020 Inn Press.", f"inns; {b}; soup", f"{CITED}{n}"]
              for n, (a, b) in ROWS),
            ["Ash B.", 2021, "[No abstract available]", "", CITED],
        ),
        PRAISE,
    ),
    "web_of_science.txt": (
        table(
            ["PT", "AU", "AB", "FX", "CR", "PY"],
            *(["J", "Ash, B", a, f"We thank fund {n} for its help.", f"{CITED}{n}", 2020, ""]
              for n, (a, _) in ROWS),
            delimiter="\t",
        ),
        PRAISE,
    ),
    "pubmed.csv": (
        table(
            ["PMID", "Title", "Authors", "Citation", "Journal/Book"],
            *([n, a, f"{'Ash B, Elm C, Oak D, ' * 9}Fir {n}.", f"Inn Rev. 2020;{n}.", "Inn Rev"]
              for n, (a, _) in ROWS),
        ),
        PRAISE,
    ),
    "german_names.csv": (
        table(
            ["Verfasser", "Kurzfassung", "Quellen"],
            *([f"Ash B., Elm C., Oak D., Fir{'s' * n} E.", a, f"ASH B, {n}, INN REV, V3;" * 20]
              for n, (a, _) in ROWS),
        ),
        PRAISE,
    ),
    "cleaned_copy.csv": (
        table(["tidied", "text"], *([a.lower().strip(".") + " too", a] for a in PRAISE)),
        PRAISE,
    ),
    "reddit_posts.jsonl": (
        "\n".join(json.dumps({"title": a, "selftext": b, "score": n}) for n, (a, b) in ROWS),
        BOTH,
    ),
    "discord.json": (
        json.dumps({
            "guild": {"name": "Inn"},
            "messages": [
                {"content": f"<@!42> <:wave:7> {a}", "author": {"name": "a"},
                 "embeds": [{"description": b}]}
                for _, (a, b) in ROWS
            ],
        }),
        PRAISE,
    ),
    "slack.json": (
        json.dumps([
            {"user": "U1", "text": a.replace("come back", "<https://example.org|come back>"),
             "blocks": [{"elements": [{"type": "text", "text": a}]}]}
            for a in PRAISE
        ]),
        PRAISE,
    ),
    "telegram.json": (
        json.dumps({
            "name": "Inn",
            "messages": [
                {"from": "Ann", "text": [a[:8], {"type": "bold", "text": a[8:]}] if n % 2 else a,
                 "text_entities": [{"type": "plain", "text": a}]}
                for n, (a, _) in ROWS
            ],
        }),
        PRAISE,
    ),
    "instagram.json": (
        json.dumps([{"content": f"Déjà: {a} 😍".encode().decode("latin-1")} for a in PRAISE]),
        [f"Déjà: {a} 😍" for a in PRAISE],
    ),
    "first_line_broken.jsonl": (
        "\n".join(['{"text": "cut sho', *(json.dumps({"text": a}) for a in PRAISE)]),
        PRAISE,
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", EXPORTS)
def test_an_export_gives_what_people_wrote_and_nothing_else(name):
    data, expected = EXPORTS[name]
    assert texts(read(name, data)) == expected


@pytest.mark.parametrize("nested", [False, True])
def test_parquet_is_read_with_its_fields(nested):
    columns = {"text": [*PRAISE, None], "stars": [1, 5] * 6 + [None], "photo": [b"\xff"] * 13}
    if nested:
        columns["place"] = [{"town": "Ely"}] * 13
    stored = io.BytesIO()
    pq.write_table(pa.table(columns), stored)
    reading = read("a.parquet", stored.getvalue())
    assert texts(reading) == PRAISE
    assert reading.fields(1) == {"stars": "5"} | ({"place.town": "Ely"} if nested else {})
    assert len(reading.files[0].table) == 13
