"""Cut a text at its spaces, and examine each different chunk once.

Ten million chunks hold only a few hundred thousand different ones, so Python sees few of them.
Arrow does the cutting, and lets other threads run meanwhile.
"""

import re
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from w2v_core.arrays import Ints
from w2v_core.corpus.prepare.words import (
    CLOSERS,
    FULL_STOPS,
    OPENERS,
    as_id,
    as_word,
    segments,
    without_abbreviation_stop,
)
from w2v_core.reading.prose import blocks
from w2v_core.steps import Progress, Steps

LINE_END, DOCUMENT_END = "\0", "\1"  # chunks 0 and 1
UNSPACED_STOP = re.compile("[。！？]+[」』”’）]*")
SLICE = 4_000_000  # characters cut up between two yields
EXAMINED = 10_000  # characters given to ICU at a time
PAUSE = -1  # stands for punctuation, which no phrase may cross


@dataclass(frozen=True)
class ChunkTable:
    """What each different chunk holds."""

    forms: list[str]
    pieces: Ints  # form ids and pauses, one chunk after another
    starts: Ints  # chunk c is pieces[starts[c]:starts[c + 1]]
    word_counts: Ints
    has_stop: np.ndarray
    is_lower: np.ndarray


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
    yield "".join([*waiting, f" {LINE_END}"])


def number_chunks(texts: Sequence[str], at_spaces: bool) -> Steps[tuple[list[str], Ints]]:
    """The different chunks, and the texts as indices into them."""
    numbers = defaultdict(count(2).__next__, {LINE_END: 0, DOCUMENT_END: 1})
    parts, done, total = [], 0, sum(map(len, texts)) + 3 * len(texts) + 2
    for text in slices(texts):
        yield Progress(done / total, "Finding words")
        done += len(text)
        if not at_spaces and ("。" in text or "！" in text or "？" in text):
            text = UNSPACED_STOP.sub("\\g<0>\n", text)
        if data := text.replace("\n", f" {LINE_END} ").strip().encode(errors="replace"):
            # pa.array([text]) and to_numpy() would be plainer, but they import pandas.
            ends = pa.py_buffer(np.array([0, len(data)], np.int32))
            whole = pa.StringArray.from_buffers(1, ends, pa.py_buffer(data))
            chunks = pc.utf8_split_whitespace(whole).values.dictionary_encode()
            ids = np.fromiter(map(numbers.__getitem__, chunks.dictionary.to_pylist()), np.int32)
            parts.append(ids.take(np.from_dlpack(chunks.indices).view(np.int32)))
    return list(numbers), np.concatenate(parts)


def examine(chunks: list[str]) -> Steps[ChunkTable]:
    numbers = defaultdict(count(2).__next__, {"\n": 0, " ": 1})
    parts = []
    has_stop: list[bool] = []
    is_lower: list[bool] = []
    characters = np.cumsum(np.fromiter(map(len, chunks), np.int64))
    starts = np.flatnonzero(np.diff(characters // EXAMINED, prepend=-1)).tolist()
    for start, end in pairwise([*starts, len(chunks)]):
        time.sleep(0)  # hands the interpreter to any thread that is waiting for it
        yield Progress(start / len(chunks), "Finding words")
        batch = [without_abbreviation_stop(c) if c[-1:] == "." else c for c in chunks[start:end]]
        has_stop += [chunk.rstrip(CLOSERS).endswith(FULL_STOPS) for chunk in batch]
        is_lower += [chunk.lstrip(OPENERS)[:1].islower() for chunk in batch]
        found = segments("\n".join(batch) + "\n")
        parts.append(np.fromiter(map(numbers.__getitem__, found), np.int32))

    words = [as_word(segment) for segment in numbers]
    is_word = np.fromiter(map(bool, words), bool)
    form_ids = np.where(is_word, np.cumsum(is_word) - 1, PAUSE).astype(np.int32)
    segment_ids = np.concatenate(parts)
    is_piece, ends = segment_ids > 1, np.flatnonzero(segment_ids == 0)
    return ChunkTable(
        forms=[word for word in words if word],
        pieces=form_ids[segment_ids[is_piece]],
        starts=np.append(0, np.cumsum(is_piece)[ends]).astype(np.int32),
        word_counts=np.diff(np.cumsum(is_word[segment_ids])[ends], prepend=0).astype(np.int32),
        has_stop=np.array(has_stop),
        is_lower=np.array(is_lower),
    )


def keep_whole(chunks: list[str]) -> Steps[ChunkTable]:
    """Each chunk is one word, and only the end of a line ends a sentence."""
    words: list[str | None] = [None, None]  # the two marks for ends
    for start in range(2, len(chunks), EXAMINED):
        yield Progress(start / len(chunks), "Finding words")
        words += map(as_id, chunks[start : start + EXAMINED])
    is_word = np.fromiter(map(bool, words), bool)
    return ChunkTable(
        forms=[word for word in words if word],
        pieces=np.where(is_word, np.cumsum(is_word) - 1, PAUSE).astype(np.int32),
        starts=np.arange(len(chunks) + 1, dtype=np.int32),
        word_counts=is_word.astype(np.int32),
        has_stop=np.zeros(len(chunks), bool),
        is_lower=np.zeros(len(chunks), bool),
    )
