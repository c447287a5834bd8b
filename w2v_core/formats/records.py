"""The records of a file of vectors, one at a time: a word's bytes and its row of numbers."""

import re
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.errors import InputError

Records = Iterator[tuple[bytes, Floats]]

CHUNK = 1 << 18  # bytes; more than the longest line
LONGEST_WORD = 2000  # bytes. With the next two, it bounds the work that one record can cause.
LONGEST_NUMBER = 40
MOST_BLANK_LINES = 100
NUMBER = re.compile(rb"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


def _shown(field: bytes) -> str:
    return repr(field[:30].decode(errors="replace"))


def text_records(file: BinaryIO, dim: int, first_line: int) -> Records:
    longest, blank = LONGEST_WORD + LONGEST_NUMBER * dim, 0
    for number, line in enumerate(iter(lambda: file.readline(longest), b""), first_line):
        if len(line) == longest:
            raise InputError(f"line {number:,} is too long to be one word's vector")
        # Bytes split at ASCII white space only, so a no-break space stays inside its word.
        fields = line.split()
        blank = 0 if fields else blank + 1
        if blank > MOST_BLANK_LINES:
            raise InputError(f"line {number:,} is in a run of over {MOST_BLANK_LINES} empty lines")
        if not fields:
            continue
        # A few of GloVe's words hold spaces, but what follows the space is never a number.
        if len(fields) <= dim or (len(fields) > dim + 1 and NUMBER.fullmatch(fields[-dim - 1])):
            raise InputError(
                f"line {number:,} should have a word and {dim} numbers, "
                f"but has {len(fields)} fields in all"
            )
        try:
            row = np.fromiter(map(float, fields[-dim:]), np.float64, dim)
        except ValueError:
            bad = next(field for field in fields[-dim:] if not NUMBER.fullmatch(field))
            raise InputError(
                f"line {number:,} has {_shown(bad)} where a number such as -0.25 belongs"
            ) from None
        yield b" ".join(fields[:-dim])[:LONGEST_WORD], row


def binary_records(file: BinaryIO, dim: int) -> Records:
    """Stops quietly at a record that is cut short; the caller knows how many to expect."""
    size, buffer, start = 4 * dim, b"", 0
    while True:
        if len(buffer) - start < LONGEST_WORD + size:
            buffer, start = buffer[start:] + file.read(CHUNK), 0
        space = buffer.find(b" ", start, start + LONGEST_WORD)
        if space < 0 or space + 1 + size > len(buffer):
            return
        # word2vec.c ends each record with a newline, and gensim does not.
        yield buffer[start:space].lstrip(b"\n"), np.frombuffer(buffer, "<f4", dim, space + 1)
        start = space + 1 + size


def is_binary(opening: bytes, dim: int) -> bool:
    """Tell the formats apart by the bytes after the header, since names are no guide."""
    fields = opening.lstrip().partition(b"\n")[0].split()
    if len(fields) > dim and all(NUMBER.fullmatch(field) for field in fields[-dim:]):
        return False
    first_row = opening.partition(b" ")[2][: 4 * dim]
    return not first_row.isascii() or bool(re.search(rb"[\x00-\x08\x0e-\x1f]", opening))
