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
from w2v_core.corpus.prepare.chunks import ChunkTable, examine, keep_whole
from w2v_core.corpus.prepare.letter_case import lowering
from w2v_core.corpus.prepare.numbering import Chunks, Numbering
from w2v_core.corpus.prepare.words import as_id, split_words
from w2v_core.memory import give_back
from w2v_core.steps import Progress, Steps, as_part

LONGEST_SENTENCE = 1000  # chunks. Text with no punctuation goes on in a new one, as in word2vec.c.


@dataclass(frozen=True, eq=False)
class Tokens:
    forms: list[str]  # each different word as it was written
    ids: Ints  # the text, as indices into `forms`
    touches_next: np.ndarray  # for each token: no punctuation or sentence end follows it
    offsets: Ints  # sentence i is ids[offsets[i]:offsets[i + 1]]
    documents: Ints  # for each sentence, the document that it is in
    counts: Ints  # for each form
    inner_counts: Ints  # for each form, its uses straight after another word
    chunks: Chunks
    chunk_ids: Ints
    chunk_spans: Ints  # for each sentence, where it starts and ends in `chunk_ids`
    at_spaces: bool  # whether each chunk was kept whole
    lower: Callable[[str], str]  # a form in small letters, by this text's rule
    lean: bool  # nothing will quote the text: `chunk_ids` is empty, and `ids` may be overwritten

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
        return sum(array.nbytes for array in arrays) + self.chunks.nbytes + 70 * len(self.forms)


def tokenise(texts: Sequence[str], at_spaces: bool = False) -> Steps[Tokens]:
    numbering = Numbering(at_spaces)
    yield from as_part(numbering.add(texts or [""]), 0, 0.35)
    return (yield from as_part(tokens_of(numbering), 0.35, 1))


def tokens_of(numbering: Numbering, lean: bool = False) -> Steps[Tokens]:
    """It uses the numbering up as it goes, so that a long text is never held twice."""
    from w2v_core.corpus.prepare.loops import expand  # numba is slow to import

    chunks, parts = numbering.chunks(), numbering.parts
    table = yield from as_part((keep_whole if numbering.at_spaces else examine)(chunks), 0, 0.7)
    total = sum(int(table.word_counts.take(part).sum()) for part in parts)
    ids, touches_next = np.empty(total, np.int32), np.empty(total, bool)
    counts = np.zeros((len(table.forms), 2), np.int64)
    chunk_ids = np.zeros(0, np.int32) if lean else np.concatenate(parts)
    lengths, documents, spans = [], [], [np.zeros((0, 2), np.int64)]
    read = written = documents_read = 0
    while parts:
        yield Progress(0.7 + 0.3 * read / numbering.total, "Finding sentences")
        part = parts.popleft()
        ends = sentence_ends(part, table)
        sizes, room = np.empty_like(ends), (ids[written:], touches_next[written:])
        written += expand(part, ends, table.pieces, table.starts, *room, sizes, counts)
        span = np.column_stack([np.append(0, ends[:-1]), ends])[sizes > 0]
        document_ends = np.flatnonzero(part == 1)
        lengths.append(sizes[sizes > 0])
        documents.append(documents_read + np.searchsorted(document_ends, span[:, 0]))
        if lean:
            give_back()
        else:
            spans.append(read + span)
        read, documents_read = read + len(part), documents_read + len(document_ends)

    return Tokens(
        forms=table.forms,
        ids=ids,
        touches_next=touches_next,
        offsets=np.cumsum(np.concatenate([[0], *lengths])),
        documents=np.concatenate(documents, dtype=np.int32),
        counts=counts.sum(axis=1),
        inner_counts=counts[:, 1],
        chunks=chunks,
        chunk_ids=chunk_ids,
        chunk_spans=np.concatenate(spans),
        at_spaces=numbering.at_spaces,
        lower=lowering(table.forms, counts.sum(axis=1)),
        lean=lean,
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
