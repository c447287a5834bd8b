"""Exports of references: RIS, MEDLINE, Web of Science and BibTeX. Title and abstract are read."""

import re
from collections import defaultdict
from collections.abc import Iterator

from w2v_core.errors import InputError
from w2v_core.reading.fields import Record, table, year_in
from w2v_core.reading.latex import printed
from w2v_core.reading.records import File, Table

Entry = dict[str, list[str]]

# Each field's tags in any of the formats, the likeliest first.
TAGS = {
    "title": "TI T1 title",
    "abstract": "AB N2 abstract",
    "authors": "FAU AU A1 author",
    "year": "PY Y1 DP DA year date",
    "journal": "JF JT T2 JO JA SO journal journaltitle booktitle",
    "keywords": "KW OT MH DE keywords",
}
TAGGED_LINE = re.compile(r"([A-Z][A-Z\d]{1,3}) {0,2}-(?: |$)(.*)")
WEB_OF_SCIENCE_LINE = re.compile(r"([A-Z][A-Z\d])(?: |$)(.*)")
ENTRY_START = re.compile(
    r"(?im)^[ \t]*@(?!comment|string|preamble)[a-z]+[ \t]*[{(]\s*+[^,=@\n]*+\s*,"
    r"(?=(?:\s|%.*)*+[\w-]++\s*=)"
)
FIELD_START = re.compile(r"([\w-]++)\s*+=\s*+|[\w-]++")
VALUE_MARK = re.compile(r'\\.|[{}",]')


def sniff_tagged(file: File) -> object:
    start = r"(?m)^(?:TY {1,2}- \w+ *\n[A-Z][A-Z\d] {1,2}-|PMID- \d+ *$|VR 1\.0\nPT )"
    return re.search(start, file.head[:500])


def read_tagged(file: File) -> Table:
    """A tag starts each line, and a line without one goes on from the last."""
    pattern = WEB_OF_SCIENCE_LINE if "\nVR 1.0\n" in file.head[:500] else TAGGED_LINE
    values: list[list[str]] = []  # the lines of each value of the last tag
    tagged: list[dict[str, list[list[str]]]] = []
    for line in file.text.replace("\ufeff", "").split("\n"):
        if found := pattern.match(line):
            if found[1] in ("TY", "PMID") or (pattern is WEB_OF_SCIENCE_LINE and found[1] == "PT"):
                tagged.append(defaultdict(list))
            values = tagged[-1][found[1]] if tagged else []
            values.append([found[2]])
        elif values:
            values[-1].append(line)
    entries = [{tag: [" ".join(v) for v in entry[tag]] for tag in entry} for entry in tagged]
    return references(entries, file.notes)


def sniff_bibtex(file: File) -> bool:
    at_once = re.match(r"(?:\s|%.*)*+(?:.{0,80}\n+){0,3}@\w+ ?[{(]", file.head)
    return bool(at_once and ENTRY_START.search(file.head))


def read_bibtex(file: File) -> Table:
    entries = [
        {name: [printed(value)] for name, value in bibtex_fields(entry)}
        for entry in ENTRY_START.split(file.text)[1:]
    ]
    return references(entries, file.notes)


def bibtex_fields(entry: str) -> Iterator[tuple[str, str]]:
    """A value runs to the first comma or closing brace that is outside its braces and quotes."""
    position = 0
    while field := FIELD_START.search(entry, position):
        position = field.end()
        if not field[1]:
            continue
        depth, quoted, position = 0, False, len(entry)
        for mark in VALUE_MARK.finditer(entry, field.end()):
            depth += (mark[0] == "{") - (mark[0] == "}")
            quoted ^= mark[0] == '"' and not depth
            if depth < 0 or (mark[0] == "," and not depth and not quoted):
                position = mark.start()
                break
        yield field[1].lower(), entry[field.end() : position].strip().strip('"')


def references(entries: list[Entry], notes: list[str]) -> Table:
    if not entries:
        raise InputError("no reference was found in it. Export them again, or as CSV.")
    records = list(map(reference, entries))
    if bare := sum(not record["abstract"] for record in records):
        notes.append(f"References with no abstract: {bare:,} of {len(records):,}.")
    return table(records, "title", "abstract")


def reference(entry: Entry) -> Record:
    record = {}
    for field, tags in TAGS.items():
        values = next((entry[tag] for tag in tags.split() if any(entry.get(tag, ()))), [])
        record[field] = " ".join((" " if field == "abstract" else "; ").join(values).split())
    # Publishers end an abstract with their copyright, which would make a cluster of its own.
    abstract = re.sub(
        r"(?:Copyright )?(?:©|\(PsycI\w+ Database|\([cC]\) (?=\d{4})).{0,200}$",
        "",
        record["abstract"],
    )
    return record | {"abstract": abstract.strip(), "year": year_in(record["year"])}
