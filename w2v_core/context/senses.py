"""Maps of a word's uses through the layers, and how far its senses have parted."""

from collections.abc import Sequence

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.context.placing import Placed
from w2v_core.context.uses import Use
from w2v_core.corpus.lexicon import grammar_words
from w2v_core.cosines import unit
from w2v_core.grouping import NO_GROUP
from w2v_core.maps.projection import best_turn, flatten
from w2v_core.measures.kmeans import kmeans
from w2v_core.vectors import Vectors

FEWEST_TO_SPLIT = 4
COMPANIONS = 14
PUNCTUATION = ".,;:!?()[]\"“”‘’'…-"


def given_senses(uses: Sequence[Use]) -> Ints | None:
    """The groups that the user put the sentences in, if there are several."""
    groups = np.unique([use.group for use in uses], return_inverse=True)[1]
    return groups if groups.max() > 0 else None


def found_senses(placed: Placed) -> Ints:
    """The best split in two at the last layer. There always is one, even for a single sense."""
    if len(placed.uses) < FEWEST_TO_SPLIT:
        return np.zeros(len(placed.uses), int)
    labels = kmeans(unit(placed.vectors[-1]), 2, np.random.default_rng(0), tries=10)
    return (labels != labels[0]).astype(int)


def layer_maps(placed: Placed) -> Floats:
    """A PCA of each layer, all on one scale, each turned to lie like the next."""
    maps = flatten(placed.vectors, axes=3)[0]
    for n in reversed(range(len(maps) - 1)):
        maps[n] = maps[n] @ best_turn(maps[n], maps[n + 1])
    return maps[..., :2]


def companions(vectors: Vectors, word: int, uses: Sequence[Use], senses: Ints) -> dict[int, int]:
    """The words of these sentences that word2vec puts nearest the word, and the sense of each.

    Each sense has an equal share of them, however few its uses. A word of several has no sense.
    """
    cosines, grammar = vectors.directions @ vectors.directions[word], grammar_words("en")
    company: dict[int, set[int]] = {}
    for use, sense in zip(uses, senses.tolist(), strict=True):
        texts = {text.strip(PUNCTUATION).lower() for text in f"{use.before} {use.after}".split()}
        ids = (vectors.id_of(text) for text in texts - grammar)
        company.setdefault(sense, set()).update(i for i in ids if i is not None and i != word)
    found = {}
    for sense, own in company.items():
        for i in sorted(own, key=lambda i: -cosines[i])[: max(COMPANIONS // len(company), 1)]:
            is_shared = sum(i in other for other in company.values()) > 1
            found[i] = NO_GROUP if is_shared else sense
    return found
