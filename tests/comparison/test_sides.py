"""Choosing the sides: by a field's values, by ranges, and by files."""

import pytest

from tests.comparison.made_up import compared, two_sides
from w2v_core.comparison.fields import Field, fields_of
from w2v_core.comparison.sides import choose_sides, find_field
from w2v_core.errors import InputError
from w2v_core.reading.files import read_files
from w2v_core.steps import finish

YEARS = ["1801", "1850", "", "1900", "1950"]
DATES = ["31-Dec-17", "02-Jan-18", "31-Jan-18", "01-Feb-18"]
NAMES = ["Austen, Jane", "Dickens", "dickens ", "Eliot"]


@pytest.mark.parametrize(
    ("cells", "sides", "wanted"),
    [
        (YEARS, (), [0, 0, -1, 1, 1]),
        (YEARS, ("1800-1849", "1900.."), [0, -1, -1, 1, 1]),
        (YEARS, ("1801,1950", "rest"), [0, 1, -1, 1, 0]),
        (YEARS, ("1900–1950", "..1850"), [1, 1, -1, 0, 0]),
        (DATES, ("2017", "2018-01"), [0, 1, 1, -1]),
        (DATES, ("2017-12-31 to 2018-01-02", "2018-01-03.."), [0, 0, 1, 1]),
        (["1", "2", "3", "5.0", "5"], ("1-2", "5"), [0, 0, -1, 1, 1]),
        (["-1", "0", "1"], ("-1", "0..1"), [0, 1, 1]),
        (NAMES, ("austen, jane", "Dickens,Eliot"), [0, 1, 1, 1]),
        (NAMES, ("Austen, Jane | Eliot", "Dickens"), [0, 1, 1, 0]),
        (["Black  Dot", "Black", "White"], ("black dot", "rest"), [0, 1, 1]),
        (["b", "a", "a"], (), [0, 1, 1]),
    ],
)
def test_sides_are_read_as_people_write_them_and_can_be_spelled_back(cells, sides, wanted):
    chosen = choose_sides(field := Field.of("it", cells), sides)
    assert chosen.of_document.tolist() == wanted
    assert choose_sides(field, chosen.spelled).of_document.tolist() == wanted


@pytest.mark.parametrize(
    ("cells", "sides", "message"),
    [
        (NAMES, (), r"3 values \(Dickens, .*Name the two sides"),
        (["1", "2", "3"], (), "Name the two sides"),
        (NAMES, ("Dickens", "Hardy"), "“Hardy”.*There are: Dickens"),
        (YEARS, ("..1900", "1900.."), "Both sides have 1900"),
        (YEARS, ("1801..", "rest"), "Leave some"),
        (YEARS, ("1700..1750", "1900"), "1801 to 1950"),
        (DATES, ("spring", "2018"), "not a range"),
        (DATES, ("", "2018"), "No document"),
    ],
)
def test_sides_that_cannot_be_say_why(cells, sides, message):
    with pytest.raises(InputError, match=message):
        choose_sides(Field.of("it", cells), sides)


def test_files_give_their_folders_their_names_and_any_year_in_those():
    names = ["whig/1841 a.txt", "whig/1850 b.txt", "tory/1860 c.txt"]
    fields = fields_of(finish(read_files([(name, b"Some words here.") for name in names])))
    assert list(fields) == ["folder", "year", "file"]
    assert choose_sides(find_field(fields, "", "it")).names == ("whig", "tory")
    assert find_field(fields, "Year", "it").values == ("1841", "1850", "1860")
    with pytest.raises(InputError, match="Choose from: folder, year, file"):
        find_field(fields, "party", "it")


def test_a_guess_between_day_and_month_is_said():
    days = {"old": "03/02/2021", "new": "09/02/2021"}
    found = compared([(text, days[side]) for text, side in two_sides(0, (12, 12))], "date")
    assert "03/02/2021 is 3 February 2021" in found.cautions[-1]
