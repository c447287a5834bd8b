"""The kinds of XML that hold records: TEI, JATS, PubMed, feeds and MediaWiki dumps."""

import re
from collections.abc import Container, Iterator
from itertools import islice
from xml.etree.ElementTree import Element

from w2v_core.reading.fields import Record, table, year_in
from w2v_core.reading.records import Table
from w2v_core.reading.webpages import html_text
from w2v_core.reading.wikitext import wiki_text
from w2v_core.reading.xml_text import plain, text_of, without_html

NOT_THE_WORK = {"teiHeader", "note", "fw", "del", "rdg", "figDesc", "desc", "castList", "formula"}
NOT_SPOKEN = {*NOT_THE_WORK, "speaker", "stage"}
NOT_THE_ARTICLE = {"xref", "table", "math", "tex-math", "label", "object-id", "ref-list", "fn"}
POST_TEXTS = ("encoded", "content", "description", "summary", "group/description")


def first(element: Element, *paths: str) -> str:
    """The text at the first of these paths that has any."""
    texts = (text_of(found) for path in paths for found in islice(element.iterfind(path), 5))
    return next(filter(None, texts), "")


def outermost(root: Element, *tags: str) -> Iterator[Element]:
    pending = [root]
    while pending:
        if (element := pending.pop()).tag in tags:
            yield element
        else:
            pending += reversed(element)


def paragraphs(part: Element, heading: str, skipped: Container[str]) -> Iterator[Record]:
    """Each with the heading of the section that it is in."""
    nested = len(part) and all(child.tag.startswith(("div", "sec", heading)) for child in part)
    for section in part if nested else [part]:
        name = first(section, heading).replace("\n", " ")
        for line in text_of(section, skipped).splitlines():
            yield {"text": line, "section": name}


def tei(root: Element, notes: list[str]) -> str | Table:
    """A record for each speech of a play or a debate, and otherwise for each paragraph."""
    for choice in root.iter("choice"):  # an error and its correction, or an old spelling and ours
        choice[:] = [c for c in choice if c.tag in ("corr", "reg", "expan")][:1] or choice[:1]
        choice.text = None
        for reading in choice:
            reading.tail = None
    records: list[Record] = []
    for work in outermost(root, "TEI", "TEI.2"):
        about = {"title": first(work, ".//titleStmt/title")}
        about["author"] = " ".join(first(work, ".//titleStmt/author").split("\n")[:2])
        origins = outermost(work, "sourceDesc", "creation", "standOff")
        dates = (date for origin in origins for date in outermost(origin, "date", "event"))
        years = (year_in(date.get("when") or text_of(date)) for date in dates)
        about["year"] = min(filter(None, years), default="")  # later ones are of editions
        for body in list(outermost(work, "body")) or work.findall("text"):
            prose = list(paragraphs(body, "head", NOT_THE_WORK))
            spoken = [speech(element) for element in outermost(body, "sp", "u")]
            is_play = 2 * sum(len(r["text"]) for r in spoken) > sum(len(r["text"]) for r in prose)
            records += [record | about for record in (spoken if is_play else prose)]
    if not records:
        return plain(root, notes)
    stage = ", speakers' names, stage directions" * any("speaker" in record for record in records)
    notes.append(f"The TEI header, front and back matter{stage} and notes were left out.")
    return table(records, label="speaker")


def speech(element: Element) -> Record:
    speaker = first(element, "speaker").strip(".: ") or element.get("who", "").replace("#", "")
    return {"text": text_of(element, NOT_SPOKEN), "speaker": speaker}


def jats(root: Element, notes: list[str]) -> str | Table:
    records: list[Record] = []
    for article in outermost(root, "article"):
        about = {
            "title": first(article, "front//article-title"),
            "journal": first(article, "front//journal-title"),
            "year": first(article, "front//pub-date/year"),
        }
        records += [{"text": about["title"]} | about] if about["title"] else []
        for part in outermost(article, "abstract", "body"):
            section = {"section": "Abstract"} if part.tag == "abstract" else {}
            records += [r | section | about for r in paragraphs(part, "title", NOT_THE_ARTICLE)]
    notes.append("Authors, references, citations, tables and formulas were left out.")
    return table(records)


def pubmed(root: Element, notes: list[str]) -> Table:
    records = [
        {
            "title": first(paper, ".//ArticleTitle"),
            "abstract": "\n".join(map(text_of, paper.iterfind(".//Abstract/AbstractText"))),
            "journal": first(paper, ".//Journal/Title"),
            "year": year_in(first(paper, ".//PubDate")),
        }
        for paper in outermost(root, "PubmedArticle", "PubmedBookArticle")
    ]
    return table(records, "title", "abstract")


def feed(root: Element, notes: list[str]) -> str | Table:
    """RSS, Atom, or a blog's export. A post's summary stands in if its whole text is not given."""
    records = [
        {
            "title": html_text(first(post, "title").replace("< ", "&lt; ")).strip(),
            "text": without_html(max((first(post, path) for path in POST_TEXTS), key=len)),
            "author": first(post, "creator", "author/name", "author"),
            "category": first(post, "category"),
            "date": (date := first(post, "pubDate", "published", "date", "updated")),
            "year": year_in(date),
        }
        for post in outermost(root, "item", "entry")
    ]
    if not any(record["text"] or record["title"] for record in records):
        return plain(root, notes)
    return table(records, "title", "text", label="category")


def mediawiki(root: Element, notes: list[str]) -> Table:
    records, pages = [], list(outermost(root, "page"))
    for page in pages:
        latest = (page.findall("revision") or [page])[-1]
        source = latest.findtext("text", "")
        if page.findtext("ns", "0") == "0" and not re.match(r"\s*#\w+:? ?\[\[", source):
            date = latest.findtext("timestamp", "")[:10]
            records.append({"text": wiki_text(source), "title": first(page, "title"), "date": date})
    notes.append("Templates, references, tables and pictures were left out.")
    if others := len(pages) - len(records):
        notes.append(f"Redirects and pages that are not articles were left out: {others:,}.")
    return table(records)
