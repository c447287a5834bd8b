"""A corpus from text that streams past once. It keeps what training needs, and cannot quote.

>>> from w2v_core.steps import finish
>>> sentences = [["New York", "sleeps"], ["it", "sleeps"]]
>>> finish(from_token_lists(sentences, Settings(**AS_GIVEN))).words
('sleeps', 'New_York', 'it')
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.groups import from_labels
from w2v_core.corpus.prepare.cost import lean_bytes
from w2v_core.corpus.prepare.numbering import SLICE, Numbering
from w2v_core.corpus.prepare.stages import Stages, filter_and_glue, without_rare_words
from w2v_core.corpus.prepare.tokens import tokens_of
from w2v_core.corpus.telling import MAP_WORDS
from w2v_core.errors import InputError
from w2v_core.memory import Reservation, give_back
from w2v_core.reading.documents import Reading, ReadingOptions
from w2v_core.reading.long_files import LongFiles
from w2v_core.settings import Settings
from w2v_core.steps import Progress, Steps, as_part, finish

AS_GIVEN: dict[str, Any] = {"tokens": "spaces", "lowercase": False, "phrases": 0}
LABELLED_TOKENS = 8_000_000  # an even sample of this many finds each label's words
READING = 0.6  # of the time


class LongCorpus(Corpus):
    @cached_property
    def map_words(self) -> Ints:
        """The commonest. Finding the most telling would take several copies of the text."""
        return np.arange(min(len(self.words), MAP_WORDS))


def from_files(
    paths: Sequence[tuple[str, Path]], options: ReadingOptions, settings: Settings
) -> Steps[tuple[Reading, Corpus]]:
    files = LongFiles(paths, options)
    numbering = yield from as_part(_numbered(files.texts(), settings), 0, READING)
    reading = files.reading()
    corpus, documents = yield from as_part(_corpus(reading.name, numbering, settings), READING, 1)
    give_back()
    names, labels = reading.labels
    if len(names) > 1:
        keep = np.arange(corpus.sentence_count) % (len(corpus.tokens) // LABELLED_TOKENS + 1) == 0
        if grouping := from_labels(corpus.subset(keep), labels[documents[keep]], names):
            corpus = replace(corpus, groupings={reading.labelled_by: grouping})
    return reading, corpus


def from_token_lists(sentences: Iterable[Iterable[str]], settings: Settings) -> Steps[Corpus]:
    """They are gone through once, so a generator will do."""
    numbering = yield from _numbered((([line], 0) for line in _lines(sentences)), settings)
    return (yield from _corpus("token lists", numbering, settings))[0]


def _lines(sentences: Iterable[Iterable[str]]) -> Iterator[str]:
    for number, sentence in enumerate(sentences, 1):
        try:
            if isinstance(sentence, str | bytes):
                raise TypeError
            line = " ".join(tokens := list(sentence))
        except TypeError:
            raise InputError(
                f"Sentence {number:,} is not a list of strings: {sentence!r:.60}. "
                "Give each as its tokens, as in ['the', 'cat']."
            ) from None
        if line.count(" ") >= len(tokens) or not line.isprintable():
            line = " ".join("_".join(token.split()) for token in tokens)
        yield line


def _numbered(texts: Iterable[tuple[list[str], float]], settings: Settings) -> Steps[Numbering]:
    """`texts` come with the share of all that has been read, or 0 if that is unknown."""
    numbering = Numbering(at_spaces=settings.tokens == "spaces")
    room = Reservation(0, "Preparing this text", "Use a part of it.")
    waiting: list[str] = []
    size = 0
    for some, share in texts:
        waiting += some
        if (size := size + sum(map(len, some))) > SLICE // 2:
            yield Progress(share, "Reading")
            finish(numbering.add(waiting))
            waiting, size = [], 0
            room.taken = 4 * numbering.total
            room.grow_to(lean_bytes(numbering.total, numbering.different, share or 1))
    finish(numbering.add([*waiting, ""]))
    return numbering


def _corpus(name: str, numbering: Numbering, settings: Settings) -> Steps[tuple[Corpus, Ints]]:
    """The corpus, and the document of each of its sentences."""
    tokens = yield from as_part(tokens_of(numbering, lean=True), 0, 0.4)
    give_back()
    receipt = yield from as_part(filter_and_glue(tokens, settings, Stages({})), 0.4, 0.9)
    yield Progress(0.9, "Making the vocabulary")
    give_back()
    stream, defaults, documents = (
        without_rare_words(name, receipt),
        receipt.defaults,
        tokens.documents,
    )
    del tokens, receipt
    is_filled = stream.offsets[1:] > stream.offsets[:-1]
    offsets = stream.offsets[np.append(True, is_filled)]
    corpus = LongCorpus(name, tuple(stream.words), stream.ids, offsets, defaults=defaults)
    return corpus, documents[is_filled]
