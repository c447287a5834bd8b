"""Sentences from the text as HTML, with some of their words in bold."""

import html
import re
from collections.abc import Sequence

EXCERPT_CHARACTERS = 160
# Not \w, or no word would ever be found inside Chinese or Thai, which have no spaces.
LETTER = r"[0-9a-zà-ӿא-תء-ي]"


def in_bold(sentence: str, words: Sequence[str]) -> str:
    pieces = map(html.escape, _any_of(words).split(sentence))
    return "".join(f"<b>{piece}</b>" if n % 2 else piece for n, piece in enumerate(pieces))


def excerpt(sentence: str, words: Sequence[str]) -> str:
    """The part of a sentence where these words start."""
    start = 0
    if len(sentence) > EXCERPT_CHARACTERS and (first := _any_of(words).search(sentence)):
        start = max(0, min(first.start() - 30, len(sentence) - EXCERPT_CHARACTERS))
    shown = sentence[start : start + EXCERPT_CHARACTERS]
    if start:
        shown = "…" + re.sub(r"^\S{,20}\s", "", shown)
    if start + EXCERPT_CHARACTERS < len(sentence):
        shown = re.sub(r"\s\S{,20}$", "", shown) + "…"
    return f'<blockquote dir="auto">{in_bold(shown, words)}</blockquote>'


def _any_of(words: Sequence[str]) -> re.Pattern[str]:
    choices = "|".join(
        re.escape(word).replace("_", r"[\W_]*").replace("'", "['’]")
        for word in sorted(words, key=len, reverse=True)
    )
    return re.compile(rf"(?<!{LETTER})({choices or '(?!)'})(?!{LETTER})", re.IGNORECASE)
