"""Documents to sentences of word forms, as they are written.

>>> from w2v_core.steps import finish
>>> tokens = finish(tokenise(["Mr. Holmes smiled. “No!” said he."]))
>>> [tokens.forms[i] for i in tokens.ids], tokens.offsets.tolist()
(['Mr', 'Holmes', 'smiled', 'No', 'said', 'he'], [0, 3, 6])
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.corpus.prepare.chunks import PAUSE, ChunkTable, examine, keep_whole, number_chunks
from w2v_core.corpus.prepare.letter_case import lowering
from w2v_core.corpus.prepare.words import as_id, split_words
from w2v_core.steps import Progress, Steps, as_part

LONGEST_SENTENCE = 1000  # chunks. Text with no punctuation goes on in a new one, as in word2vec.c.
BATCH = 200_000  # array elements handled between two yields


@dataclass(frozen=True, eq=False)
class Tokens:
    forms: list[str]  # each different word as it was written
    ids: Ints  # the text, as indices into `forms`
    touches_next: np.ndarray  # for each token: no punctuation or sentence end follows it
    offsets: Ints  # sentence i is ids[offsets[i]:offsets[i + 1]]
    documents: Ints  # for each sentence, the document that it is in
    counts: Ints  # for each form
    inner_counts: Ints  # for each form, its uses straight after another word
    chunks: list[str]
    chunk_ids: Ints
    chunk_spans: Ints  # for each sentence, where it starts and ends in `chunk_ids`
    at_spaces: bool  # whether each chunk was kept whole
    lower: Callable[[str], str]  # a form in small letters, by this text's rule

    def split(self, typed: str) -> list[str]:
        """The forms in something that the user typed, found in the same way as the text's."""
        if self.at_spaces:
            return list(filter(None, map(as_id, typed.split())))
        return split_words(typed)

    def sentence_text(self, i: int) -> str:
        start, end = self.chunk_spans[i]
        return " ".join(self.chunks[c] for c in self.chunk_ids[start:end].tolist() if c > 1)

    @property
    def nbytes(self) -> int:
        arrays = (self.ids, self.touches_next, self.offsets, self.chunk_ids, self.chunk_spans)
        return sum(array.nbytes for array in arrays) + 70 * (len(self.forms) + len(self.chunks))


def tokenise(texts: Sequence[str], at_spaces: bool = False) -> Steps[Tokens]:
    chunks, chunk_ids = yield from as_part(number_chunks(texts, at_spaces), 0, 0.55)
    table = yield from as_part(keep_whole(chunks) if at_spaces else examine(chunks), 0.55, 0.75)
    ends = sentence_ends(chunk_ids, table)
    spans = np.column_stack([np.append(0, ends[:-1]), ends])

    ids, touching, lengths = [], [], []
    counts, inner_counts = np.zeros((2, len(table.forms)), np.int64)
    for batch in np.split(spans, np.searchsorted(ends, range(BATCH, ends[-1], BATCH))):
        if len(batch):
            first, last = batch[0, 0], batch[-1, 1]
            yield Progress(0.75 + 0.25 * first / len(chunk_ids), "Finding sentences")
            part = chunk_ids[first:last]
            words, touches = expand(part, table)
            sizes = np.add.reduceat(table.word_counts.take(part), batch[:, 0] - first)
            touches[np.cumsum(sizes[sizes > 0]) - 1] = False
            counts += np.bincount(words, minlength=len(counts))
            inner_counts += np.bincount(words[1:][touches[:-1]], minlength=len(counts))
            ids.append(words)
            touching.append(touches)
            lengths.append(sizes)

    sizes = np.concatenate(lengths)
    spans = spans[sizes > 0]
    return Tokens(
        forms=table.forms,
        ids=np.concatenate(ids),
        touches_next=np.concatenate(touching),
        offsets=np.append(0, np.cumsum(sizes[sizes > 0], dtype=np.int64)),
        documents=np.searchsorted(np.flatnonzero(chunk_ids == 1), spans[:, 0]),
        counts=counts,
        inner_counts=inner_counts,
        chunks=chunks,
        chunk_ids=chunk_ids,
        chunk_spans=spans,
        at_spaces=at_spaces,
        lower=lowering(table.forms, counts),
    )


def sentence_ends(chunk_ids: Ints, table: ChunkTable) -> Ints:
    """The places in `chunk_ids` just after each sentence."""
    is_end = chunk_ids < 2
    stops = np.flatnonzero(table.has_stop.take(chunk_ids))
    # “Oh!” said Alice: a small letter carries on, unless the text does without capitals.
    carries_on = table.is_lower[chunk_ids[stops + 1]]
    uses_capitals = 2 * np.count_nonzero(carries_on) <= np.count_nonzero(chunk_ids[stops + 1] > 1)
    is_end[stops[~carries_on] if uses_capitals else stops] = True
    ends = np.flatnonzero(is_end) + 1
    starts = np.append(0, ends[:-1])
    endless = ends - starts > LONGEST_SENTENCE + 1
    cuts = [
        np.arange(start + LONGEST_SENTENCE, end - 1, LONGEST_SENTENCE)
        for start, end in zip(starts[endless], ends[endless], strict=True)
    ]
    return np.sort(np.concatenate([ends, *cuts])) if cuts else ends


def expand(chunk_ids: Ints, table: ChunkTable) -> tuple[Ints, np.ndarray]:
    """The form ids of these chunks' words, and whether each word touches the next."""
    sizes = np.diff(table.starts).take(chunk_ids)
    ends = np.cumsum(sizes, dtype=np.int32)
    places = np.repeat(table.starts.take(chunk_ids) - (ends - sizes), sizes)
    pieces = table.pieces.take(places + np.arange(ends[-1], dtype=np.int32))
    is_word = pieces != PAUSE
    return pieces[is_word], np.append(is_word[1:], False)[is_word]
