"""The records of a file of vectors, one at a time: a word's bytes and its row of numbers."""

import re
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.errors import InputError

Records = Iterator[tuple[bytes, Floats]]

LONGEST_LINE = 1 << 18
LONGEST_WORD = 1 << 12
NUMBER = re.compile(rb"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


def _shown(field: bytes) -> str:
    return repr(field[:30].decode(errors="replace"))


def text_records(file: BinaryIO, dim: int, first_line: int) -> Records:
    for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE), b""), first_line):
        if len(line) == LONGEST_LINE:
            raise InputError(f"line {number:,} is too long to be one word's vector")
        # Bytes split at ASCII white space only, so a no-break space stays inside its word.
        fields = line.split()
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
        yield b" ".join(fields[:-dim]), row


def binary_records(file: BinaryIO, dim: int) -> Records:
    """Stops quietly at a record that is cut short; the caller knows how many to expect."""
    size, buffer, start = 4 * dim, b"", 0
    while True:
        if len(buffer) - start < LONGEST_WORD + size:
            buffer, start = buffer[start:] + file.read(LONGEST_LINE), 0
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
