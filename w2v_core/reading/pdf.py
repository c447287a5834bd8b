"""A PDF's pages to paragraphs: the lines rejoined, and what only the page needed left out."""

import re
import threading
from collections import Counter
from unicodedata import normalize

from w2v_core.errors import InputError
from w2v_core.reading.office import DAMAGED, ENCRYPTED
from w2v_core.reading.pdf_columns import page_text
from w2v_core.reading.prose import IS_UNSPACED, mend_hyphens
from w2v_core.steps import Progress, Steps

PDFIUM = threading.Lock()  # it allows one thread at a time, even on different files
MARGIN = 3  # lines at either end of a page that may be a running head or a page number
BULLET = re.compile(r"[•◦▪■●○\uf0a7\uf0b7]|[-–*] ")
# TeX's older fonts print an accent and then its letter.
ACCENTS = {sign: normalize("NFKD", sign)[-1] for sign in "´˜¨˚˘¯˙˝¸"}
ACCENTS |= {"`": "\u0300", "ˆ": "\u0302", "ˇ": "\u030c"}
LOOSE_ACCENT = re.compile(
    r"([ˆ¨˚ˇ˘¯˙˝]|´(?= ?[aeiouyıcnzAEIOU]|s\w)|`(?<=\w`)(?=[aeiouı])|`(?=a )"
    r"|˜(?=[nao])|¸(?=[cCsS])) ?([A-Za-zı])"
)
# Some journals' typesetters print it after the letter.
TRAILING_ACCENT = re.compile(r"([aeiouıAEIOU](?=[´`¨ˆ])|[nao](?=˜)|c(?=¸))(.)")
MOSTLY = 0.85


def pdf_text(data: bytes, notes: list[str]) -> Steps[str]:
    yield Progress(0, "Reading the PDF")
    with PDFIUM:
        texts, scanned = page_texts(data)
    if scanned and not texts:
        raise InputError(
            "it is scanned: its pages are pictures, with no text in them. "
            "Run it through OCR (text recognition) first."
        )
    if scanned:
        notes.append(f"Scanned pages were left out: {scanned} of {scanned + len(texts)}.")
    yield Progress(0.8, "Reading the PDF")
    pages = [[line.strip() for line in text.splitlines() if line.strip()] for text in texts]
    lines = without_running_heads(pages)
    if left_out := sum(map(len, pages)) - len(lines):
        notes.append(f"Running heads and page numbers were left out: {left_out:,}.")
    return mend_hyphens(mend_accents(paragraphs(lines)), typeset=True)


def page_texts(data: bytes) -> tuple[list[str], int]:
    """The text of each page that has any, and how many pages are only a picture."""
    import pypdfium2 as pdfium

    texts, scanned = [], 0
    try:
        with pdfium.PdfDocument(data) as document:
            for page in document:
                if (text := page_text(page.get_textpage())).strip():
                    texts.append(text)
                else:
                    scanned += any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
                page.close()
    except pdfium.PdfiumError as error:
        locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        raise InputError(ENCRYPTED if locked else DAMAGED.format("PDF")) from None
    return texts, scanned


def without_running_heads(pages: list[list[str]]) -> list[str]:
    """All lines but those that, numbers aside, keep coming at a page's edge and seldom inside."""
    shapes = [[re.sub(r"\d+", "0", line) for line in page] for page in pages]
    at_edge = Counter(shape for page in shapes for shape in {*page[:MARGIN], *page[-MARGIN:]})
    inside = Counter(shape for page in shapes for shape in page[MARGIN:-MARGIN])
    kept = []
    for page, its_shapes in zip(pages, shapes, strict=True):
        for place, (line, shape) in enumerate(zip(page, its_shapes, strict=True)):
            running = at_edge[shape] >= max(3, inside[shape], min(len(pages) / 3, 8))
            if not running or len(page) <= 2 * MARGIN or MARGIN <= place < len(page) - MARGIN:
                kept.append(line)
    return kept


def paragraphs(lines: list[str]) -> str:
    """Columns differ in width, so a line counts as full by the lines round it."""
    lengths = [len(line) for line in lines]
    # A list can have even lines too, but each starts afresh.
    is_list = sum(line[0].isupper() for line in lines) > 0.9 * len(lines)
    parts: list[str] = []
    for n, (line, following) in enumerate(zip(lines, [*lines[1:], "•"], strict=False)):
        full = len(line) >= 0.7 * max(lengths[max(n - 1, 0) : n + 2]) and not is_list
        if BULLET.match(following):
            gap = "\n"
        elif line[-1] == "\xad" or (full and IS_UNSPACED(line[-1]) and IS_UNSPACED(following)):
            gap = ""
        elif line[-1] == "-" or (full and len(line) >= 20):
            gap = " "
        else:
            gap = " " if following[0].islower() else "\n"
        parts += line, gap
    return "".join(parts)


def mend_accents(text: str) -> str:
    """
    >>> mend_accents("The na¨ıve prot´eg´e says it´s `a la carte")
    'The naïve protégé says it´s à la carte'
    >>> mend_accents("l´ami de l´été dernier à Paris")
    'l´ami de l´été dernier à Paris'
    >>> mend_accents("Luı´s and his prote´ge´s read Schro¨dinger")
    'Luís and his protégés read Schrödinger'
    """

    def joined(letter: str, accent: str) -> str:
        return normalize("NFC", letter.replace("ı", "i") + ACCENTS[accent])

    leading, trailing = (len(found.findall(text)) for found in (LOOSE_ACCENT, TRAILING_ACCENT))
    # An apostrophe typed as ´ follows t and n as well, and ` also opens a quotation.
    if trailing > leading and trailing > MOSTLY * len(re.findall("[´`¨ˆ˜¸à-ÿ]", text)):
        return TRAILING_ACCENT.sub(lambda loose: joined(loose[1], loose[2]), text)
    # Where accents come joined to their letters, a loose one is somebody's apostrophe.
    if len(re.findall("[à-ÿ]", text)) > leading:
        return text
    return LOOSE_ACCENT.sub(lambda loose: joined(loose[2], loose[1]), text)
