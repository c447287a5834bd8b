r"""Read a file of analogy questions or of similarity judgements. The content tells which it is.

>>> read_questions(b": family\nboy girl son daughter\n", "a.txt").rows
(('boy', 'girl', 'son', 'daughter'),)
>>> read_questions(b"Word 1,Word 2,Score\ntiger,cat,7.35\n", "s.csv").judged
(7.35,)
"""

import csv
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from w2v_core.errors import InputError
from w2v_core.reading.formats import decode

LIMIT_BYTES = 5 * 2**20
SAMPLE = 200  # lines from which the layout is told
NUMBER = re.compile(r"[-+−]?(\d{1,30}[.,]?\d*|[.,]\d+)([eE][-+]?\d\d?)?")
COLUMN_NAME = re.compile(
    r"(word|term|w)[ _]?[\da-d]|[a-d](['*]|_?(star|prime))?|target|answer|expected|solution",
    re.IGNORECASE,
)
EXPECTED = (
    "Each line should hold four words (man woman king queen), "
    "or two words and a score (tiger cat 7.35)."
)
Lines: TypeAlias = dict[int, list[str]]  # the fields of each line, by line number


@dataclass(frozen=True)
class AnalogyQuestions:
    rows: tuple[tuple[str, ...], ...]  # a is to b as c is to d
    sections: tuple[int, ...]  # for each row, an index into `section_names`
    section_names: tuple[str, ...]
    notes: tuple[str, ...] = ()

    @classmethod
    def from_sections(
        cls, sections: Mapping[str, Sequence[Sequence[str]]], notes: tuple[str, ...] = ()
    ) -> "AnalogyQuestions":
        rows = [(n, tuple(row)) for n, members in enumerate(sections.values()) for row in members]
        return cls(tuple(r for _, r in rows), tuple(n for n, _ in rows), tuple(sections), notes)


@dataclass(frozen=True)
class SimilarityQuestions:
    pairs: tuple[tuple[str, str], ...]
    judged: tuple[float, ...]
    notes: tuple[str, ...] = ()


Questions: TypeAlias = AnalogyQuestions | SimilarityQuestions


def load_questions(path: Path) -> Questions:
    try:
        with path.open("rb") as file:
            return read_questions(file.read(LIMIT_BYTES + 1), path.name)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def read_questions(content: bytes, name: str) -> Questions:
    if len(content) > LIMIT_BYTES:
        raise InputError(f"{name} is over {LIMIT_BYTES // 2**20} MB. Use a part of its questions.")
    try:
        numbered = enumerate(re.split(r"\r\n?|\n", decode(content)[0]), start=1)
    except InputError as error:
        raise InputError(f"{name} is not a text file. {EXPECTED}") from error
    text = {n: line for n, line in numbered if line.strip() and not line.lstrip().startswith("#")}
    try:
        lines = _fields(text)
    except csv.Error as error:
        raise InputError(f"{name} cannot be read ({error}). {EXPECTED}") from error
    # Which fields of a line are words (w), numbers (n) or empty (-), in most lines.
    shapes = Counter(_shape(fields) for fields in lines.values() if len(fields) > 2)
    shape = max(shapes, key=lambda shape: (shapes[shape], "n" in shape), default="")
    if shape == "wwww":
        return _analogies(lines)
    if shape.count("w") >= 2 and "n" in shape:
        return _similarities(lines, shape)
    raise InputError(f"{name} holds no questions. {EXPECTED}")


def _fields(text: Mapping[int, str]) -> Lines:
    """Split at the first separator that gives most lines three fields, or else at white space."""

    def split(line: str, separator: str) -> list[str]:
        cells = line.split() if separator == " " else next(csv.reader([line], delimiter=separator))
        fields = [cell.strip() for cell in cells]
        while fields and not fields[-1]:
            fields.pop()
        return fields

    sample = [line for line in text.values() if not line.startswith(":")][:SAMPLE]
    fitting = (s for s in "\t;|," if 2 * sum(len(split(x, s)) > 2 for x in sample) >= len(sample))
    separator = next(fitting, " ")
    return {n: fields for n, line in text.items() if (fields := split(line, separator))}


def _shape(fields: Sequence[str]) -> str:
    return "".join("n" if NUMBER.fullmatch(field) else "w" if field else "-" for field in fields)


def _analogies(lines: Lines) -> AnalogyQuestions:
    sections: dict[str, list[list[str]]] = {}
    heading, skipped = "questions", []
    titles = _titles(lines)
    for number, fields in lines.items():
        if _is_section(fields):
            heading = " ".join(fields).strip(":[] ")
        elif len(fields) != 4:
            skipped.append(number)
        elif number not in titles:
            sections.setdefault(heading, []).append(fields)
    if not sections:
        raise InputError(f"That file has headings but no questions. {EXPECTED}")
    notes = tuple(f"Line {number} was taken as a heading." for number in titles)
    return AnalogyQuestions.from_sections(sections, notes + _skipped(skipped, "four words"))


def _is_section(fields: Sequence[str]) -> bool:
    return fields[0].startswith((":", "[")) or fields[-1].endswith(":")


def _titles(lines: Lines) -> list[int]:
    """The first line of four words, if it names the columns or stands alone above a section."""
    opening = [
        (n, fields) for n, fields in lines.items() if len(fields) == 4 or _is_section(fields)
    ]
    if len(opening) < 2 or _is_section(opening[0][1]):
        return []
    (number, fields), (_, following) = opening[:2]
    names_columns = sum(bool(COLUMN_NAME.fullmatch(field)) for field in fields) >= 3
    return [number] * (names_columns or _is_section(following))


def _similarities(lines: Lines, shape: str) -> SimilarityQuestions:
    """The first two columns of words, and the first column of numbers after them, if any is."""
    first, second = [column for column, kind in enumerate(shape) if kind == "w"][:2]
    score = shape.index("n", second if "n" in shape[second:] else 0)
    pairs, judged, skipped = [], [], []
    for number, fields in lines.items():
        fits = max(second, score) < len(fields) <= len(shape) and fields[first] and fields[second]
        if fits and NUMBER.fullmatch(fields[score]):
            pairs.append((fields[first], fields[second]))
            judged.append(float(fields[score].replace(",", ".").replace("−", "-")))
        else:
            skipped.append(number)
    notes = _skipped(skipped, "two words and a score")
    if skipped == [next(iter(lines))]:
        notes = (f"Line {skipped[0]} has no score, so it was taken as a heading.",)
    if shape.count("n") > 1:
        notes += (f"The scores were taken from column {score + 1}.",)
    return SimilarityQuestions(tuple(pairs), tuple(judged), notes)


def _skipped(numbers: Sequence[int], expected: str) -> tuple[str, ...]:
    if not numbers:
        return ()
    shown = ", ".join(map(str, numbers[:5])) + (
        f" and {len(numbers) - 5:,} more" * (len(numbers) > 5)
    )
    return (f"Lines that do not hold {expected} were skipped: {shown}.",)
