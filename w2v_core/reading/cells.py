r"""What is not the writer's own words in a cell that came from the web or from an export.

>>> cell_text("&gt; See [the menu](https://example.org/a_b)<br>Fish &amp; chips")
'> See the menu\nFish & chips'
>>> cell_text("[deleted]")
''
"""

import html
import re

from w2v_core.reading.prose import unwrap

PLACEHOLDERS = {"[deleted]", "[removed]", "[no abstract available]", "n/a", "#n/a", "na", "nan"}
LINE_BREAK_TAG = re.compile(r"<br ?/?>|</?p>", re.IGNORECASE)
OTHER_TAG = re.compile(r"</?(?:a|span|div|img|font|strong|em|[uo]l|li)(?: [^<>]*=[^<>]*)?>")
CHAT_TAG = re.compile(r"<(?:[@#!]|a?:\w+:)[^<>\s]{1,60}>")  # Slack's and Discord's mentions
SLACK_LINK = re.compile(r"<https?://[^<>|\s]+\|([^<>]*)>")
MARKDOWN_LINK = re.compile(r"\[([^][]*)\]\((?:https?:/)?/[^\s[]*\)")
# A line end spelled with a backslash. The "\n" of C:\new or \nu is not one.
ESCAPED_BREAK = re.compile(r"(?<=[.!?,])(?:\\[rn])+|(?:\\[rn])+(?![a-z])")
# Only in pairs, as a lone <b> may be what the writer meant.
STYLED = re.compile(r"<([biu]|su[bp]|code|h\d)>([^<>]*)</\1>")
TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
ENTITY = re.compile(r"&#?\w+;")
COPYRIGHT_LINE = re.compile(r"(?<=\.) (?:Copyright )?(?:©|\(C\)) ?\d{4}\b.{0,150}\Z")


def cell_text(cell: str) -> str:
    text = cell.strip()
    if len(text) < 30 and text.lower() in PLACEHOLDERS:
        return ""
    if "\n" in text:
        text = unwrap(text)
    if "\\n" in text:
        text = ESCAPED_BREAK.sub("\n", text)
    if "<" in text:
        text = OTHER_TAG.sub(" ", LINE_BREAK_TAG.sub("\n", STYLED.sub(r"\2", text)))
        text = CHAT_TAG.sub(" ", SLACK_LINK.sub(r"\1", text))
    if "\x1b" in text:
        text = TERMINAL_COLOUR.sub("", text)
    if "](" in text:
        text = MARKDOWN_LINK.sub(r"\1", text)
    if "&" in text:
        text = ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "©" in text or "(C)" in text:  # publishers end an abstract with one
        text = COPYRIGHT_LINE.sub("", text)
    return text
