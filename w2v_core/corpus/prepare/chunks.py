"""Examine each different chunk once: its words, its pauses, and whether it can end a sentence."""

import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.corpus.prepare.numbering import Chunks
from w2v_core.corpus.prepare.words import (
    CLOSERS,
    FULL_STOPS,
    OPENERS,
    as_id,
    as_word,
    segments,
    without_abbreviation_stop,
)
from w2v_core.steps import Progress, Steps

EXAMINED = 10_000  # bytes given to ICU at a time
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


def batches(chunks: Chunks) -> Iterator[tuple[Progress, list[str]]]:
    starts = np.flatnonzero(np.diff(chunks.starts[:-1] // EXAMINED, prepend=-1)).tolist()
    for start, end in pairwise([*starts, len(chunks)]):
        time.sleep(0)  # hands the interpreter to any thread that is waiting for it
        yield Progress(start / len(chunks), "Finding words"), chunks.between(start, end)


def examine(chunks: Chunks) -> Steps[ChunkTable]:
    numbers = defaultdict(count(2).__next__, {"\n": 0, " ": 1})
    parts = []
    has_stop, is_lower = bytearray(), bytearray()
    for progress, batch in batches(chunks):
        yield progress
        batch = [without_abbreviation_stop(c) if c[-1] == "." else c for c in batch]
        has_stop.extend([chunk.rstrip(CLOSERS).endswith(FULL_STOPS) for chunk in batch])
        is_lower.extend([chunk.lstrip(OPENERS)[:1].islower() for chunk in batch])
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
        has_stop=np.frombuffer(has_stop, bool),
        is_lower=np.frombuffer(is_lower, bool),
    )


def keep_whole(chunks: Chunks) -> Steps[ChunkTable]:
    """Each chunk is one word, and only the end of a line ends a sentence."""
    words: list[str | None] = []
    for progress, batch in batches(chunks):
        yield progress
        words += map(as_id, batch)
    words[:2] = None, None  # the two marks for ends
    is_word = np.fromiter(map(bool, words), bool)
    return ChunkTable(
        forms=[word for word in words if word],
        pieces=np.where(is_word, np.cumsum(is_word) - 1, PAUSE).astype(np.int32),
        starts=np.arange(len(chunks) + 1, dtype=np.int32),
        word_counts=is_word.astype(np.int32),
        has_stop=np.zeros(len(chunks), bool),
        is_lower=np.zeros(len(chunks), bool),
    )
