"""Every document knows where it stands, and every file keeps its own choices."""

import json
import pickle
from dataclasses import asdict

import pytest

from w2v_core.errors import InputError
from w2v_core.reading.files import ReadingOptions, read_files
from w2v_core.steps import finish
from w2v_ui.cli import main

GUESTS = (
    "Guest book\n\n"
    "stars,liked,missed\n"
    '5,"The soup was hot.\nSo was the tea.",More towels would help.\n'
    "\n"
    "3,,\n"
    "1,The bed was soft.,\n"
    "1,The bed was soft.,\n"
    "2,,A map would help.\n"
)


def read(files, options=ReadingOptions()):  # noqa: B008
    named = [(n, data.encode() if isinstance(data, str) else data) for n, data in files.items()]
    return finish(read_files(named, options))


def test_rows_are_numbered_as_a_spreadsheet_shows_them_and_all_are_kept():
    reading = pickle.loads(pickle.dumps(read({"a.txt": "A first file.", "inn.csv": GUESTS})))
    assert [reading.source(i) for i in range(5)] == ["a.txt"] + [
        f"inn.csv, row {row}" for row in (4, 7, 8, 9)
    ]
    assert reading.column("stars") == ["", "5", "1", "1", "2"]
    assert (reading.field_names, reading.fields(4)) == (("stars",), {"stars": "2"})
    table = reading.files[1].table
    assert list(table.columns["stars"]) == ["5", "", "3", "1", "1", "2"]
    assert (table.header_row, list(table.numbers)) == (3, [4, 5, 6, 7, 8, 9])


def test_a_workbooks_rows_keep_their_sheet_and_number(make):
    rows = [[], [], ["text"], ["The soup was hot."], ["The bed was soft."]]
    reading = read({"inn.xlsx": make.xlsx({"May": rows, "June": rows[1:]})})
    assert [reading.source(i) for i in (1, 2)] == ["inn.xlsx, May, row 5", "inn.xlsx, June, row 3"]


def test_one_files_choices_leave_anothers_alone():
    options = ReadingOptions().choose("a.csv", text_column="missed")
    options = options.choose("b.csv", text_column=["liked"]).choose("a.csv", label_column="")
    reading = read(dict.fromkeys(["a.csv", "b.csv", "c.csv"], GUESTS), options)
    chosen = [file.text_columns for file in reading.files]
    assert chosen == [("missed",), ("liked",), ("liked", "missed")]
    assert {ReadingOptions(**json.loads(json.dumps(asdict(options))))} == {options}


def test_the_header_row_can_be_chosen():
    table = "one,two\nred,blue\nThe soup was hot,The bed was soft\n"
    columns = [
        read({"a.csv": table}, ReadingOptions(header_row=row)).files[0].columns for row in range(3)
    ]
    assert columns == [("column 1", "column 2"), ("one", "two"), ("red", "blue")]
    with pytest.raises(InputError, match=r"a\.csv: it has no table under row 9"):
        read({"a.csv": table}, ReadingOptions(header_row=9))


def test_beside_a_labelled_table_other_files_are_labelled_by_name():
    table = "text,label\nThe drum is loud,music\nThe goal was late,sport\n"
    reading = read({"news.csv": table, "emma.txt": "She knew her own mind."})
    assert [document.label for document in reading.documents] == ["music", "sport", "emma"]


def test_the_command_line_says_what_it_used_and_what_it_left_out(tmp_path, capsys):
    (tmp_path / "inn.csv").write_text(GUESTS + "4,We slept well and long.,Nothing at all.\n" * 20)
    train = ["train", str(tmp_path / "inn.csv"), "--epochs", "1", "--label-column", "stars"]
    assert main([*train, "--text-column", "missed", "--text-column", "liked"]) == 0
    assert capsys.readouterr().err.splitlines() == [
        "w2v: inn.csv: The text is in “missed”, “liked” and the labels in “stars”.",
        "w2v: inn.csv: Rows above the table were left out: 1.",
        "w2v: inn.csv: Rows with no text were left out: 2.",
        "w2v: The text's 4 labels do not group its words: fewer than two of them have a word of "
        "their own (one with 8 or more uses, 80% of them under that label).",
    ]
    assert main([*train, "--min-count", "100"]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
