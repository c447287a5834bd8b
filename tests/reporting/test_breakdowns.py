import numpy as np
import pandas as pd
import pytest

from tests.reviews import review_rows
from w2v_core.reporting.breakdown import breakdown_by, breakdowns
from w2v_core.reporting.cells import as_numbers
from w2v_core.reporting.theme_tables import breakdown_table, quotations, theme_list
from w2v_core.steps import finish


def test_counts_and_means_are_those_of_pandas(themes):
    stars, dates = finish(breakdowns(themes.passages))
    table = pd.DataFrame({"theme": themes.assigned, "stars": [int(r[0]) for r in review_rows()]})
    expected = pd.crosstab(table.theme, table.stars).reindex(columns=[1, 3, 4, 5], fill_value=0)
    np.testing.assert_array_equal(stars.counts(themes.labels, 4), expected)
    np.testing.assert_allclose(stars.means(themes.labels, 4), table.groupby("theme").stars.mean())
    assert dates.groups == tuple(f"2021-{month:02}" for month in range(1, 13))
    assert dates.sizes.tolist() == [21, *[20] * 10, 21]


@pytest.mark.parametrize(
    "cells",
    [
        ["2018-07-30", "2018-08-01"],
        ["2018-07-30T23:10:00-05:00", "2018-08-01 08:00"],
        ["30-Jul-18", "1-Aug-18"],
        ["30/07/2018", "01/08/2018"],
        ["7/30/18 9:15 PM", "8/1/18 9:15 AM"],
        ["30.07.2018", "1.8.2018"],
        ["July 30, 2018", "August 1, 2018"],
        ["Mon Jul 30 20:19:24 +0000 2018", "Wed Aug 01 20:19:24 +0000 2018"],
        ["Mon, 30 Jul 2018 10:00:00 GMT", "Wed, 01 Aug 2018 10:00:00 GMT"],
    ],
)
def test_dates_are_read_however_they_are_spelled(cells):
    found = breakdown_by("when", [*cells, ""])
    assert found.groups == ("2018-07-30", "2018-07-31", "2018-08-01")
    assert found.labels.tolist() == [0, 2, -1]


@pytest.mark.parametrize(
    ("cells", "said", "first"),
    [
        (["03/02/2021", "09/02/2021"], "day first, so 03/02/2021 is 3 February 2021", "2021-02-03"),
        (["2/3/21 9:15", "2/9/21 9:15"], "month first, so 2/3/21 is 3 February 2021", "2021-02-03"),
        (["03/02/2021", "13/02/2021", "02/14/2021"], "03/02/2021 is 2 March", "2021-02-13"),
        (["03/02/2021", "13/02/2021"], "", "2021-02-03"),
        (["2021-02-03", "2021-02-09"], "", "2021-02-03"),
    ],
)
def test_a_guess_between_day_and_month_is_said(themes, cells, said, first):
    found = breakdown_by("when", (cells * len(themes.passages))[: len(themes.passages)])
    assert found.groups[0] == first
    assert bool(found.doubt) == bool(said)
    assert said in breakdown_table(themes, ["red"] * 4, found)


def test_rows_without_a_theme_are_broken_down_too(themes):
    stars, _ = finish(breakdowns(themes.passages))
    for draw in (theme_list, breakdown_table):
        assert "3.00" in draw(themes, ["red"] * 4, stars).split("No theme")[1]


def test_a_quotation_shows_its_row_and_its_label(themes):
    assert "row 4, 2021-01-15 · stars: 1</cite>" in quotations(themes, [2], ())


def test_years_and_many_numbers_go_into_ranges():
    years = breakdown_by("year", [str(year) for year in range(1905, 2021)])
    assert (years.groups[0], years.groups[-1], years.sizes[0]) == ("1905–1909", "2020", 5)
    prices = breakdown_by("price", [str(n) for n in range(100, 0, -1)] * 2)
    assert prices.groups[:2] == ("1 to 19", "20 to 39")
    assert prices.sizes.tolist()[:2] == [38, 40]


def test_ids_and_free_text_break_nothing_down():
    assert breakdown_by("n", [str(n) for n in range(50)]) is None
    assert breakdown_by("userId", [str(n * 7 % 50) for n in range(50)]) is None
    assert breakdown_by("title", [f"title {n}" for n in range(50)]) is None
    assert breakdown_by("kind", ["Toy", "toy", "Toy", "book", "", "book"]).groups == ("Toy", "book")


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1.200", "12,50 €", "1,250", "7"], [1200, 12.5, 1.25, 7]),
        (["1.200", "12.500.000"], [1200, 12_500_000]),
        (["1.200", "12.50", "1,250", "7"], [1.2, 12.5, 1250, 7]),
        (["1.200", "0,125"], [1200, 0.125]),
        (["1.200", "1,250"], [1.2, 1250]),
        (["1.200", "4,5", "4.5"], [1.2, 4.5, 4.5]),
    ],
)
def test_a_column_has_one_decimal_mark(cells, numbers):
    assert as_numbers(cells).tolist() == numbers
