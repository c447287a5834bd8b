"""Sentences from the text as HTML, with some of their words in bold, and their source."""

import html
import re
from collections.abc import Sequence

from w2v_core.word_search import any_of

EXCERPT_CHARACTERS = 160


def in_bold(sentence: str, words: Sequence[str]) -> str:
    pieces = map(html.escape, any_of(words).split(sentence))
    return "".join(f"<b>{piece}</b>" if n % 2 else piece for n, piece in enumerate(pieces))


def cited(source: str) -> str:
    return f'<cite dir="auto">{html.escape(source)}</cite>' if source else ""


def excerpt(
    sentence: str, words: Sequence[str], source: str = "", length: int = EXCERPT_CHARACTERS
) -> str:
    """The part of a sentence or a passage where these words start."""
    start = 0
    if len(sentence) > length and (first := any_of(words).search(sentence)):
        start = max(0, min(first.start() - 30, len(sentence) - length))
    shown = sentence[start : start + length]
    if start:
        shown = "…" + re.sub(r"^\S{,20}\s", "", shown)
    if start + length < len(sentence):
        shown = re.sub(r"\s\S{,20}$", "", shown) + "…"
    return f'<blockquote dir="auto">{in_bold(shown, words)}{cited(source)}</blockquote>'
