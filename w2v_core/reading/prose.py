"""Undo the page layout of plain text, so that a line end means a paragraph's end."""

import re
from collections.abc import Iterator

from w2v_core.steps import Progress, Steps

BLOCK = 100_000  # characters
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uf900-\uffef"
IS_UNSPACED = re.compile(f"[{UNSPACED}]").match
HAN = "\u3400-\u9fff"

GUTENBERG_START = re.compile(
    r"(?:\*{1,3} ?)?START OF (?:THE|THIS) PROJECT GUTENBERG(?:[^*]{0,300}\*{3}|.{0,200})"
    r"|\*END\*? ?THE SMALL PRINT.*",
    re.IGNORECASE,
)
GUTENBERG_END = re.compile(
    r"(?:\*{3} ?)?End of (?:the |this )?Project Gutenberg|THE FULL PROJECT GUTENBERG.? LICENSE",
    re.IGNORECASE,
)

GUTENBERG_CREDIT = re.compile(r"\A\s*(?:Produced|E-?text prepared) by.{0,300}?\n\n", re.DOTALL)
GUTENBERG_PICTURE = re.compile(r"\[Illustration(?:[^][]|\[[^][]{0,200}\]){0,1000}+\]")


def blocks(text: str, size: int = BLOCK) -> Iterator[str]:
    """The text in pieces of about `size` characters, cut at the largest break that is near."""
    start = 0
    while start < len(text):
        end = start + size
        for gap in ("\n\n", "\n", "。", " "):
            if (found := text.find(gap, end, end + size)) >= 0:
                end = found + len(gap)
                break
        else:
            end += size
        yield text[start:end]
        start = end


def tidy(text: str, notes: list[str], wrapped: bool = True) -> Steps[str]:
    """The text without its wrapper and layout. What was done is added to `notes`."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    book = without_gutenberg(text)
    if len(book) < len(text):
        notes.append("Project Gutenberg's header, licence and picture captions were left out.")
        book = GUTENBERG_CREDIT.sub("", GUTENBERG_PICTURE.sub("", book), count=1)
    pieces, done, rejoined = [], 0, False
    for block in blocks(book):
        yield Progress(done / len(book), "Reading")
        done += len(block)
        piece = unwrap(block) if wrapped else block
        rejoined |= piece is not block
        pieces.append(piece if piece.isascii() else close_up_han(piece))
    if rejoined:
        notes.append("Hard-wrapped lines were rejoined.")
    return "".join(pieces) if pieces else ""


def without_gutenberg(text: str) -> str:
    """What lies between Project Gutenberg's markers, for each book in the text."""
    markers = [match.start() for match in re.finditer("G(?:utenberg|UTENBERG)", text)]
    kept, position, inside, first = [], 0, True, True
    for marker in markers:
        near = max(position, marker - 40)
        if start := GUTENBERG_START.search(text, near, marker + 350):
            if inside and not first:
                kept.append(text[position : start.start()])
            position, inside, first = start.end(), True, False
        elif inside and (end := GUTENBERG_END.search(text, near, marker + 20)):
            kept.append(text[position : end.start()])
            position, inside, first = end.end(), False, False
    return "".join([*kept, text[position:] if inside else ""])


def unwrap(text: str) -> str:
    r"""Rejoin lines that were broken only because they were full.

    >>> unwrap("It was a dark night, and the\nrain fell hard on the roofs of\nthe town.\n\nEnd")
    'It was a dark night, and the rain fell hard on the roofs of the town.\n\nEnd'
    """
    lines = text.split("\n")
    width = wrap_width(text, lines)
    if not width:
        return text
    lines = [line.strip() for line in lines]
    spelled_whole = set(text.split()) if re.search(r"-\n[a-zà-ÿ]", text) else set()
    parts = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        gap = " "
        if not following or len(line) < 0.6 * width:
            gap = "\n"
        elif IS_UNSPACED(line[-1]) and IS_UNSPACED(following):
            gap = ""
        elif line[-1] in "-\xad":
            gap = ""
            # "exam-ple" loses its hyphen and "well-known" keeps it, if the text knows "example".
            if line.split()[-1][:-1] + following.split()[0].rstrip(".,;:!?") in spelled_whole:
                line = line[:-1]
        parts += line, gap
    return "".join(parts[:-1])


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
    # Without punctuation, the only sign is that the next word would never have fitted.
    fitted = sum(length + len(after.partition(" ")[0]) < lengths[-1] for length, after in pairs)
    return width if fitted < len(pairs) / 50 and width >= 60 else None


def close_up_han(text: str) -> str:
    """Remove spaces that stand between all Chinese characters. Spaces between words stay."""
    sample = text[:5000]
    alone = len(re.findall(f" [{HAN}](?= )", sample))
    if alone <= 4 * len(re.findall(f"[{HAN}]{{2,}}", sample)):
        return text
    return re.sub(f"(?<=[{HAN}]) (?=[{HAN}])", "", text)
