"""Chat exports and interview transcripts, where a stamp or a name heads each message."""

import re
from itertools import pairwise

from w2v_core.reading.fields import note_left_out, table, year_in
from w2v_core.reading.records import File, Table

DATE = r"(?P<date>\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4})\.?"
# The half of the day stands before or after, in any language: PM, p. m., nachm., 下午.
HALF = r"(?:[^\W\d]{1,6}\.?(?: ?[mM]\.?)?)"
TIME = rf"(?P<time>(?:{HALF} ?)?\d\d?[:.]\d\d(?:[:.]\d\d)?(?: ?{HALF})?)"
SENDER = r"(?:(?:~ )?(?P<who>[^:\n\"“]{1,60}?)(?:: ?(?!//)|：))?"
CLOCK = r"(?P<time>\d\d?:\d\d(?::\d\d)?)"
WHO = r"(?P<who>[^\W\d][^:\n\t]{0,39}?)"
HEADINGS = [
    ("sender", rf"{DATE}[,،]? (?:à |um )?{TIME}(?: [-–]|:) {SENDER}"),  # WhatsApp on Android
    ("sender", rf"\[{DATE}[,،]? {TIME}\] {SENDER}"),  # on an iPhone
    ("sender", rf"\[{TIME}, {DATE}\] {SENDER}"),  # copied from its web page
    ("sender", rf"{CLOCK}\s+From +{WHO}(?: +[tT]o [^:\n]+)? ?:"),  # Zoom's chat
    ("speaker", rf"[\[(]?(?P<time>\d\d?:\d\d:\d\d|(?<=\[)\d\d:\d\d)[\])]?[ \t]+<?{WHO}[:>]\s"),
    ("speaker", rf"{WHO} [\[(]{CLOCK}[\])]:?\s"),
    ("speaker", rf"\[?{WHO}(?:\] |  +|\t){CLOCK} *$"),  # Zoom, Otter and Teams
]
# An interview or a script with no times. A name alone is a weak sign, so more is asked of it.
NAME_ALONE = re.compile(
    r"(?m)^(?P<who>[A-ZÀ-Þ][\w.'’-]{0,19}(?: [A-ZÀ-Þ\d][\w.'’-]{0,19}){0,2}):\s"
)
INVISIBLE = re.compile("[\u200f\u202a-\u202e\u2068\u2069]")
# An iPhone starts whatever the app wrote itself with U+200E. Android uses angle brackets.
NOTICE = re.compile(
    r"^(?:\u200e(?!@)|Messages and calls are end-to-end).*|^.*\u200e\w+ omitted$"
    r"|\u200e?<[^<>\n]{1,60}>$|^\S+\.\w{3,4} \([^()\n]{1,30}\)$"
    r"|^(?:null|(?:This message was|You) deleted(?: this message)?\.?|Missed (?:voice|video) call"
    r"|(?:image|video|audio|sticker|GIF|document) omitted|Diese Nachricht wurde gelöscht\.?"
    r"|Se eliminó este mensaje\.?|Ce message a été supprimé\.?|Mensagem apagada)$",
    re.MULTILINE,
)


def plain(text: str) -> str:
    return INVISIBLE.sub("", text).replace("\u202f", " ").replace("\xa0", " ")


def heading_of(file: File) -> tuple[str, re.Pattern[str]] | None:
    """What those who speak are called, and the pattern that heads their messages."""
    head = plain(file.head[:20_000])
    for role, pattern in HEADINGS:
        heading = re.compile(f"(?m)^\u200e?{pattern}")
        found = list(heading.finditer(head))
        names = [match["who"] for match in found if match["who"]]
        # A diary has dates too, and a programme times, but the same few names do not follow them.
        talk = len(names) >= max(2, len(found) / 3) and len(set(names)) <= max(3, 0.8 * len(names))
        if talk and found[0].start() < 500 and len(found) > len(head) / 4000:
            return role, heading
    return ("speaker", NAME_ALONE) if takes_turns(head) else None


def takes_turns(text: str) -> bool:
    """Whether most lines or paragraphs start with a name, and two voices answer each other."""
    names = NAME_ALONE.findall(text)
    if len(names) < max(6, 3 * len(set(names))) or not NAME_ALONE.search(text[:2000]):
        return False
    answers = sum(a == c != b for a, b, c in zip(names, names[1:], names[2:], strict=False))
    parts = text.count("\n\n") if text.count("\n\n") > len(names) / 2 else text.count("\n")
    return answers > len(names) / 4 and len(names) > 0.6 * parts


def read(file: File) -> Table:
    known = heading_of(file)
    assert known, "only a file that has the headings comes here"
    role, heading = known
    text, notices = plain(file.text), 0
    headings = list(heading.finditer(text))
    opening = text[: headings[0].start()].strip()
    records = [{"text": opening}] if opening else []
    for found, following in pairwise([*headings, None]):
        assert found
        message = text[found.end() : following.start() if following else None].strip()
        if not (found["who"] and (message := NOTICE.sub("", message).strip())):
            notices += 1
            continue
        date = found.groupdict().get("date", "")
        year = year_in(date) or (date and f"20{date[-2:]}")
        who = found["who"].strip()
        records.append(
            {
                "text": message,
                role: who,
                "date": date,
                "year": year,
                "time": found.groupdict().get("time", ""),
            }
        )
    note_left_out(file.notes, "Notices, attachments and deleted messages", notices)
    return table(records, label=role)
