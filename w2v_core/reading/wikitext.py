"""A wiki page's source to its sentences."""

import html
import re

HIDDEN = re.compile(
    r"(?s)<!--.*?(?:-->|\Z)|<(ref|math|gallery|timeline|source|syntaxhighlight|score|imagemap)"
    r"(?:\s[^<>]*)?(?<!/)>.*?(?:</\1\s*>|\Z)"
)
BRACKET = re.compile(r"(\{\{|\}\}|\[\[|\]\]|\{\||\n *\|\}(?!\}))")
CLOSER = {"{{": "}}", "[[": "]]", "{|": "|}"}
DEEPEST = 40  # MediaWiki's own limit
# A picture, a category or another language. A title with a colon has a space after it.
NOT_A_LINK = re.compile(r"[^\s:|]+:\S|(?:File|Image|Category):")
MARKS = re.compile(r"(?m)'{2,}|</?\w[^<>\n]*>|^[=*#:;]+|={2,6} *$|__[A-Z]+__")
WEB_LINK = re.compile(r"\[(?:https?:)?//[^][\s]*+([^][\n]*)\]")


def wiki_text(source: str) -> str:
    """
    >>> wiki_text("The '''[[baker|bakers]]''' knead{{cite|a={{b}}}}.[[File:a.png|A [[loaf]]]]")
    'The bakers knead.'
    """
    stack: list[tuple[str, list[str]]] = [("", [])]  # what would close each, and what it holds
    for piece in BRACKET.split(HIDDEN.sub("", source)):
        closer, held = stack[-1]
        if piece in CLOSER and len(stack) < DEEPEST:
            stack.append((CLOSER[piece], []))
        elif closer and piece.strip() == closer:
            stack.pop()
            if closer == "]]" and not NOT_A_LINK.match(link := "".join(held)):
                stack[-1][1].append(link.rpartition("|")[2])
        else:
            held.append(piece)
    text = "".join(piece for _, held in stack for piece in held)
    lines = html.unescape(WEB_LINK.sub(r"\1", MARKS.sub("", text))).splitlines()
    return "\n".join(filter(None, map(str.strip, lines)))
