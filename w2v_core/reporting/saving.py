"""Write themes to a file, in the format that its name ends in."""

from collections.abc import Iterable
from pathlib import Path

from threadpoolctl import threadpool_limits

from w2v_core.errors import InputError
from w2v_core.formats.drafts import check_writable, replacing
from w2v_core.reporting.breakdown import breakdowns
from w2v_core.reporting.document import Section
from w2v_core.reporting.report import report_html
from w2v_core.reporting.spreadsheet import as_csv, as_xlsx, with_themes
from w2v_core.reporting.theme_map import ThemeMap, lay_out
from w2v_core.steps import finish
from w2v_core.themes import Themes

SUFFIXES = (".csv", ".xlsx", ".html")


def check_destination(path: str | Path) -> None:
    """Ask before finding the themes, so that no work is lost."""
    if Path(path).suffix.lower() not in SUFFIXES:
        endings = " or ".join(SUFFIXES)
        raise InputError(
            f"Cannot tell which format {Path(path).name} should be. End it in {endings}."
        )
    check_writable(Path(path))


def save_themes(themes: Themes, path: str | Path, more: Iterable[Section] = ()) -> None:
    """The table with theme columns (.csv, .xlsx) or the report (.html), whole or not at all.

    `more` are further sections for a report.
    """
    check_destination(path)
    suffix = Path(path).suffix.lower()
    if suffix == ".html":
        with threadpool_limits(1, "blas"):  # for the app's very map
            theme_map = ThemeMap(themes, finish(lay_out(themes)))
        report = report_html(theme_map, finish(breakdowns(themes.passages)), more)
        content = report.encode(errors="replace")
    else:
        content = (as_csv if suffix == ".csv" else as_xlsx)(with_themes(themes))
    with replacing(path) as file:
        file.write(content)
