"""The command, the library, and the files that a comparison is kept in."""

import csv
import json
from xml.etree import ElementTree

import pytest

import w2v_core
from tests.comparison.made_up import compared, table, two_sides
from w2v_core.comparison import figures, report, word_figures
from w2v_ui.cli import main

ROWS = two_sides(0, (30, 30), {"bank_share": 1}, {"bank_share": 1, "bank_topic": 1})


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for n, (text, side) in enumerate(ROWS):
        (tmp_path / side / "texts").mkdir(parents=True, exist_ok=True)
        (tmp_path / side / "texts" / f"{n}.txt").write_text(text)
    (tmp_path / "rows.csv").write_bytes(
        table([(t, 1900 + n) for n, (t, _) in enumerate(ROWS)], "year")
    )
    return tmp_path


def result(capsys, *arguments):
    assert main(["compare", *arguments, "--json"]) == 0
    return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)


def test_two_folders_with_one_name_are_a_side_each_and_the_library_agrees(folder, capsys):
    found = result(capsys, "old/texts", "new/texts", "--word", "bank")
    assert [(s["name"], s["documents"]) for s in found["sides"]] == [
        ("old/texts", 30),
        ("new/texts", 30),
    ]
    assert found["words"][0]["word"] == "bank" and found["words"][0]["differs"] is True
    assert found["words"][-1]["differs"] is False and found["word"]["differs"] is True
    assert found == w2v_core.compare("old/texts", "new/texts", word="bank").as_json()


def test_years_are_split_in_the_middle_and_a_project_keeps_other_sides(folder, capsys):
    names = [side["name"] for side in result(capsys, "rows.csv", "--by", "year")["sides"]]
    assert names == ["1900–1929", "1930–1959"]
    chosen = ["--by", "year", "--sides", "..1919", "1940..", "--word", "bank", "--seed", "3"]
    saved = result(capsys, "rows.csv", *chosen, "--out", "kept.w2v")
    assert saved["sides"][1]["name"] == "1940–1959" and len(saved["word"]["periods"]) == 8
    assert result(capsys, "kept.w2v") == saved


def test_the_themes_report_of_a_project_has_its_comparison(folder, capsys):
    result(capsys, "rows.csv", "--word", "bank", "--out", "kept.w2v")
    assert main(["themes", "kept.w2v", "--out", "kept.html"]) == 0
    assert "“bank”: 1900–1929 against 1930–1959" in (folder / "kept.html").read_text("utf-8")
    assert main(["themes", "rows.csv", "--out", "plain.html"]) == 0
    assert "random deals" not in (folder / "plain.html").read_text("utf-8")


def test_words_to_measure_against_belong_to_their_word(folder, capsys):
    saved = result(capsys, "rows.csv", "--word", "bank", "--close-to", "brak", "--out", "kept.w2v")
    assert list(saved["word"]["periods"][0]["closeness"]) == ["brak"]
    assert saved == w2v_core.compare("rows.csv", word="bank", close_to=["brak"]).as_json()
    assert w2v_core.compare("kept.w2v", word="stak").notes.close_to == ()
    assert main(["compare", "old", "new", "--word", "bank", "--close-to", "brak"]) == 0
    assert "--close-to was not used" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("old/texts/0.txt", "nothing to divide it by"),
        ("old --by file", "Name the two sides"),
        ("rows.csv --by author", "Choose from: year"),
        ("old new --word bnak", "Did you mean bank"),
        ("old new --out old.pdf", "saved as .csv"),
        ("rows.csv --by year --out rows.csv", "overwrite"),
        ("grammar --by topic", "made up"),
    ],
)
def test_a_mistake_is_one_line(folder, capsys, arguments, message):
    assert main(["compare", *arguments.split()]) == 2
    printed = capsys.readouterr()
    assert message in printed.err and printed.err.count("\n") == 1 and not printed.out


@pytest.mark.parametrize("out", ["a.csv", "a.html", "a.svg"])
def test_two_tiny_texts_get_a_plain_statement(folder, capsys, out):
    (folder / "a.txt").write_text("The cat sat on the mat.")
    (folder / "b.txt").write_text("The dog sat down. It slept.")
    assert main(["compare", "a.txt", "b.txt", "--word", "cat", "--out", out]) == 0
    assert "Not tested" in capsys.readouterr().out and (folder / out).stat().st_size


def test_a_figure_says_that_repeats_were_left_out_of_its_counts():
    caption = figures.differently(compared([*ROWS, *ROWS[:3]]).compared).caption
    assert "old (30 documents" in caption and "leaving out 3 repeats" in caption


def test_names_can_be_hidden():
    rows = [(text.replace("bank", "Bank"), side) for text, side in ROWS]
    assert compared(rows).words[0].word == "bank"
    hidden = compared(rows, hide_names=True)
    assert "bank" not in [found.word for found in (*hidden.words, *hidden.used_more)]
    assert "bank" not in figures.differently(hidden.compared, hide_names=True).inline()


def test_saved_files_name_the_sides_and_the_method_and_keep_text_as_text():
    names = {"old": "=1+1", "new": "<b>&\x02"}
    found = compared([(text, names[side]) for text, side in ROWS], word="bank")
    word = word_figures.neighbours(found.compared, found.word("bank"))
    for figure in (figures.differently(found.compared), figures.more(found.compared), word):
        said = " ".join(ElementTree.fromstring(figure.standalone()).itertext())
        assert "=1+1 (30 documents" in said and "<b>&" in said and "199 random deals" in said
    assert "<b>&\x02" not in report.as_html(found) and "rows.csv, row " in report.as_html(found)
    header, *rows = csv.reader(report.as_csv(found).decode("utf-8-sig").splitlines())
    assert rows[0][:2] == ["bank", "yes"] and len(rows) == len(found.used_more)
    assert not [cell for row in (header, *rows) for cell in row if cell.startswith("=")]


def test_one_word_to_measure_against_is_not_taken_for_its_letters(folder):
    found = w2v_core.compare("rows.csv", by="year")
    other = found.words[-1].word
    assert found.over_time("bank", other).chosen == [other]
    assert w2v_core.compare("rows.csv", by="year", close_to=other).notes.close_to == (other,)
