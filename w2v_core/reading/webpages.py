"""HTML to the text that a reader would see, a paragraph a line."""

import re
from itertools import accumulate

UNSEEN = ["head", "script", "style", "noscript", "template", "svg", "nav", "rt", "select"]
NOTE_MARKS = "sup.reference, sup.footnote-reference, sup.footnote-definition-label"
MARK = "\u2029"  # a paragraph's end, while the source's own line ends still mean nothing
PARAGRAPH_TAG = re.compile(
    r"<(?=/?(?:p|div|[bh]r|li|d[td]|t[dh]|table|h[1-6]|pre|blockquote|section|article|header|footer"
    r"|aside|caption|figcaption|summary|address|button|label)[\s/>])",
    re.IGNORECASE,
)
# XHTML's <script/> is empty. To an HTML parser it opens a script that never ends.
SELF_CLOSED = re.compile(
    rf"<(?:title|textarea|iframe|{'|'.join(UNSEEN)})(?:\s[^<>]*)?/>", re.IGNORECASE
)
DEEPEST = 2000
NESTING_TAG = re.compile(r"<(/?)(?!(?:p|[bh]r|img|li|t[dhr]|meta|link|input)\b)[a-z]", re.I)
SEEN_TAG = re.compile(r"</?(?!(?:head|title|script|style)\b)[a-z][^<>]*>", re.IGNORECASE)
HAS_TAG = re.compile(r"</(?:p|a|div|span|li|[bi]|em|strong)>|<(?:p|br ?/?)>", re.I).search


def html_text(source: str, left_out: str = NOTE_MARKS) -> str:
    r"""`left_out` is a CSS selector.

    >>> html_text("<h1>Boats</h1><script src='a.js'/><p>The <b>har</b>bour\nis full.")
    'Boats\nThe harbour is full.\n'
    """
    from selectolax.lexbor import LexborHTMLParser

    source = PARAGRAPH_TAG.sub(f"{MARK}<", SELF_CLOSED.sub("", source))
    # The parser looks through every open tag at each new one. The words need none of them.
    if depth(source) > DEEPEST:
        source = SEEN_TAG.sub("", source)
    tree = LexborHTMLParser(source)
    tree.strip_tags(UNSEEN)
    for node in reversed(tree.css(left_out)):  # the innermost first
        node.decompose()
    return paragraph_lines(tree.body.text() if tree.body else "")


def depth(source: str) -> int:
    """Roughly the most tags that are open at once."""
    return max(accumulate(-1 if slash else 1 for slash in NESTING_TAG.findall(source)), default=0)


def paragraph_lines(marked: str) -> str:
    """A line for each stretch between two MARKs."""
    lines = (" ".join(paragraph.split()) for paragraph in marked.split(MARK))
    return "".join(f"{line}\n" for line in lines if line)
