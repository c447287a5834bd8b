"""Markdown to the text that a reader would see, a paragraph a line."""

import re

from w2v_core.reading.prose import blocks
from w2v_core.reading.webpages import html_text
from w2v_core.steps import Progress, Steps

FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n[\w-]+ ?[:=].{0,5000}?\n\1\n", re.DOTALL)
FENCE = re.compile(r"\n[ \t>]*+(`{3,}+|~{3,}+)([^`\n]*+)(?![^\n])")


def markdown_prose(source: str, notes: list[str]) -> Steps[str]:
    """A Markdown file without its front matter and its code listings."""
    prose, listings = without_listings(FRONT_MATTER.sub("", source))
    if listings:
        notes.append(f"Code listings were left out: {listings:,}.")
    return markdown_text(prose)


def without_listings(source: str) -> tuple[str, int]:
    """The text outside fences, and how many listings went. A fence left open hides nothing."""
    source = "\n" + source
    kept, position, opening = [], 0, None
    for fence in FENCE.finditer(source):
        if not opening:
            opening = fence
        elif fence[1].startswith(opening[1]) and not fence[2].strip():
            kept.append(source[position : opening.start()])
            position, opening = fence.end(), None
    return "\n".join([*kept, FENCE.sub("\n", source[position:])]), len(kept)


def markdown_text(source: str) -> Steps[str]:
    from pyromark import Options, html

    extensions = Options.ENABLE_TABLES | Options.ENABLE_STRIKETHROUGH | Options.ENABLE_FOOTNOTES
    page = html(source, options=extensions | Options.ENABLE_TASKLISTS)
    pieces, done = [], 0
    for block in blocks(page, 10**6, gaps=("</p>\n", ">\n", "\n", " ")):
        yield Progress(done / len(page), "Reading")
        done += len(block)
        pieces.append(html_text(block))
    return "".join(pieces)
