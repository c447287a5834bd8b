"""Tables of words: the Embedding Projector's pair of TSV files, and a CSV for spreadsheets."""

import csv
import io
import re
import zipfile
from collections.abc import Mapping

from w2v_core.arrays import Floats, Ints
from w2v_core.formats.save import spelled_rows, unbroken
from w2v_core.grouping import NO_GROUP, Grouping
from w2v_core.vectors import Vectors

# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
NOT_KEPT_AS_TEXT = re.compile(
    r"[\s=+\-@#＝＋－＠]|[$£€(.]?\d[\d\s.,:/%)e+-]*([ap]m)?$|(true|false)$"
    r"|\d*[ /-]?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ /-]?\d+$",
    re.IGNORECASE,
)
FORMULA = re.compile(r"(?![+-]?[\d.,]*([eE][+-]?\d+)?%?\Z)\s*[=+\-@＝＋－＠]")
# Where the separator is a semicolon, what follows one starts a cell of its own.
FORMULA_AFTER_SEPARATOR = re.compile(r"([;\t])(?=[\s\"]*[=+\-@](?!\)))")


def group_name(grouping: Grouping | None, word: int) -> str:
    label = NO_GROUP if grouping is None else grouping.labels[word]
    return grouping.names[label] if grouping is not None and label != NO_GROUP else ""


def projector_files(vectors: Vectors, groupings: Mapping[str, Grouping]) -> dict[str, bytes]:
    """vectors.tsv and metadata.tsv, in which line i of the labels belongs to vector i."""
    columns = {"word": unbroken(vectors.words)}
    if vectors.counts is not None:
        columns["count"] = [str(count) for count in vectors.counts]
    for name, grouping in groupings.items():
        columns[f"{name} group"] = [group_name(grouping, i) or "none" for i in range(len(vectors))]
    # The Projector takes the first line as a header exactly when it holds a tab.
    header = [tuple(columns)] if len(columns) > 1 else []
    rows = [*header, *zip(*columns.values(), strict=True)]
    metadata = "".join("\t".join(" ".join(cell.split()) for cell in row) + "\n" for row in rows)
    numbers = "".join(row + "\n" for row in spelled_rows(vectors.matrix, "\t"))
    return {"vectors.tsv": numbers.encode(), "metadata.tsv": metadata.encode()}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """One download, so that its files cannot come from different moments of training."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return packed.getvalue()


def as_text(cell: str) -> str:
    """An apostrophe in front stops a spreadsheet from reading text as anything else.

    >>> [as_text(cell) for cell in ("café", "=1+1", "007", "3/4", "may", "mar1")]
    ['café', "'=1+1", "'007", "'3/4", 'may', "'mar1"]
    """
    cell = without_formulas(cell)
    return "'" + cell if NOT_KEPT_AS_TEXT.match(cell) else cell


def without_formulas(cell: str) -> str:
    """For a user's own cells, whose numbers and dates should be read as such again.

    >>> [without_formulas(cell) for cell in ("=1+1", "-2.5", "- good", "ok ;-)", "a;@b")]
    ["'=1+1", '-2.5', "'- good", 'ok ;-)', "a;'@b"]
    """
    cell = FORMULA_AFTER_SEPARATOR.sub(r"\1'", cell)
    return "'" + cell if FORMULA.match(cell) else cell


def spreadsheet(
    vectors: Vectors,
    ids: Ints,
    points: Floats,
    clusters: Grouping | None,
    others: Mapping[str, Grouping] | None = None,
) -> bytes:
    """A row for each of the words `ids`: count, cluster, place on a map, and any other groups."""
    others = others or {}
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["word", "count", "cluster", *"xyz"[: points.shape[1]], *others])
    for i, point in zip(ids, points.tolist(), strict=True):
        count = "" if vectors.counts is None else vectors.counts[i]
        word, cluster = as_text(vectors.words[i]), as_text(group_name(clusters, i))
        groups = (as_text(group_name(grouping, i)) for grouping in others.values())
        writer.writerow([word, count, cluster, *(f"{x:.5f}" for x in point), *groups])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents
