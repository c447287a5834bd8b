"""The Markdown of a lesson: its sections, and the numbers that it quotes as {{topic_gap[1]}}.

The text before the first `##` heading sets the scene, the section under that heading explains the
result, and each later section answers one more question.
"""

import re
from typing import NamedTuple

from w2v_core.errors import InputError
from w2v_core.lessons.claims import Number
from w2v_core.lessons.header import at
from w2v_core.lessons.quantities import QUANTITIES

HEADING = re.compile(r"^##[^\S\n]+(.+)$", re.MULTILINE)
QUOTED_NUMBER = re.compile(r"\{\{([^{}]*)\}\}")
# Formulas have braces of their own, so braces are a slip only where they touch a number's name.
NAME, WORDS = f"(?:{'|'.join(QUANTITIES)})", r"(?:\([^()]*\))?"
HALF_QUOTED = re.compile(
    rf"\{{\{{\s*(?:{NAME}\b|\w+{WORDS}\[)|\{{\s*{NAME}{WORDS}\[|\b{NAME}{WORDS}\[\d+\]\s*\}}"
)


class Section(NamedTuple):
    heading: str
    text: str


def sections(text: str) -> tuple[str, list[Section]]:
    """The introduction, and what stands under each heading."""
    introduction, *pieces = (piece.strip() for piece in HEADING.split(text))
    if not pieces:
        raise InputError("There is no explanation. Put it under a heading such as ## Why.")
    return introduction, list(map(Section, pieces[::2], pieces[1::2]))


def quoted_numbers(text: str) -> dict[Number, str]:
    """Each number that the text quotes, with the first line that does."""

    def line(found: re.Match[str]) -> str:
        return f"line {len(text[: found.start() + 1].splitlines())}"

    unquoted = QUOTED_NUMBER.sub(lambda found: " " * len(found[0]), text)
    if slip := HALF_QUOTED.search(unquoted):
        raise InputError(
            f"{line(slip)}: A number needs two braces on each side, as in {{{{topic_gap[1]}}}}."
        )
    numbers: dict[Number, str] = {}
    headings = list(HEADING.finditer(text))
    for found in QUOTED_NUMBER.finditer(text):
        with at(line(found)):
            if found.start() < headings[0].start():
                raise InputError(
                    "No number is known before the experiment. Move {{…}} below a heading."
                )
            numbers.setdefault(Number.parse(found[1]), line(found))
    return numbers
