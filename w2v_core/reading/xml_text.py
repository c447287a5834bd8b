"""Any XML to its text, a paragraph a line. The kinds that hold records are in xml_records.py."""

import re
from collections.abc import Callable, Container, Iterator
from functools import cache
from html.entities import html5
from itertools import pairwise
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from w2v_core.errors import InputError
from w2v_core.reading.records import File, Table
from w2v_core.reading.webpages import HAS_TAG, MARK, html_text, paragraph_lines

Extract = Callable[[Element, list[str]], str | Table]

# The document type goes unread, and with it any entity that would swell or fetch a file.
DECLARATION = r"<\?xml[^<>]*>|<!DOCTYPE[^[<>]*(?:\[(?s:.*?)(?:\]\s*>|\Z)|>)"
PROLOGUE = rf"(?:{DECLARATION}|<!--(?s:.*?)-->|<\?[^<>]*>|\s)*+"
CDATA = re.compile(r"(?s)(<!\[CDATA\[.*?(?:\]\]>|\Z))")
ODD_ENTITY = re.compile(r"&(?!(?:lt|gt|amp|quot|apos|#\d+|#x[\dA-Fa-f]+);)([\w.-]+;)?")
OTHER_TAG = re.compile(r"<(/?)(?!(?:a|b|i|em|hi|span|strong|sub|sup|w)\b)[A-Za-z][\w:.-]*")

# What stands either side of an element's text. Other tags go by their surroundings.
BLOCKS = "p para s head title item li br div sec cell td th lg sp u"
SPACED = "w word tok token l lb pb cb break label"
INLINE = "a b i em hi span strong sub sup italic bold sc emph c pc m g"
EDITORS = "choice corr reg expan ex supplied unclear add subst"  # these may sit inside a word
GAPS = {
    tag: gap
    for tags, gap in ((BLOCKS, MARK), (SPACED, " "), (INLINE, ""), (EDITORS, ""))
    for tag in tags.split()
}
BROKEN_WORD = re.compile(r"[-¬=\xad]?\s{0,80}\0\s*")


def read_with(extract: Extract) -> Callable[[File], str | Table]:
    """A reader that hands the file's tree and its notes to `extract`."""

    def read(file: File) -> str | Table:
        try:
            root = parse(file.text)
        except expat.ExpatError as error:
            file.notes.append(f"Broken at line {error.lineno:,}, so read with no regard to tags.")
            loose = file.text.replace("<![CDATA[", "").replace("]]>", "")
            return without_html(html_text(OTHER_TAG.sub(r"<\1div", loose)))
        return extract(root, file.notes)

    return read


def rooted(names: str, then: str = "") -> Callable[[File], object]:
    """A sniff for XML whose outermost tag has one of these names."""
    return lambda file: re.match(rf"{PROLOGUE}<(?:\w+:)?(?:{names})[\s>]{then}", file.head)


def sniff(file: File) -> bool:
    first = re.match(r"\s*<(\?xml|[\w:-]+)[\s>]", file.head)
    if not first:
        return False
    return first[1] == "?xml" or file.text[-200:].rstrip().endswith(f"</{first[1]}>")


def parse(source: str) -> Element:
    """A tree without namespaces, under a root of our own. The file may have several, or be cut."""
    parts = CDATA.split(re.sub(DECLARATION, lambda found: "\n" * found[0].count("\n"), source))
    parts[::2] = [ODD_ENTITY.sub(entity, part) for part in parts[::2]]
    local = cache(lambda name: name.rpartition(":")[2])
    builder, parser = TreeBuilder(), expat.ParserCreate()
    root = builder.start("file", {})
    parser.buffer_text = True
    parser.StartElementHandler = lambda name, attributes: builder.start(local(name), attributes)
    parser.EndElementHandler = builder.end
    parser.CharacterDataHandler = builder.data
    for part in ("<file>", *parts):
        parser.Parse(part)
    builder.end("file")  # hands over the last text
    return root


def entity(found: re.Match[str]) -> str:
    """People write HTML's entities in XML, and a bare & too."""
    return "".join(f"&#{ord(c)};" for c in html5.get(found[1], " ")) if found[1] else "&amp;"


def text_of(element: Element | None, skipped: Container[str] = ()) -> str:
    """
    >>> text_of(parse("<d><t>Boats</t><t>The har<lb break='no'/>bour is f<x>u</x>ll.</t></d>"))
    'Boats\\nThe harbour is full.'
    """
    parts: list[str] = []
    # A stack, as Python's own is too short for some files.
    pending: list[str | tuple[Element, bool]] = [] if element is None else [(element, False)]
    while pending:
        if isinstance(step := pending.pop(), str):
            parts.append(step)
            continue
        parent, in_line = step
        parts.append(parent.text or "")
        if not len(parent):
            continue
        mixed = any(s and not s.isspace() for s in (parent.text, *(c.tail for c in parent)))
        usual = "" if mixed else " " if in_line or holds_words(parent) else MARK
        for child in reversed(parent):
            pending.append(child.tail or "")
            if child.tag not in skipped:
                joins = child.get("break") == "no"
                gap = (
                    "\0"
                    if joins
                    else GAPS.get(child.tag, usual if child.text or len(child) else " ")
                )
                pending += gap, (child, gap != MARK), "" if joins else gap
    text = "".join(parts)
    return paragraph_lines(BROKEN_WORD.sub("", text) if "\0" in text else text).strip()


def holds_words(parent: Element) -> bool:
    """Whether there is a tag round each word, whatever that tag is called."""
    if any(child.tag in ("w", "word", "tok", "token") for child in parent):
        return True
    single = all(len((child.text or "").split()) == 1 for child in parent)
    return single and any(a.tag == b.tag for a, b in pairwise(parent))


def without_html(text: str) -> str:
    """Feeds and exports keep whole web pages, escaped, inside one element."""
    return html_text(text.replace("\n", MARK)) if HAS_TAG(text) else text


def plain(root: Element, notes: list[str]) -> str | Table:
    """The text between the tags or, if there is more of it there, in the rows' attributes."""
    text = text_of(root)
    rows = list(attribute_rows(root))
    in_rows = sum(len(cell) for row in rows for cell in row.values() if cell.count(" ") > 2)
    if in_rows > len(text):
        return Table.of({name: without_html(cell) for name, cell in row.items()} for row in rows)
    if rows and not text:
        raise InputError("its tags have no text between them. Save it as plain text or CSV.")
    return "\n".join(map(without_html, text.split("\n"))) + "\n"


def attribute_rows(root: Element) -> Iterator[dict[str, str]]:
    return (row.attrib for row in root.iter() if row.attrib and not (row.text or "").strip())
