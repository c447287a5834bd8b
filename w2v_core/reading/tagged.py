"""Corpora with tags on their words or labels on their lines. The words alone are read."""

import re

from w2v_core.reading.fields import Record, table
from w2v_core.reading.records import File, Table

CONLL_U = re.compile(r"(?:\s|#.*)*+1(?:-\d)?(?:\t[^\t\n]+){9}\n\d+(?:[-.]\d+)?\t")
# A word, and columns that end in a tag for named entities or chunks.
IOB_LINE = re.compile(r"\S+(?:[ \t]\S+){0,3}[ \t](?:O|[BIES]-[\w-]+) *")
TAGGED_WORD = re.compile(r"(\S+)[/_]([A-Za-z$*+-]{1,12}\d?|[^\w\s]{1,2})")
# The Penn, Brown, CLAWS and Universal tags for nouns and verbs. Ids and paths have none of them.
WORD_CLASS = re.compile(r"NN\w*|V[BV]\w*|NOUN|VERB|N|V", re.IGNORECASE)
LABEL = re.compile(r"__label__(\S+?),?(?:\s+(?:, )?|$)")


def sniff_conll(file: File) -> bool:
    lines = [line for line in file.head[:5000].split("\n")[:-1] if line and line[:2] != "# "]
    in_columns = len(lines) > 5 and all(map(IOB_LINE.fullmatch, lines))
    return bool(CONLL_U.match(file.head)) or (in_columns and "\n\n" in file.head)


def read_conll(file: File) -> Table:
    """A word to a line, and a blank line after each sentence."""
    records: list[Record] = []
    document = ""
    for block in re.split(r"\n\s*\n", file.text):
        about = dict(re.findall(r"(?m)^# ?([\w ]{1,30}?) ?= ?(.*)", block))
        document = about.get("newdoc id", document)
        rows = [line for line in block.split("\n") if line.strip() and line[0] != "#"]
        if text := about.get("text") or " ".join(filter(None, map(conll_word, rows))):
            records.append(
                {"text": text, "document": document, "speaker": about.get("speaker", "")}
            )
    file.notes.append("The words' tags were left out.")
    return table(records, label="speaker")


def conll_word(row: str) -> str:
    cells = row.split("\t") if "\t" in row else row.split()
    if len(cells) >= 6 and cells[0][:1].isdigit():  # "1-2" repeats the words 1 and 2
        return cells[1] if cells[0].isdigit() else ""
    return "" if cells[0] == "-DOCSTART-" else cells[0]


def sniff_slashes(file: File) -> bool:
    tokens = [token for token in file.head[:5000].split() if token not in "[]"]
    tags = [found[2] for found in map(TAGGED_WORD.fullmatch, tokens) if found]
    classes = sum(bool(WORD_CLASS.fullmatch(tag)) for tag in tags)
    return len(tags) > max(0.9 * len(tokens), 5) and classes > len(tags) / 10


def read_slashes(file: File) -> str:
    """As in "The/DT baker/NN" or "The_DT baker_NN"."""
    file.notes.append("The words' tags were left out.")
    sign = max("/_", key=file.head.count)
    return re.sub(rf"(?<=\S){sign}[^\s{sign}]++(?!\S)", "", file.text)


def sniff_labels(file: File) -> bool:
    lines = [line for line in file.head.split("\n") if line.strip()]
    return sum("__label__" in line for line in lines) > 0.8 * len(lines)


def read_labels(file: File) -> Table:
    """fastText's format. A line's first label is its label, and "labels" lists them all."""
    records = []
    for line in filter(str.strip, file.text.split("\n")):
        first, *others = LABEL.findall(line) or [""]
        labels = " ".join([first, *others]) if others else ""
        records.append({"text": LABEL.sub("", line), "label": first, "labels": labels})
    return table(records, label="label")
