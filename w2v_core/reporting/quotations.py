"""Sentences from the text as HTML, with some of their words in bold, and their source."""

import html
import re
from collections.abc import Sequence

EXCERPT_CHARACTERS = 160
# Not \w, or no word would ever be found inside Chinese or Thai, which have no spaces.
LETTER = r"[0-9a-zà-ӿא-תء-ي]"


def in_bold(sentence: str, words: Sequence[str]) -> str:
    pieces = map(html.escape, _any_of(words).split(sentence))
    return "".join(f"<b>{piece}</b>" if n % 2 else piece for n, piece in enumerate(pieces))


def cited(source: str) -> str:
    return f'<cite dir="auto">{html.escape(source)}</cite>' if source else ""


def excerpt(
    sentence: str, words: Sequence[str], source: str = "", length: int = EXCERPT_CHARACTERS
) -> str:
    """The part of a sentence or a passage where these words start."""
    start = 0
    if len(sentence) > length and (first := _any_of(words).search(sentence)):
        start = max(0, min(first.start() - 30, len(sentence) - length))
    shown = sentence[start : start + length]
    if start:
        shown = "…" + re.sub(r"^\S{,20}\s", "", shown)
    if start + length < len(sentence):
        shown = re.sub(r"\s\S{,20}$", "", shown) + "…"
    return f'<blockquote dir="auto">{in_bold(shown, words)}{cited(source)}</blockquote>'


def _any_of(words: Sequence[str]) -> re.Pattern[str]:
    choices = "|".join(
        re.escape(word).replace("_", r"[\W_]*").replace("'", "['’]")
        for word in sorted(words, key=len, reverse=True)
    )
    return re.compile(rf"(?<!{LETTER})({choices or '(?!)'})(?!{LETTER})", re.IGNORECASE)
