"""Undo the page layout of plain text, so that a line end means a paragraph's end."""

import re
import time
from collections.abc import Iterator
from itertools import chain

from w2v_core.reading.gutenberg import books
from w2v_core.steps import Progress, Steps

BLOCK = 100_000  # characters
GAPS = ("\n\n", "\n", "。", " ")
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uf900-\uffef"
IS_UNSPACED = re.compile(f"[{UNSPACED}]").match
BROKEN_WORD = re.compile(r"-(?<=\w-) (\w+)")
HAN = "\u3400-\u9fff"


def blocks(text: str, size: int = BLOCK, gaps: tuple[str, ...] = GAPS) -> Iterator[str]:
    """The text in pieces of about `size` characters, cut at the largest break that is near."""
    start = 0
    while start < len(text):
        end = start + size
        for gap in gaps:
            if (found := text.find(gap, end, end + size // 5)) >= 0:
                end = found + len(gap)
                break
        yield text[start:end]
        start = end


def unix_lines(text: str) -> Steps[str]:
    if "\r" not in text:
        return text
    pieces = []
    for block in blocks(text, 10 * BLOCK):
        yield Progress(0, "Reading")
        pieces.append(block.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"))
    return "".join(pieces)


def tidy(text: str, notes: list[str], wrapped: bool = True) -> Steps[list[str]]:
    """The text without its wrapper and layout. What was done is added to `notes`.

    It stays in blocks, because one emoji makes Python store a whole string at 4 bytes a letter.
    """
    kept = books(text)
    if len(kept) > 1:
        notes.append(
            "Project Gutenberg's header, licence, picture captions and page lists were left out."
        )
    pieces, done, rejoined = [], 0, False
    for block in chain.from_iterable(map(blocks, kept)):
        time.sleep(0)  # hands the interpreter to any thread that is waiting for it
        yield Progress(done / len(text), "Reading")
        done += len(block)
        piece = unwrap(block) if wrapped else block
        rejoined |= piece is not block
        if not piece.isspace():
            pieces.append(piece if piece.isascii() else close_up_han(piece))
    if rejoined:
        notes.append("Hard-wrapped lines were rejoined.")
    return pieces


def unwrap(text: str) -> str:
    r"""Rejoin lines that were broken only because they were full.

    >>> unwrap("It was a dark night, and the\nrain fell hard on the roofs of\nthe town.\n\nEnd")
    'It was a dark night, and the rain fell hard on the roofs of the town.\n\nEnd'
    """
    lines = [line.strip() for line in text.split("\n")]
    width = wrap_width(text, lines)
    if not width:
        return text
    parts: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        gap = " "
        if not following or len(line) < 0.6 * width:
            gap = "\n"
        elif line[-1] == "\xad" or (IS_UNSPACED(line[-1]) and IS_UNSPACED(following)):
            gap = ""
        parts += line, gap
    return mend_hyphens("".join(parts[:-1]))


def mend_hyphens(text: str, typeset: bool = False) -> str:
    """Rejoin a word that a line's end broke, if the text also has it whole.

    A typesetter breaks any word, so there it is rejoined unless both halves are words.

    >>> mend_hyphens("An exam- ple, a well- known example.")
    'An example, a well- known example.'
    >>> mend_hyphens("A well- known mer- chant is known well.", typeset=True)
    'A well- known merchant is known well.'
    """
    if not BROKEN_WORD.search(text):
        return text
    chunks = set(text.lower().replace("- ", "\0").split())
    known = set(re.findall(r"\w+", " ".join(chunk for chunk in chunks if "\0" not in chunk)))

    def halves(match: re.Match[str]) -> tuple[str, str]:
        before = text[max(match.start() - 40, 0) : match.start()]
        return re.findall(r"\w+", before)[-1].lower(), match[1]

    def is_compound(head: str, tail: str) -> bool:
        both_words = {head, tail} <= known or tail in ("and", "or", "und", "oder")  # pre- and post-
        return both_words and head + tail not in known

    if typeset:  # a word processor breaks a line only at a hyphen that was typed
        compounds = [is_compound(*halves(match)) for match in BROKEN_WORD.finditer(text)]
        typeset = len(compounds) < 10 or sum(compounds) < len(compounds) / 2

    def mend(match: re.Match[str]) -> str:
        head, tail = halves(match)
        broken = typeset and head.isalpha() and tail.islower() and not is_compound(head, tail)
        return tail if broken or head + tail.lower() in known else match[0]

    return BROKEN_WORD.sub(mend, text)


def wrap_width(text: str, lines: list[str]) -> int | None:
    """The width that the lines were wrapped to. None if each line stands by itself."""
    pairs = [(len(a), b) for a, b in zip(lines, lines[1:], strict=False) if a and b]  # noqa: RUF007
    if len(pairs) < 2:
        return None
    lengths = sorted(length for length, _ in pairs)
    width = lengths[len(lengths) * 9 // 10]
    if not 20 <= width <= 135:
        return None
    # A list of titles or messages can have even lines too, but each starts afresh.
    full = [following for length, following in pairs if length >= 0.8 * width]
    afresh = sum(following[0].isupper() for following in full)
    if len(full) < 0.4 * len(pairs) or afresh > 0.8 * len(full):
        return None
    if sum(map(text.count, (". ", ", ", "，", "。", "।", "،"))) >= len(pairs) / 10:
        return width
    # Rows of ids or codes are even because each has as many, all of one size.
    words = text[:5000].split()
    if len(set(map(len, words[:-1]))) <= 2 or sum(map(str.isalpha, words)) < len(words) / 2:
        return None
    # Without punctuation, the only sign is that the next word would never have fitted.
    fitted = sum(length + len(after.partition(" ")[0]) < lengths[-1] for length, after in pairs)
    return width if fitted < len(pairs) / 50 and width >= 60 else None


def close_up_han(text: str) -> str:
    """Remove spaces that stand between all Chinese characters. Spaces between words stay."""
    sample = text[:5000]
    alone = len(re.findall(f" [{HAN}](?= )", sample))
    if not alone or alone <= 4 * len(re.findall(f"[{HAN}]{{2,}}", sample)):
        return text
    return re.sub(f"(?<=[{HAN}]) (?=[{HAN}])", "", text)
