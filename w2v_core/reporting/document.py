"""One HTML file that needs no server, no script and no network."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files
from typing import NamedTuple

THEMES_STYLE = (files("w2v_core.reporting") / "themes.css").read_text(encoding="utf-8")
STYLE = (files("w2v_core.reporting") / "report.css").read_text(encoding="utf-8") + THEMES_STYLE
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
<body class="report">
<h1 dir="auto">{title}</h1>
{sections}
</body>
</html>
"""


class Section(NamedTuple):
    title: str  # plain text
    html: str  # in which every word of the user's has been escaped


def html_document(title: str, sections: Iterable[Section]) -> str:
    parts = (
        f"<section>{f'<h2>{escape(heading)}</h2>' if heading else ''}{html}</section>"
        for heading, html in sections
    )
    return PAGE.format(title=escape(title), style=STYLE, sections="\n".join(parts))
