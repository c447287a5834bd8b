"""Leave out what Project Gutenberg wraps round a book. One file may hold several books."""

import re
from collections.abc import Iterator
from heapq import merge

LONGEST_WRAPPER = 30_000  # characters; the licence has about 19,000
NAMES = re.compile("G(?:utenberg|UTENBERG)"), re.compile("SMALL PRINT!")  # as one, far slower
# Until about 2003 the header held the licence, and this line closed it.
SMALL_PRINT_END = re.compile(r"\*END[* ]+THE SMALL PRINT!")
START = re.compile(r"(?:\*{1,3} ?)?START OF (?:THE|THIS) PROJECT GUTENBERG")
TITLE_AND_CREDIT = re.compile(
    r"(?:[^*]{0,200}\*{3}|.{0,200})(?:\s*(?:Produced|E-?text prepared) by(?s:.{0,300}?)\n *\n)?"
)
# The small print is often followed by its own copyright, the title again and the typist's name.
OLD_CREDITS = re.compile(
    r".{0,200}(?:\s*+(?=(?:.{1,100}\n){0,3}.{0,100}(?i:project gutenberg|\be-?text|this header))"
    r"(?:.{1,100}\n){1,12}(?= *\n)){0,5}"
)
HEADER = re.compile(r"(?:The )?Project Gutenberg")
END = re.compile(r"(?m)^[ *]*(?:End|END) (?i:of (?:the |this )?Project Gutenberg)")
LICENCE_END = re.compile(r"to\s+hear\s+about\s+new\s+eBooks\.?", re.IGNORECASE)
PICTURE = re.compile(r"\[Illustration(?:[^][]|\[[^][]{0,200}\]){0,1000}+\]")
FRONT_MATTER = 60_000  # characters
# Five or more entries that each end in a wide gap and a page number. One may take two lines.
PAGE_LIST = re.compile(
    r"(?m)(?:^(?:.{1,100}\n)?.{1,100}?(?:   |\.\.\.|\. \. )(?:\d{1,4}|[ivxl]{1,7})"
    r"(?: *\r?\n)++){5,}"
)


def books(text: str) -> list[str]:
    """The text between the wrappers. A text without any comes back as it is."""
    kept, position = [], 0
    for start, end in wrappers(text):
        kept.append(text[position:start])
        position = end
    if not kept:
        return [text]
    return [without_page_lists(PICTURE.sub("", book)) for book in [*kept, text[position:]]]


def without_page_lists(book: str) -> str:
    """A list of illustrations repeats every caption, and a table of contents every heading."""
    return PAGE_LIST.sub("\n", book[:FRONT_MATTER]) + book[FRONT_MATTER:]


def wrappers(text: str) -> Iterator[tuple[int, int]]:
    """Where each header and each licence starts and ends."""
    position = 0
    for name in merge(*(pattern.finditer(text) for pattern in NAMES), key=re.Match.start):
        if name.start() < position:
            continue
        near = max(position, name.start() - 40)
        if marker := START.search(text, near, name.end()):
            # The header's first line names the project too.
            header = HEADER.search(text, max(position, near - LONGEST_WRAPPER // 5), marker.start())
            start = (header or marker).start()
            title = TITLE_AND_CREDIT.match(text, marker.end())
            start, position = position if start < position + 500 else start, (title or marker).end()
            yield start, position
        elif marker := SMALL_PRINT_END.search(text, near, name.end()):
            earliest = max(position, near - LONGEST_WRAPPER)
            start = (HEADER.search(text, earliest, marker.start()) or marker).start()
            start = position if start < position + 500 else start
            position = (OLD_CREDITS.match(text, marker.end()) or marker).end()
            yield start, position
        elif marker := END.search(text, near, name.end()):
            furthest = marker.end() + LONGEST_WRAPPER
            following = START.search(text, marker.end(), furthest)
            furthest = following.start() if following else furthest
            if licence_end := LICENCE_END.search(text, marker.end(), furthest):
                position = licence_end.end()
            elif following:
                position = following.start()
            elif furthest >= len(text):
                position = len(text)
            else:
                position = text.find("\n", marker.end()) + 1 or marker.end()
            yield marker.start(), position
