"""Cut a text at its spaces, and examine each different chunk once.

Ten million chunks hold only a few hundred thousand different ones, so Python sees few of them.
Arrow does the cutting, and lets other threads run meanwhile.
"""

import re
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from w2v_core.arrays import Ints
from w2v_core.corpus.words import OPENERS, PAUSE, ends_sentence, split_chunk
from w2v_core.reading.prose import blocks
from w2v_core.steps import Progress, Steps

LINE_END, DOCUMENT_END = "\0", "\1"  # chunks 0 and 1
UNSPACED_STOP = re.compile("[。！？]+[」』”’）]*")
SLICE = 2_000_000  # characters cut up between two yields


@dataclass(frozen=True)
class ChunkTable:
    """What each different chunk holds."""

    forms: list[str]
    pieces: Ints  # form ids, one chunk after another; -1 is a pause
    starts: Ints  # chunk c is pieces[starts[c]:starts[c + 1]]
    word_counts: Ints
    has_stop: np.ndarray
    is_lower: np.ndarray


def slices(texts: Sequence[str]) -> Iterator[str]:
    """The texts with their ends marked, in pieces of about SLICE characters."""
    waiting, size = [], 0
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
    yield "".join([*waiting, f" {LINE_END}"])


def number_chunks(texts: Sequence[str]) -> Steps[tuple[list[str], Ints]]:
    """The different chunks, and the texts as indices into them."""
    numbers = defaultdict(count(2).__next__, {LINE_END: 0, DOCUMENT_END: 1})
    parts, done, total = [], 0, sum(map(len, texts)) + 3 * len(texts) + 2
    for text in slices(texts):
        yield Progress(done / total, "Finding words")
        done += len(text)
        if "。" in text or "！" in text or "？" in text:
            text = UNSPACED_STOP.sub("\\g<0>\n", text)
        if data := text.replace("\n", f" {LINE_END} ").strip().encode(errors="replace"):
            # pa.array([text]) and to_numpy() would be plainer, but they import pandas.
            ends = pa.py_buffer(np.array([0, len(data)], np.int32))
            whole = pa.StringArray.from_buffers(1, ends, pa.py_buffer(data))
            chunks = pc.utf8_split_whitespace(whole).values.dictionary_encode()
            ids = np.fromiter(map(numbers.__getitem__, chunks.dictionary.to_pylist()), np.int32)
            parts.append(ids.take(np.from_dlpack(chunks.indices)))
    return list(numbers), np.concatenate(parts)


def examine(chunks: list[str]) -> Steps[ChunkTable]:
    numbers = defaultdict(count().__next__, {PAUSE: -1})
    pieces, starts, has_stop, is_lower = [], [0], [], []
    effort = 0
    for done, chunk in enumerate(chunks):
        if chunk.isalpha() and chunk.isascii() and len(chunk) < 50:
            pieces.append(numbers[chunk])
            has_stop.append(False)
        else:
            pieces += map(numbers.__getitem__, split_chunk(chunk) or [PAUSE])
            has_stop.append(ends_sentence(chunk))
        starts.append(len(pieces))
        is_lower.append(chunk.lstrip(OPENERS)[:1].islower())
        if len(pieces) > effort:
            effort = len(pieces) + 2000
            time.sleep(0)  # hands the interpreter to any thread that is waiting for it
            yield Progress(done / len(chunks), "Finding words")
    flat, first = np.array(pieces, np.int32), np.array(starts, np.int32)
    word_counts = np.add.reduceat(flat >= 0, first[:-1], dtype=np.int32)
    forms = list(numbers)[1:]
    return ChunkTable(forms, flat, first, word_counts, np.array(has_stop), np.array(is_lower))
