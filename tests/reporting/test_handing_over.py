import csv
import io
import json
import zipfile
from dataclasses import replace
from datetime import date

import pytest
from python_calamine import CalamineWorkbook
from selectolax.lexbor import LexborHTMLParser

import w2v_core
from tests.reviews import HEADER, as_table, review_rows
from w2v_core.reporting.spreadsheet import as_xlsx, with_themes
from w2v_ui.cli import main

ROWS = review_rows()


def sheet(content):
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()


def saved(themes, path):
    w2v_core.save_themes(themes, path)
    return path.read_bytes()


def test_the_csv_is_the_users_table_in_order_with_two_more_columns(themes, tmp_path):
    header, *rows = csv.reader(io.StringIO(saved(themes, tmp_path / "a.csv").decode("utf-8-sig")))
    assert header == [*HEADER, "theme", "theme strength"]
    assert [row[:4] for row in rows[:-1]] == ROWS[:-1]
    assert rows[-1][:4] == [*ROWS[-1][:3], "'" + ROWS[-1][3]]
    assert rows[-3] == rows[0]
    assert rows[-2][4:] == ["", ""]
    # The four subjects take turns.
    assert [len({row[4] for row in rows[first:240:4]}) for first in range(4)] == [1] * 4
    assert len({row[4] for row in rows[:4]}) == 4
    assert all(0 < float(row[5]) <= 1 for row in rows[:240])


def test_the_xlsx_has_numbers_dates_and_text_but_no_formula(themes, tmp_path):
    content = saved(themes, tmp_path / "a.XLSX")
    _, *rows = sheet(content)
    assert rows[7][:4] == [float(ROWS[7][0]), date(2021, 1, 15), "0007", ROWS[7][3]]
    assert [row[3] for row in rows] == [row[3] for row in ROWS]
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")


def test_odd_cells_come_back_from_an_xlsx_as_they_were():
    cells = [
        "<r>a & b</r>",
        "{=A1}",
        "https://example.org",
        "1234567890123456",
        "1.50",
        "2021-02-30",
    ]
    rows = sheet(as_xlsx({"=name": cells}))
    assert [cell for (cell,) in rows] == ["=name", *cells]
    with pytest.raises(w2v_core.InputError, match="CSV"):
        as_xlsx({"text": ["x" * 40_000]})


def test_a_column_called_theme_is_kept(tmp_path):
    path = tmp_path / "again.csv"
    path.write_bytes(as_table(ROWS, ["Theme", *HEADER[1:]]))
    columns = with_themes(w2v_core.find_themes(path, count=4))
    assert list(columns["Theme"]) == [row[0] for row in ROWS]
    assert list(columns)[-2:] == ["theme 2", "theme strength"]


def test_prose_comes_back_as_passages_with_their_sources(tmp_path):
    text = "\n\n".join(row[3] for row in sorted(ROWS[:240], key=lambda row: int(row[2]) % 4))
    (path := tmp_path / "book.txt").write_text(text)
    columns = with_themes(w2v_core.find_themes(path, count=4))
    assert list(columns) == ["source", "passage", "theme", "theme strength"]
    assert " ".join(columns["passage"]).split() == text.split()
    assert columns["source"][0] == "book.txt, 0% of the way through"


def test_the_report_is_whole_and_offline_and_text_stays_text(themes, tmp_path):
    name = "<script>alert(1)</script>"
    first = replace(themes.themes[0], name=name, typical=(len(ROWS) - 1,))
    page = LexborHTMLParser(
        saved(replace(themes, themes=(first, *themes.themes[1:])), tmp_path / "a.html").decode()
    )
    assert not page.css("script, img, link, [src]")
    assert all(link.attributes["href"].startswith("#") for link in page.css("a"))
    assert len(page.css("svg polygon")) == 4
    assert {"By stars", "By date", "Methods"} <= {heading.text() for heading in page.css("h2")}
    for wanted in (name, themes.verdict, themes.methods, "1 repeats an earlier row"):
        assert wanted in page.body.text()
    assert all("reviews.csv, row " in quoted.text() for quoted in page.css("blockquote"))


def test_the_command_writes_a_file_and_never_over_its_text(reviews, tmp_path, capsys):
    out = tmp_path / "out.csv"
    assert not main(["themes", str(reviews), "--count", "4", "--out", str(out), "--json"])
    printed = json.loads(capsys.readouterr().out)
    names = [printed["themes"][n]["name"] if n is not None else "" for n in printed["assigned"]]
    assert [row["theme"] for row in csv.DictReader(out.open(encoding="utf-8-sig"))] == names
    for path, reason in {reviews: "overwrite", tmp_path / "a.pdf": ".xlsx"}.items():
        assert main(["themes", str(reviews), "--out", str(path)])
        assert reason in capsys.readouterr().err
    assert reviews.read_bytes() == as_table(ROWS)
