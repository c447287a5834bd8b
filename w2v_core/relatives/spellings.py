"""Words that a text lacks, to try on fastText: misspelt, invented, and only alike in spelling."""

import re
from collections import defaultdict
from typing import NamedTuple

from w2v_core import english
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.lexicon import grammar_words
from w2v_core.slurs import is_slur
from w2v_core.vectors import UnknownWord, Vectors

LONG_ENOUGH = 9  # letters, so that a slip leaves most pieces whole
DOUBLE = re.compile(r"(.)\1")  # the likeliest place for one
SHORTEST_STEM, SHORTEST_ENDING = 3, 2
EVERYDAY_WORDS = 30_000
UNRELATED = 0.2  # a cosine in general English
MOST_MISSPELT, MOST_TRIED, AMONG = 20, 300, 3


class FalseFriend(NamedTuple):
    word: str  # English, but not in the vocabulary
    neighbour: str  # which it starts like
    cosine: float
    cosine_in_english: float


class SharedPieces(NamedTuple):
    pieces: tuple[str, ...]
    sources: tuple[str, ...]  # the two commonest words that have them
    share: float


def pieces_by_source(vectors: Vectors, word: str) -> list[SharedPieces]:
    """The pieces that make a word's vector, gathered by where they were learned, largest first."""
    gathered = defaultdict(list)
    for piece in vectors.spell(word):
        if piece.words:
            gathered[tuple(vectors.words_with(piece.text, 2))].append(piece)
    found = [
        SharedPieces(tuple(p.text for p in pieces), sources, sum(p.share for p in pieces))
        for sources, pieces in gathered.items()
    ]
    return sorted(found, key=lambda each: -abs(each.share))


def _telling(corpus: Corpus) -> list[str]:
    words = (corpus.words[i] for i in corpus.map_words)
    return [w for w in words if w.isalpha() and not (w in grammar_words("en") or is_slur(w))]


def misspelt_and_invented(corpus: Corpus, vectors: Vectors) -> tuple[str, str]:
    """A long word that has lost a letter and is still placed right, and one with a new ending."""
    words = sorted(
        _telling(corpus), key=lambda w: (-min(len(w), LONG_ENOUGH), not DOUBLE.search(w))
    )
    words = words[:MOST_MISSPELT] or [corpus.words[0]]
    slips = {_misspelt(word, corpus): word for word in words}
    mended = (slip for slip, word in slips.items() if word in _nearest(vectors, slip, 1))
    return next(mended, next(iter(slips))), words[:2][-1] + "ish"


def _misspelt(word: str, corpus: Corpus) -> str:
    slips = [DOUBLE.sub(r"\1", word, count=1)]
    slips += [word[:n] + word[n + 1 :] for n in range(len(word) - 2, 0, -1)]
    return next((slip for slip in slips if slip not in corpus.ids), word + word[-1])


def _nearest(vectors: Vectors, word: str, count: int) -> dict[str, float]:
    try:
        return dict(vectors.neighbours(word, count))
    except UnknownWord:  # none of its pieces is known
        return {}


def false_friends(corpus: Corpus, vectors: Vectors, count: int = 3) -> list[FalseFriend]:
    """Words that fastText puts beside one that they start like, against general English."""
    general = english.vectors()
    stems = {word for word in _telling(corpus) if word in general.ids}
    pairs = [
        (word, word[:n])
        for word in general.words[:EVERYDAY_WORDS]
        if word not in corpus.ids and word.isalpha()
        for n in range(SHORTEST_STEM, len(word) - SHORTEST_ENDING + 1)
        if word[:n] in stems and not is_slur(word) and general.cosine(word, word[:n]) < UNRELATED
    ]
    found: dict[str, FalseFriend] = {}
    for word, stem in pairs[:MOST_TRIED]:
        if stem in (near := _nearest(vectors, word, AMONG)):
            found.setdefault(stem, FalseFriend(word, stem, near[stem], general.cosine(word, stem)))
        if len(found) == count:
            break
    return list(found.values())
