"""Groups of words that come from the user: from the labels of the text, or from typed lists.

>>> corpus = Corpus.from_sentences("pets", [["the", "dog"]] * 8 + [["the", "cat"]] * 8)
>>> grouping = from_labels(corpus, np.repeat([0, 1], 8), ["kennel", "basket"])
>>> corpus.words, grouping.names, grouping.labels.tolist()
(('the', 'cat', 'dog'), ('kennel', 'basket'), [-1, 1, 0])
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.prepare.phrases import joined
from w2v_core.corpus.prepare.words import split_words, without_abbreviation_stop
from w2v_core.errors import InputError
from w2v_core.grouping import NO_GROUP, Grouping
from w2v_core.vectors import Vectors

# A topic word has at least this many uses, and this share of them under one label.
LEAST_USES = 8
LEAST_SHARE = 0.8
LONGEST_PHRASE = 8  # words


class TypedGroups(NamedTuple):
    grouping: Grouping
    missing: tuple[str, ...]  # typed, but not in the vocabulary


def from_labels(corpus: Corpus, sentence_labels: Ints, names: Sequence[str]) -> Grouping | None:
    """Give each topic word its label. None if fewer than two labels have a topic word.

    `sentence_labels` index `names`, or are NO_GROUP. Labels with most topic words come first.
    """
    if len(names) < 2:
        return None
    # A word-by-label table could be huge, so only the pairs that occur are counted.
    size = len(corpus.words)
    kind = np.min_scalar_type(-size * (len(names) + 1))
    codes = np.repeat(sentence_labels.astype(kind) * size, np.diff(corpus.offsets))
    codes += corpus.tokens
    pairs, uses = np.unique(codes[codes >= 0], return_counts=True)
    pair_labels, words = np.divmod(pairs, size)
    all_uses = np.bincount(words, uses, size)[words]
    # Where one label has nine tenths of the text, it has nine tenths of "the" too. Its own words
    # must get at least half of the way from that share to all.
    text_shares = np.bincount(pair_labels, uses)[pair_labels] / uses.sum()
    least_shares = np.maximum(LEAST_SHARE, (1 + text_shares) / 2)
    is_topic_word = (all_uses >= LEAST_USES) & (uses >= least_shares * all_uses)

    kept, places, sizes = np.unique(
        pair_labels[is_topic_word], return_inverse=True, return_counts=True
    )
    if len(kept) < 2:
        return None
    order = np.argsort(-sizes, kind="stable")
    labels = np.full(size, NO_GROUP, np.int32)
    labels[words[is_topic_word]] = np.argsort(order)[places]
    return Grouping(tuple(names[label] for label in kept[order]), labels)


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
