"""Groups of words that the user types, a list on each line."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import reduce
from typing import NamedTuple

import numpy as np

from w2v_core.corpus.prepare.phrases import joined
from w2v_core.corpus.prepare.words import split_words, without_abbreviation_stop
from w2v_core.errors import InputError
from w2v_core.grouping import NO_GROUP, Grouping
from w2v_core.vectors import Vectors

TYPED = "typed"  # the name of the grouping that the user typed
LONGEST_PHRASE = 8  # words


class TypedGroups(NamedTuple):
    grouping: Grouping
    missing: tuple[str, ...]  # typed, but not in the vocabulary


def from_typed(vectors: Vectors, typed: str) -> TypedGroups:
    """Read one group a line, as `name: word word, two words`. The name may be left out."""
    groups: dict[str, list[str]] = {}
    missing = []
    for line in typed.replace("：", ":").splitlines():
        name, _, members = line.rpartition(":")
        items = re.split(r"[,;，、]", members)
        words = [word for item in items for word in typed_words(vectors, item)]
        for word in words:
            if (found := spelt(vectors, word)) is None:
                missing.append(word)
            else:
                groups.setdefault(name.strip() or words[0], []).append(vectors.words[found])

    for word, lists in Counter(word for words in groups.values() for word in set(words)).items():
        if lists > 1:
            raise InputError(f"“{word}” is in {lists} groups. Keep it in one.")
    if len(groups) < 2 or max(len(set(words)) for words in groups.values()) < 2:
        unknown = f" Not in the vocabulary: {', '.join(missing[:10])}." if missing else ""
        raise InputError(f"Type two or more lines, each with a few words from the text.{unknown}")
    return TypedGroups(Grouping.from_lists(vectors.words, groups), tuple(missing))


def typed_words(vectors: Vectors, item: str) -> Iterator[str]:
    """The longest phrases that have a vector. A title stays with its name in any case."""
    pieces = item.split()
    while pieces:
        sizes = range(min(LONGEST_PHRASE, len(pieces)), 1, -1)
        known = (size for size in sizes if spelt(vectors, " ".join(pieces[:size])) is not None)
        is_title = without_abbreviation_stop(pieces[0]) != pieces[0]
        size = next(known, 2 if is_title else 1)
        yield " ".join(pieces[:size])
        del pieces[:size]


def spelt(vectors: Vectors, typed: str) -> int | None:
    """The id of a word as it is typed, or else as preparation would have read it."""
    found = vectors.id_of(typed)
    if found is None and (words := split_words(typed)):
        return vectors.id_of(reduce(joined, words))
    return found


def typed_ids(groupings: Mapping[str, Grouping]) -> tuple[int, ...]:
    """The ids of the words that the user typed into groups."""
    if TYPED not in groupings:
        return ()
    return tuple(np.flatnonzero(groupings[TYPED].labels != NO_GROUP).tolist())
