"""Small files that cost a careless reader gigabytes or minutes, and honest large ones."""

import gzip
import importlib
import io
import zipfile
from collections.abc import Callable
from typing import Any

make: Any = importlib.import_module("tests.reading.conftest")

SENTENCE = "The quick brown fox jumps over the lazy dog, and the dog sleeps on. "
REVIEWS = [["text"], *([f"{SENTENCE}Review {n}."] for n in range(20))]


def stray_cell() -> bytes:
    return make.xlsx({"Reviews": REVIEWS}, stray="DZ900000")


def _workbook(rows: str, **parts: str) -> bytes:
    with zipfile.ZipFile(io.BytesIO(make.xlsx({"Reviews": [["text"]]}))) as plain:
        members = {name: plain.read(name).decode() for name in plain.namelist()}
    members["xl/sheet0.xml"] = members["xl/sheet0.xml"].replace("</row>", "</row>" + rows)
    return make.zipped(members | {f"xl/{name}.xml": part for name, part in parts.items()})


def shared_string() -> bytes:
    rows = "".join(f'<row><c r="A{n}" t="s"><v>0</v></c></row>' for n in range(2, 200_002))
    return _workbook(rows, sharedStrings=f"<sst><si><t>{SENTENCE * 450}</t></si></sst>")


def ancient_date() -> bytes:
    text = f'<c r="A2" t="inlineStr"><is><t>{SENTENCE}</t></is></c>'
    styles = '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>'
    return _workbook(f'<row>{text}<c r="B2" s="1"><v>-1E+300</v></c></row>', styles=styles)


def wide_csv() -> bytes:
    header = ",".join(["text", *(f"column{n}" for n in range(9_999))])
    return "\n".join([header, *(f"The dog sleeps in room {n}" for n in range(30_000))]).encode()


def many_documents() -> bytes:
    document = make.docx([SENTENCE * 15] * 10_200)
    return make.zipped({f"part{n}.docx": document for n in range(25)})


def open_fences() -> bytes:
    return (SENTENCE + "\n\n" + "```python\nThe dog sleeps.\n" * 12_000).encode()


def deep_html() -> bytes:
    return ("<html><body>" + "<div>" * 150_000 + SENTENCE + "</div>" * 150_000).encode()


def packed_vectors() -> bytes:
    """Under 2 MB, and 240 MB as floats."""
    rows = (b"w%d%s\n" % (n, b" %d" % (n % 9 + 1) * 600) for n in range(100_000))
    return gzip.compress(b"".join(rows), 6)


def long_pdf() -> bytes:
    return make.pdf([[f"{SENTENCE}Line {n} of {page}." for n in range(50)] for page in range(2000)])


def long_text() -> bytes:
    return (SENTENCE * 12 + "\n").encode() * (199_000_000 // (12 * len(SENTENCE) + 1))


Makers = dict[str, Callable[[], bytes]]
MUST_BE_READ: Makers = {
    "stray_cell.xlsx": stray_cell,
    "wide.csv": wide_csv,
    "open_fences.md": open_fences,
}
MAY_BE_REFUSED: Makers = {
    "shared_string.xlsx": shared_string,
    "ancient_date.xlsx": ancient_date,
    "many_documents.zip": many_documents,
    "deep.html": deep_html,
}
HONEST: Makers = {"2000_pages.pdf": long_pdf, "199_MB.txt": long_text}
