"""HTML, Markdown, PDF, Word and EPUB to the text that a reader would see, a paragraph a line."""

import io
import re
from typing import Any

from w2v_core.errors import InputError
from w2v_core.reading.prose import blocks, mend_hyphens
from w2v_core.steps import Progress, Steps, as_part

UNSEEN = ["head", "script", "style", "noscript", "template", "svg", "nav", "rt", "select"]
PARAGRAPHS = (
    "p,div,br,hr,li,dt,dd,td,th,h1,h2,h3,h4,h5,h6,pre,blockquote,section,article,header,footer,"
    "aside,caption,figcaption,summary,address,button,label"
)
MARK = "\u2029"  # a paragraph's end, while the source's own line ends still mean nothing
FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\r?\n[\w-]+ ?[:=].{0,5000}?\n\1\r?\n", re.DOTALL)
FENCED_CODE = re.compile(r"^ {0,3}(```|~~~)[^`\n]*\n.*?^ {0,3}\1[`~]*[ \r]*$", re.DOTALL | re.M)
# A tag that HTML does not know, such as <title> in a feed, is unlikely to sit inside a sentence.
XML_TAG = re.compile(r"<(/?)(?!(?:a|b|i|em|hi|span|strong|sub|sup)\b)[A-Za-z][\w:.-]*")


def html_text(source: str) -> Steps[str]:
    from selectolax.lexbor import LexborHTMLParser

    tree = LexborHTMLParser(source)
    tree.strip_tags(UNSEEN)
    paragraphs = tree.css(PARAGRAPHS)
    for done, node in enumerate(paragraphs):
        if done % 5000 == 0:
            yield Progress(done / len(paragraphs), "Reading")
        node.insert_before(MARK)
        node.insert_after(MARK)
    text = tree.body.text() if tree.body else ""
    lines = []
    for done, paragraph in enumerate(text.split(MARK)):
        if done % 5000 == 0:
            yield Progress(1, "Reading")
        lines.append(" ".join(paragraph.split()))
    return "".join(f"{line}\n" for line in lines if line)


def xml_text(source: str) -> Steps[str]:
    return html_text(XML_TAG.sub(r"<\1div", source.replace("<![CDATA[", "").replace("]]>", "")))


def markdown_text(source: str) -> Steps[str]:
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    links: dict[str, Any] = {}  # a link's address may be given far from the link
    markdown.parse("\n".join(re.findall(r"^\[[^]\n]+\]: *\S+$", source, re.M)), links)
    pages, done = [], 0
    for block in blocks(source, 30_000):
        yield Progress(0.9 * done / len(source), "Reading")
        done += len(block)
        pages.append(markdown.render(block, links))
    return (yield from as_part(html_text("".join(pages)), 0.9, 1))


def markdown_prose(source: str, notes: list[str]) -> Steps[str]:
    """A Markdown file without its front matter and its code listings."""
    prose, listings = FENCED_CODE.subn("", FRONT_MATTER.sub("", source))
    if listings:
        notes.append(f"Code listings were left out: {listings:,}.")
    return markdown_text(prose)


def office_text(data: bytes, kind: Any, notes: list[str]) -> Steps[str]:
    import anydoc

    yield Progress(0, f"Reading the {kind.upper()}")
    try:
        markdown = anydoc.to_markdown_bytes(data, kind, ocr="reject")  # OCR would send it away
    except anydoc.NeedsOcrError as error:
        if len(error.pages) in (0, error.page_count):
            raise InputError(
                "it is scanned: its pages are pictures, with no text in them. "
                "Run it through OCR (text recognition) first."
            ) from None
        notes.append(f"Scanned pages were left out: {len(error.pages)} of {error.page_count}.")
        return (yield from office_text(without_pages(data, error.pages), kind, notes))
    except anydoc.EncryptedError:
        raise InputError("it is encrypted. Save a copy without the password.") from None
    except anydoc.ResourceLimitError:
        raise InputError("it is too large or complex to unpack. Save it as plain text.") from None
    except anydoc.ConvertError:
        raise InputError(
            f"it is damaged, or is not really {kind.upper()}. Save it again, or as plain text."
        ) from None
    text = yield from markdown_text(markdown)
    return "".join(map(mend_hyphens, blocks(text, 10**6))) if kind == "pdf" else text


def without_pages(pdf: bytes, pages: list[int]) -> bytes:
    """A picture on the cover is enough for anydoc to refuse a whole book."""
    import pypdf

    shorter, writer = io.BytesIO(), pypdf.PdfWriter()
    try:
        for number, page in enumerate(pypdf.PdfReader(io.BytesIO(pdf)).pages, 1):
            if number not in pages:
                writer.add_page(page)
        writer.write(shorter)
    except (pypdf.errors.PyPdfError, pypdf.errors.DependencyError):
        raise InputError("some of its pages are scanned. Save it without them.") from None
    return shorter.getvalue()
