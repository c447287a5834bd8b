"""Sentences of a text, marked with what preparation did to each word."""

from typing import Literal, NamedTuple

import numpy as np

from w2v_core.corpus.prepare.phrases import joined
from w2v_core.corpus.prepare.receipt import Receipt

Fate = Literal["kept", "glued", "rare", "filtered"]

LOOKED_AT = 300  # sentences from all over the text
LONGEST = 40  # tokens shown of one sentence


class Marked(NamedTuple):
    text: str
    fate: Fate


class Example(NamedTuple):
    written: str
    words: list[Marked]
    sentence: int


def mark(receipt: Receipt, sentence: int) -> list[Marked]:
    """Walk the sentence as it was written beside the same sentence after gluing."""
    tokens, stream = receipt.tokens, receipt.stream
    words, word_ids = receipt.filtering.stream.words, receipt.filtering.word_ids
    span = slice(tokens.offsets[sentence], tokens.offsets[sentence + 1])
    written = zip(tokens.ids[span], receipt.filtering.kept[span], strict=True)
    prepared = iter(stream.ids[stream.offsets[sentence] : stream.offsets[sentence + 1]])
    marked: list[Marked] = []
    for form, is_kept in written:
        if not is_kept:
            marked.append(Marked(tokens.forms[form], "filtered"))
        else:
            word = words[word_ids[form]]
            word_id = next(prepared)
            fate: Fate = "kept"
            while word != stream.words[word_id]:
                word, fate = joined(word, words[word_ids[next(written)[0]]]), "glued"
            is_rare = stream.counts[word_id] < receipt.min_count
            marked.append(Marked(word, "rare" if is_rare else fate))
        if len(marked) == LONGEST:
            break
    return marked


def example(receipt: Receipt, number: int, showing: Fate | None = None) -> Example:
    """Example `number`: a sentence of middling length, with a word of that fate if any has one."""
    lengths = np.diff(receipt.tokens.offsets)
    middling = np.flatnonzero((lengths >= 12) & (lengths <= 30))
    suitable = middling if len(middling) >= 5 else np.flatnonzero(lengths >= 2)
    # The order depends on no setting, so that the sentence stays put while a slider moves.
    sentences = np.random.default_rng(number).choice(suitable, LOOKED_AT).tolist()
    chosen = next(
        (
            sentence
            for sentence in sentences
            if any(showing in (None, word.fate) for word in mark(receipt, sentence))
        ),
        sentences[0],
    )
    written = receipt.tokens.sentence_text(chosen)
    shortened = written if len(written) <= 300 else written[:300] + "…"
    return Example(shortened, mark(receipt, chosen), chosen)
