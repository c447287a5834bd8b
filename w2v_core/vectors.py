"""Word vectors: what a run leaves behind, or what a file of vectors holds.

Every answer is exact: the cosine with each word is one matrix-vector product.

>>> words = ("king", "queen", "man", "woman", "apple")
>>> vectors = Vectors(words, np.array([[1, 1, 0], [1, -1, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1.0]]))
>>> vectors.neighbours("King", 1)[0].word
'man'
>>> vectors.analogy("king", "man", "woman")[0].word
'queen'
>>> vectors.find("quen")
Traceback (most recent call last):
w2v_core.vectors.UnknownWord: “quen” is not in the vocabulary. Did you mean queen?
"""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import filterfalse, islice
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.cosines import unit
from w2v_core.errors import InputError
from w2v_core.pieces import Piece, Pieces, Spelling
from w2v_core.slurs import is_slur

# Turkish I is the capital of ı. The others are Arabic's elongation mark and an emoji's colour mark.
ALIKE = str.maketrans({"’": "'", "ı": "i", "\u0640": None, "\ufe0f": None})


class Match(NamedTuple):
    word: str
    cosine: float


class UnknownWord(InputError):
    def __init__(self, typed: str, suggestions: Sequence[str], reason: str = "") -> None:
        self.typed, self.suggestions = typed, tuple(suggestions)
        remedy = f"Did you mean {', '.join(suggestions)}?" if suggestions else "Try another word."
        reason = reason or f"“{' '.join(typed.split())[:60]}” is not in the vocabulary."
        super().__init__(f"{reason} {remedy}")


def loose(word: str) -> str:
    """A spelling that ignores case, a title's stop, spaces against underscores, and the like.

    >>> loose("Mr. Darcy’s"), loose("Işık") == loose("ışık"), loose("İnsan")
    ("mr_darcy's", True, 'insan')
    """
    word = unicodedata.normalize("NFKC", word).casefold()
    if not word.isascii():
        word = word.translate(ALIKE).replace("i\u0307", "i")
    return "_".join(word.replace(". ", " ").split())


def spelling_of(words: Sequence[str]) -> Spelling:
    """Pieces are cut from the loose spelling, so that they match however a word is typed."""
    return Spelling.of([loose(word) for word in words])


def highest(scores: Floats, count: int) -> Ints:
    """The positions of the highest scores, best first, without sorting them all."""
    best = np.argpartition(-scores, count)[:count] if count < len(scores) else range(len(scores))
    positions = np.sort(np.asarray(best, np.intp))
    return positions[np.argsort(-scores[positions], kind="stable")]


@dataclass(frozen=True, eq=False)
class Vectors:
    words: tuple[str, ...]
    matrix: Floats  # float32, one row a word
    counts: Ints | None = None
    notes: tuple[str, ...] = ()  # what was left out or mended when a file was read
    pieces: Pieces | None = None  # fastText's, from which a word that is not in `words` is built
    built: tuple[str, ...] = ()  # the last of `words`, if `including` added them

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, word: str) -> Floats:
        built = self.pieces.vector(loose(word)) if self.pieces and word not in self else None
        return self.matrix[self.find(word)] if built is None else built

    def __contains__(self, word: str) -> bool:
        return self.id_of(word) is not None

    def __repr__(self) -> str:
        return f"<Vectors: {len(self):,} words of {self.dim} numbers>"

    @property
    def dim(self) -> int:
        return self.matrix.shape[1]

    @cached_property
    def directions(self) -> Floats:
        """The vectors at length 1, so that dot products are cosines."""
        return unit(self.matrix)

    @cached_property
    def ids(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self)), strict=True))

    @cached_property
    def _loose_ids(self) -> dict[str, int]:
        # Backwards, so that the commonest of several spellings wins.
        return {loose(self.words[i]): i for i in reversed(range(len(self)))}

    def first(self, count: int | None) -> "Vectors":
        """The first words alone, which are usually the commonest. `None` keeps them all."""
        counts = None if self.counts is None else self.counts[:count]
        words, matrix = self.words[:count], self.matrix[:count]
        built = words[len(self) - len(self.built) :]
        return replace(self, words=words, matrix=matrix, counts=counts, built=built)

    def including(self, typed: Iterable[str]) -> "Vectors":
        """With a vector for each unknown word that can be built from pieces. None is an answer."""
        if self.pieces is None:
            return self
        unknown = dict.fromkeys(loose(word) for word in typed if word not in self)
        new = {word: v for word in unknown if (v := self.pieces.vector(word)) is not None}
        if not new:
            return self
        rows, ids = np.stack([*new.values()]), {word: len(self) + n for n, word in enumerate(new)}
        more = replace(
            self,
            words=(*self.words, *new),
            matrix=np.vstack([self.matrix, rows]),
            counts=None if self.counts is None else np.pad(self.counts, (0, len(new))),
            built=(*self.built, *new),
        )
        vars(more).update(ids=self.ids | ids, _loose_ids=self._loose_ids | ids)  # slow to make
        return more

    def spell(self, word: str) -> list[Piece]:
        """What each piece adds to a word's vector. A known word's own row comes first."""
        if self.pieces is None:
            raise InputError("Only fastText's vectors are made of pieces. Train that model.")
        found = self.id_of(word)
        is_known = found is not None and self.words[found] not in self.built
        return self.pieces.parts(loose(word), found if is_known else None)

    def words_with(self, piece: str, count: int = 5) -> list[str]:
        """The commonest words that have this piece."""
        known = (w for w in self.words if piece in f"<{loose(w)}>" and w not in self.built)
        return list(islice(filterfalse(is_slur, known), count))

    def id_of(self, typed: str) -> int | None:
        """The id of a word as a person might type it. An exact spelling comes first."""
        return self.ids[typed] if typed in self.ids else self._loose_ids.get(loose(typed))

    def find(self, typed: str) -> int:
        """Like `id_of`, but an unknown word is an error that offers near spellings."""
        found = self.id_of(typed)
        if found is None:
            raise UnknownWord(typed, self.near_spellings(typed))
        return found

    def near_spellings(self, typed: str, count: int = 3) -> list[str]:
        """The words that are fewest slips of the keyboard away, commonest first among equals."""
        from rapidfuzz import distance, process

        key = loose(typed)
        near = process.extract(
            key,
            list(self._loose_ids),
            scorer=distance.OSA.distance,
            score_cutoff=min(3, (len(key) + 1) // 3),
            limit=None,
        )
        ranked = sorted((slips, self._loose_ids[spelling]) for spelling, slips, _ in near)
        spellings = (self.words[i] for _, i in ranked)
        return list(islice(filterfalse(is_slur, spellings), count))

    def cosine(self, first: str, second: str) -> float:
        (one, other), _ = self._asked(first, second)
        return float(one @ other)

    def closest(self, target: Floats, count: int = 10, without: Sequence[int] = ()) -> list[Match]:
        """The words that point most nearly the same way as `target`."""
        known = self.directions[: len(self) - len(self.built)]
        cosines = known @ unit(target).astype(known.dtype)
        best = [i for i in highest(cosines, count + len(without)) if i not in without]
        return [Match(self.words[i], float(cosines[i])) for i in best[:count]]

    def neighbours(self, word: str, count: int = 10) -> list[Match]:
        directions, ids = self._asked(word)
        return self.closest(directions[0], count, without=ids)

    def analogy(
        self, a: str, b: str, c: str, count: int = 10, keep_inputs: bool = False
    ) -> list[Match]:
        """The words closest to a − b + c, as in king − man + woman.

        By custom the three words themselves are left out, because one of them is often closest.
        """
        (start, minus, plus), ids = self._asked(a, b, c)
        return self.closest(start - minus + plus, count, without=() if keep_inputs else ids)

    def _asked(self, *words: str) -> tuple[Floats, list[int]]:
        """The words' directions, and the ids of those that are in the vocabulary."""
        directions = unit(np.stack([self[word] for word in words]))
        return directions, [i for i in map(self.id_of, words) if i is not None]
