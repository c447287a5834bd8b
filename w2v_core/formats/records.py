"""The records of a file of vectors, one at a time: a word's bytes and its numbers' bytes."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import BinaryIO, NamedTuple

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.errors import InputError

CHUNK = 1 << 18  # bytes; more than the longest line
LONGEST_WORD = 2000  # bytes. With the next two, it bounds the work that one record can cause.
LONGEST_NUMBER = 40
MOST_BLANK_LINES = 100
NUMBER = re.compile(rb"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


class Record(NamedTuple):
    word: bytes
    numbers: bytes  # as 32-bit floats, or spelled out with spaces between them
    line: int = 0


class Dialect(NamedTuple):
    """How a line is cut into fields."""

    separator: str | None = None  # None is any white space, with no quoting, as in word2vec.c
    numbered: bool = False  # whether a row number comes before the word

    def fields(self, line: bytes) -> list[bytes]:
        if self.separator is None:
            return line.split()  # at ASCII white space only, so a no-break space stays in its word
        # Latin-1 gives every byte back unchanged. R writes a quote inside quotes as \".
        text = line.decode("latin-1").strip(" \r\n").replace("\r", " ")
        text = re.sub(r'\\"(?![\s,;])', '""', text) if '\\"' in text else text
        cells = next(csv.reader([text], delimiter=self.separator))
        if len(cells) == 1:  # a word that is a lone quotation mark has swallowed the line
            cells = text.split(self.separator)
        word, *numbers = cells[self.numbered :] or [""]
        while numbers and not numbers[-1]:
            numbers.pop()
        if self.separator == ";":  # as in countries where the comma is the decimal point
            numbers = [number.replace(",", ".") for number in numbers]
        return [
            cell.encode("latin-1") for cell in (word.strip(" ") or word, *map(str.strip, numbers))
        ]


def lines(file: BinaryIO, dim: int, first_line: int) -> Iterator[tuple[int, bytes]]:
    """The lines that are not empty, with their numbers."""
    longest, blank = LONGEST_WORD + LONGEST_NUMBER * dim, 0
    for number, line in enumerate(iter(lambda: file.readline(longest), b""), first_line):
        if len(line) == longest:
            raise InputError(f"line {number:,} is too long to be one word's vector")
        blank = 0 if line.strip(b" \t\r\n,;") else blank + 1
        if blank > MOST_BLANK_LINES:
            raise InputError(f"line {number:,} is in a run of over {MOST_BLANK_LINES} empty lines")
        if not blank:
            yield number, line


def text_records(file: BinaryIO, dim: int, first_line: int, dialect: Dialect) -> Iterator[Record]:
    for number, line in lines(file, dim, first_line):
        word, _, numbers = line.rstrip().partition(b" ")
        # Nearly every line is this plain, and is spared being cut into hundreds of fields.
        plain = numbers.count(b" ") == dim - 1 and word.split() == [word]
        if dialect.separator or not plain:
            word, numbers = _word_and_numbers(line, dialect.fields(line), dim, number)
        yield Record(word[:LONGEST_WORD], numbers, number)


def _word_and_numbers(line: bytes, fields: list[bytes], dim: int, at: int) -> tuple[bytes, bytes]:
    word, numbers = fields[:-dim], fields[-dim:]
    if len(fields) == dim and line[:1].isspace() and NUMBER.fullmatch(fields[0]):
        word = [line[:1]]  # the word is itself a space
    # A word may hold spaces. In "pier 9 0.8 0.2" the 9 is not written like the numbers after it.
    ends_in_number = len(word) > 1 and NUMBER.fullmatch(word[-1])
    if not word or (ends_in_number and not (word[-1].isdigit() and b"." in numbers[0])):
        raise InputError(
            f"line {at:,} should have a word and {dim} numbers, but has {len(fields)} fields in all"
        )
    return b" ".join(word), b" ".join(number.replace(b" ", b"_") or b"nan" for number in numbers)


def text_rows(block: Sequence[Record], dim: int) -> Floats:
    try:
        rows = np.loadtxt([r.numbers for r in block], comments=None, encoding="latin-1")
        return rows.reshape(len(block), dim)
    except ValueError:
        fields = ((r.line, field) for r in block for field in r.numbers.split(b" "))
        line, bad = next(found for found in fields if not NUMBER.fullmatch(found[1]))
        shown = bad[:30].decode(errors="replace")
        raise InputError(
            f"line {line:,} has {shown!r} where a number such as -0.25 belongs"
        ) from None


def binary_records(file: BinaryIO, dim: int) -> Iterator[Record]:
    """Stops quietly at a record that is cut short; the caller knows how many to expect."""
    size, buffer, start = 4 * dim, b"", 0
    while True:
        if len(buffer) - start < LONGEST_WORD + size:
            buffer, start = buffer[start:] + file.read(CHUNK), 0
        space = buffer.find(b" ", start, start + LONGEST_WORD)
        end = space + 1 + size
        if space < 0 or end > len(buffer):
            return
        # word2vec.c ends each record with a newline, and gensim does not.
        yield Record(buffer[start:space].lstrip(b"\n"), buffer[space + 1 : end])
        start = end


def binary_rows(block: Sequence[Record], dim: int) -> Floats:
    return np.frombuffer(b"".join(record.numbers for record in block), "<f4").reshape(-1, dim)


def is_binary(opening: bytes, dim: int) -> bool:
    """Tell the formats apart by the bytes after the header, since names are no guide."""
    fields = opening.lstrip().partition(b"\n")[0].split()
    if len(fields) >= dim and all(NUMBER.fullmatch(field) for field in fields[-dim:]):
        return False
    first_row = opening.partition(b" ")[2][: 4 * dim]
    return not first_row.isascii() or bool(re.search(rb"[\x00-\x08\x0e-\x1f]", opening))
