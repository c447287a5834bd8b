"""Mail (mbox, eml) to a record for each message, holding only what its sender wrote."""

import email
import re
from collections.abc import Iterator
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import parseaddr, parsedate

from w2v_core.errors import InputError
from w2v_core.reading.fields import Record, note_left_out, table
from w2v_core.reading.records import File, Table
from w2v_core.reading.webpages import html_text
from w2v_core.steps import Progress, Steps

ENVELOPE = r"From \S+ .*\d\d:\d\d.*\n(?=[\w-]+:)"
HEADERS = re.compile(rf"\s*(?:{ENVELOPE})?((?:[\w-]+:.*\n(?:[ \t].*\n)*+){{3,}}+)")
# A typed memo has From, To and Subject too.
MACHINE_HEADER = re.compile(r"(?im)^(?:Message-ID|Received|MIME-Version|Content-Type|Lines):")
QUOTED_HTML = 'blockquote[type="cite"], .gmail_quote, .gmail_signature, .moz-signature'
WROTE = r"(?:wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|писал)"
# "On Monday, Ann wrote:", which may take two lines, and the lines that it introduces.
QUOTATION = re.compile(
    rf"(?m)^(?:(?:On|Am|Le|El|Em|Il|Op|In article) .{{0,150}}\n(?:<.*\n)?|.{{0,150}}<\n)?"
    rf".{{0,200}}{WROTE}.{{0,100}}: *\n+(?=>)"
    r"|^.{0,200}@[\w.-]{1,80}>: *\n+(?=>)|^[ \t]*>(?!From ).*\n?"
)
# Nothing after one of these is the sender's own, or new.
THE_REST = re.compile(
    r"(?m)^(?:-- ?$|_{20,} *$| *-{2,} ?(?:Original Message|Forwarded |Ursprüngliche |Message d'o)"
    r"|-+ next part -+$|-+BEGIN PGP SIGNATURE"
    r"|\*?(?:From|Von|De) ?:.*\n\*?(?:Sent|Date|To|Gesendet|Envoyé|Enviado)\b.{0,4}:"
    rf"|On .{{0,100}}\d.{{0,100}}\s{WROTE}: *$|(?:Sent from my|Get Outlook for)(?: \S+){{1,3}} *$)"
)
# In flowed mail a line that ends in a space goes on, but a quotation never into the reply.
SOFT_BREAK = re.compile(r"(?m)^(?!>|-- \r?$)(.* )\r?\n(?![>\n])")
FULL_LINE_END = re.compile(r"\n(?<=.{60}\n)(?=[^\s*-])")  # mail is wrapped at about 72


def sniff(file: File) -> bool:
    headers = HEADERS.match(file.head)
    if not headers or not re.search(r"(?im)^From:", headers[1]):
        return False
    # Messages that were pasted one after another have nothing to part them by.
    single = file.text.count("\nSubject:") < 10 and MACHINE_HEADER.search(headers[1])
    return bool(re.match(rf"\s*{ENVELOPE}", file.head) or single)


def read(file: File) -> Steps[Table]:
    # Each part names its own encoding, so the bytes are read, unless all was saved as UTF-16.
    data = file.text.encode() if b"\0" in file.data[:20] else file.data
    data = re.sub(rb"\r(?:\r?\n)?", b"\n", data.removeprefix(b"\xef\xbb\xbf"))
    sources = [s for s in re.split(f"(?m)^{ENVELOPE}".encode(), data.lstrip()) if s.strip()]
    records, shortened = [], 0
    for done, source in enumerate(sources):
        if done % 200 == 0:
            yield Progress(done / len(sources), "Reading messages")
        try:
            message = email.message_from_bytes(source)
            body = "\n".join(texts(message)).replace("\r\n", "\n").strip()
        except RecursionError:
            raise InputError("a message has too many others inside it. Save it as text.") from None
        own = THE_REST.split(QUOTATION.sub("", body), 1)[0].strip()
        shortened += own != body
        own = FULL_LINE_END.sub(" ", own.replace("\n>From ", "\nFrom "))
        records.append({"text": own, **fields(message)})
    note_left_out(file.notes, "Quoted replies and signatures", shortened)
    return table(records, label="sender")


def texts(part: Message) -> Iterator[str]:
    """The body: plain text if there is a choice, and no attachment or forwarded message."""
    kind, content = part.get_content_type(), part.get_payload(decode=True)
    if part.get_content_disposition() == "attachment":
        return
    if kind.startswith("multipart/") and part.is_multipart():
        inner = ["\n".join(texts(p)) for p in part.get_payload() if isinstance(p, Message)]
        inner = [text for text in inner if text.strip()]
        yield from inner[:1] if kind == "multipart/alternative" else inner
    elif isinstance(content, bytes) and kind in ("text/plain", "text/html"):
        text = decoded(content, part.get_content_charset())
        if kind == "text/html":
            yield html_text(text, QUOTED_HTML)
        else:
            flowed = part.get_param("format") == "flowed"
            yield SOFT_BREAK.sub(r"\1", text) if flowed else text


def decoded(content: bytes, charset: str | None) -> str:
    for encoding in filter(None, [charset, "utf-8"]):
        with suppress(LookupError, ValueError):
            return content.decode(encoding)
    return content.decode("windows-1252", "replace")


def header(message: Message, name: str) -> str:
    try:
        parts = decode_header(message.get(name, ""))
    except HeaderParseError:
        return ""
    return " ".join("".join(s if isinstance(s, str) else decoded(s, c) for s, c in parts).split())


def fields(message: Message) -> Record:
    name, bracket, address = header(message, "From").rpartition("<")
    sender = name.strip('" ') or (
        address.strip(">") if bracket else parseaddr(address)[0] or address
    )
    record = {"sender": sender, "subject": header(message, "Subject")}
    if date := parsedate(header(message, "Date")):
        record |= {"date": "{}-{:02}-{:02}".format(*date[:3]), "year": str(date[0])}
    return record
