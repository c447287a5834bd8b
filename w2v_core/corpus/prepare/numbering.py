r"""Cut a text at its spaces, and give each different chunk a number.

Ten million chunks hold only a few hundred thousand different ones, so Python sees few of them.

>>> from w2v_core.steps import finish
>>> numbering = Numbering()
>>> finish(numbering.add(["to be, or\nnot to be"]))
>>> numbering.parts[0].tolist(), numbering.chunks().between(2, 7)
([2, 3, 4, 0, 5, 2, 6, 1], ['to', 'be,', 'or', 'not', 'be'])
"""

import re
import secrets
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.reading.prose import blocks
from w2v_core.steps import Progress, Steps

LINE_END, DOCUMENT_END = "\0", "\1"  # chunks 0 and 1
UNSPACED_SENTENCE = re.compile("[^。！？]*+[。！？]*+[」』”’）]*+")
WIDE_SPACES = [space for space in map(chr, range(128, 0x3001)) if space.isspace()]
SLICE = 4_000_000  # characters cut up between two yields
FIRST_SLOTS = 2**12


@dataclass(frozen=True, eq=False)
class Chunks:
    """The different chunks, as one string of bytes. Millions of strings would fill memory."""

    letters: bytes
    starts: Ints  # chunk c is letters[starts[c]:starts[c + 1]], less the space at its end

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, chunk: int) -> str:
        return self.letters[self.starts[chunk] : self.starts[chunk + 1] - 1].decode()

    def between(self, first: int, end: int) -> list[str]:
        return self.letters[self.starts[first] : self.starts[end] - 1].decode().split(" ")

    @property
    def nbytes(self) -> int:
        return len(self.letters) + self.starts.nbytes


class Numbering:
    """Takes documents a few at a time, and keeps only their chunks' numbers."""

    def __init__(self, at_spaces: bool = False) -> None:
        self.at_spaces = at_spaces  # whether only a line's end ends a sentence
        self.parts: deque[Ints] = deque()  # each ends where a document does
        self.total = self.different = 0
        self._seed = secrets.randbits(63)  # so that no file can be made to collide
        self._slots = np.zeros((FIRST_SLOTS, 2), np.uint32)
        self._letters, self._used = np.zeros(1, np.uint8), 1  # place 0 marks an empty slot
        self._number(f"{LINE_END} {DOCUMENT_END} ".encode())

    def add(self, texts: Sequence[str]) -> Steps[None]:
        done, total = 0, sum(map(len, texts)) + 3 * len(texts)
        waiting = []
        for text in slices(texts):
            yield Progress(done / total, "Finding words")
            done += len(text)
            waiting += self._number(self._spaced(text).encode(errors="replace") + b" ")
            if text.endswith(f"{DOCUMENT_END} "):
                self.parts.append(np.concatenate(waiting))
                self.total, waiting = self.total + len(self.parts[-1]), []

    def chunks(self) -> Chunks:
        """After this, nothing more can be added."""
        letters = self._letters[1 : self._used]
        del self._slots, self._letters
        return Chunks(letters.tobytes(), np.append(0, np.flatnonzero(letters == ord(" ")) + 1))

    def _spaced(self, text: str) -> str:
        if text.isascii():
            return text
        for space in WIDE_SPACES:
            text = text.replace(space, " ")
        if not self.at_spaces and ("。" in text or "！" in text or "？" in text):
            return "\n".join(UNSPACED_SENTENCE.findall(text))
        return text

    def _number(self, data: bytes) -> list[Ints]:
        from w2v_core.corpus.prepare.loops import number_chunks  # numba is slow to import

        text = np.frombuffer(data, np.uint8)
        found: list[Ints] = []
        if len(self._letters) < self._used + len(text):
            self._letters = np.resize(self._letters, (self._used + len(text)) * 5 // 4)
        ids = np.empty(len(text), np.int32)
        while len(text):
            table = self._seed, self._slots, self._letters, self._used, self.different
            read, written, self._used, self.different = number_chunks(text, *table, ids)
            found.append(ids[:written])
            text, ids = text[read:], ids[written:]
            if 2 * self.different == len(self._slots):
                self._grow()
        return found

    def _grow(self) -> None:
        """The chunks so far are themselves a text, which gives each its old number again."""
        known = self._letters[1 : self._used].tobytes()
        self._slots = np.zeros((4 * len(self._slots), 2), np.uint32)
        self._used, self.different = 1, 0
        self._number(known)


def slices(texts: Sequence[str]) -> Iterator[str]:
    """The texts with their ends marked, in pieces of about SLICE characters."""
    waiting: list[str] = []
    size = 0
    for text in texts:
        if LINE_END in text or DOCUMENT_END in text:
            text = text.replace(LINE_END, " ").replace(DOCUMENT_END, " ")
        if len(text) > SLICE:
            yield "".join(waiting)
            yield from blocks(text, SLICE)
            waiting, size, text = [], 0, ""
        waiting += text, f" {DOCUMENT_END} "
        size += len(text) + 3
        if size > SLICE:
            yield "".join(waiting)
            waiting, size = [], 0
    if waiting:
        yield "".join(waiting)
