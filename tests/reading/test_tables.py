import csv
import io
import json

import pytest

from w2v_core.errors import InputError
from w2v_core.reading.files import ReadingOptions, read_files
from w2v_core.steps import finish

TEXTS = [
    f'The {thing} was {quality}, and we said "never again"; then we left'
    for thing in ("soup", "bread", "room", "bed")
    for quality in ("cold", "small", "late")
]
LABELS = ["null"] * 6 + ["<b>x</b>"] * 6
HEADER = ["id", "link", "when", "opinion", "kind"]
ROWS = [
    [n, f"https://example.org/{'long/' * 30}{n}", f"2024-01-0{n % 2 + 1}", text, label]
    for n, (text, label) in enumerate(zip(TEXTS, LABELS, strict=True))
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
EXPECTED = list(zip(TEXTS, LABELS, strict=True))


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def read(name, data, **options):
    data = data.encode() if isinstance(data, str) else data
    return finish(read_files([(name, data)], ReadingOptions(**options)))


LABELLED = {
    "plain.csv": written([HEADER, *ROWS]),
    "SEMICOLONS.CSV": "sep=;\n" + written([HEADER, *ROWS], delimiter=";"),
    "tabs.txt": written([HEADER, *ROWS], delimiter="\t").encode("utf-16"),
    "no_ending": written([HEADER, *ROWS]),
    "no_header.csv": written(ROWS),
    "title.csv": written([["Guest book"], ["Saved", "today"], [], HEADER, *ROWS]),
    "padded_title.csv": written([["Guest book", "", "", "", ""], HEADER, *ROWS, [""] * 5]),
    "empty_rows.csv": written([HEADER, *ROWS], lineterminator="\r\r\n"),
    "unnamed_index.csv": written([["", *HEADER[1:]], *ROWS]),
    "same_names.csv": written([["a"] * 5, *ROWS]),
    "unquoted.csv": "text,label\n" + "".join(f"{text},{label}\n" for text, label in EXPECTED),
    "records.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"version": 2, "result": {"items": RECORDS}}),
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)),
    "by_id.json": json.dumps({f"guest-{record['id']}": record for record in RECORDS}),
    "arrays.json": json.dumps(ROWS),
    "columns.json": json.dumps({"text": TEXTS, "label": LABELS}),
    "pandas.json": json.dumps({"text": dict(enumerate(TEXTS)), "label": dict(enumerate(LABELS))}),
    "pandas_filtered.json": json.dumps(
        {"text": dict(enumerate(TEXTS, 3)), "label": dict(enumerate(LABELS, 3))}
    ),
    "tokens.jsonl": "\n".join(json.dumps({"tokens": t.split(), "label": n}) for t, n in EXPECTED),
    "r_row_names.tsv": written([HEADER[3:], *([row[0], *row[3:]] for row in ROWS)], delimiter="\t"),
    "chapters.json": json.dumps(
        {
            LABELS[0]: {1: dict(enumerate(TEXTS[:4])), 2: dict(enumerate(TEXTS[4:6]))},
            LABELS[6]: {1: dict(enumerate(TEXTS[6:]))},
        }
    ),
    "by_label.json": json.dumps({LABELS[0]: TEXTS[:6], LABELS[6]: TEXTS[6:]}),
    "inner.json": json.dumps([{"post": {"body": t}, "meta": {"topic": n}} for t, n in EXPECTED]),
    "nested.json": json.dumps(
        [{"topic": LABELS[n], "posts": [{"body": t} for t in TEXTS[n : n + 6]]} for n in (0, 6)]
    ),
}
UNLABELLED = {
    "one_column.csv": written([["What guests said"], *([text] for text in TEXTS)]),
    "headless_column.csv": written([text] for text in TEXTS),
    "unquoted_column.csv": "\n".join(["text", *TEXTS]),
    "unquoted_headless_column.csv": "\n".join(TEXTS),
    "strings.json": json.dumps(TEXTS),
}


@pytest.mark.parametrize("name", LABELLED)
def test_text_and_labels_are_found_however_the_table_was_saved(name):
    assert read(name, LABELLED[name]).documents == EXPECTED


@pytest.mark.parametrize("name", UNLABELLED)
def test_a_single_column_keeps_its_commas(name):
    assert read(name, UNLABELLED[name]).documents == [(text, None) for text in TEXTS]


def test_a_short_table_between_a_title_and_a_footer_keeps_its_header():
    table = written([["Guest book"], HEADER, *ROWS[3:9], ["Six guests"]])
    assert read("a.csv", table).documents == EXPECTED[3:9]


def test_a_workbook_is_read_from_its_sheets_of_text(make):
    cover = [["Read me"], ["Saved today"]]
    sheets = {"cover": cover, "a": [["Guests"], HEADER, *ROWS[:6]], "b": [HEADER, *ROWS[6:]]}
    reading = read("book.xlsx", make.xlsx(sheets), label_column="kind")
    assert reading.documents == EXPECTED
    assert "cover" in reading.files[0].notes[-1]
    assert read("book.xlsx", make.xlsx(sheets), label_column="id").documents[3].label == "3"


def test_a_quotation_mark_that_never_closes_swallows_no_rows():
    texts = ['"Cold soup, they said', *TEXTS]
    reading = read("a.tsv", "text\tstars\n" + "".join(f"{text}\t1\n" for text in texts))
    assert [document.text for document in reading.documents] == texts


@pytest.mark.parametrize("name", ["plain.csv", "records.json"])
def test_columns_can_be_chosen(name):
    reading = read(name, LABELLED[name], text_column="kind", label_column="when")
    assert reading.documents[0] == ("null", "2024-01-01")
    assert set(reading.files[0].columns) == set(HEADER)
    assert read(name, LABELLED[name], label_column="").documents[0].label is None
    with pytest.raises(InputError, match=r"no column called “body”.*opinion"):
        read(name, LABELLED[name], text_column="body")


def test_spellings_of_one_label_are_one_label():
    labels = ["Food", "Food", "food ", "FOOD.", "C", "C++"]
    table = written([["text", "label"], *zip(TEXTS, labels, strict=False)])
    assert [row.label for row in read("a.csv", table).documents] == ["Food"] * 4 + ["C", "C++"]


def test_web_litter_in_a_cell_is_not_read_as_words():
    table = written([["text"], ['<b>Fish</b> &amp; \x1b[32mchips<br />at <a href="x">noon</a>']])
    text = read("a.csv", table, encoding="utf-8").documents[0].text
    assert text.split() == ["Fish", "&", "chips", "at", "noon"]


def test_line_ends_spelled_with_a_backslash_do_not_stick_to_words():
    table = written([["text"], [r"Good soup.\n\nkind staff\r\nSee C:\new"]])
    assert read("a.csv", table).documents[0].text == "Good soup.\nkind staff\nSee C:\\new"


def test_a_broken_line_of_json_lines_is_left_out_and_counted():
    reading = read("a.jsonl", LABELLED["lines.jsonl"] + '\n{"id": 12, "opin')
    assert reading.documents == EXPECTED
    assert reading.files[0].notes == ["Lines that are not valid JSON were left out: 1."]


def test_json_whose_text_is_mostly_under_other_names_says_so():
    records = {"a": [{"x": text} for text in TEXTS[:5]], "b": [{"y": t} for t in TEXTS[5:9]]}
    records["c"] = [{"z": text} for text in TEXTS[9:]]
    (note,) = read("a.json", json.dumps(records)).files[0].notes
    assert note == "More text, which was not read, is under: b.y, c.z."
    assert read("a.json", LABELLED["records.json"]).files[0].notes == []
