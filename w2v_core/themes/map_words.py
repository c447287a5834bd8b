"""The words of a map of themes. Each stands at the mean of the passages that use it."""

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.cosines import unit
from w2v_core.grouping import NO_GROUP
from w2v_core.measures.kmeans import centres_of
from w2v_core.themes.consensus import Search
from w2v_core.themes.naming import Namer
from w2v_core.themes.result import MapWords
from w2v_core.themes.terms import NO_TERM

LEADING = 5  # words of each theme are drawn whatever else is, so that a small one has a place
BELONGS = 0.5  # the least cosine with a theme's centre, for any other word to take its colour


def map_terms(namer: Namer, search: Search, division: Ints) -> Ints:
    """They depend on the division before any edits, so that an edit does not move the map."""
    terms = namer.terms
    telling = terms.of_word[terms.text.map_words]
    ids = np.array(list(dict.fromkeys([*_leading(namer, search, division), *telling.tolist()])))
    ids = ids[ids != NO_TERM]
    searched = np.bincount(terms.uses[search.searched].indices, minlength=len(terms))
    ids = ids[namer.shown[ids] & (searched[ids] > 0)]
    shared = ids[terms.held[ids] > 1]
    return shared if len(shared) > division.max() else ids


def map_words(namer: Namer, search: Search, ids: Ints, groups: Ints, places: Ints) -> MapWords:
    """`groups` has each passage's group, and `places` each group's theme or NO_GROUP."""
    terms = namer.terms
    vectors = unit((terms.uses[search.searched][:, ids] > 0).T @ search.blended)
    cosines = vectors @ centres_of(search.blended, groups[search.searched], groups.max() + 1).T
    nearest = np.where(cosines.max(axis=1) >= BELONGS, cosines.argmax(axis=1), NO_GROUP)
    leading = _leading(namer, search, groups)
    labels = [leading.get(term, group) for term, group in zip(ids.tolist(), nearest, strict=True)]
    words = tuple(terms.corpus.words[i] for i in ids)
    return MapWords(words, vectors, places[labels], terms.held[ids])


def _leading(namer: Namer, search: Search, groups: Ints) -> dict[int, int]:
    """Every group's first term, then every group's second, and so on, each with its group.

    A term that leads two groups goes to the one where it comes sooner, or else scores higher.
    """
    centres = centres_of(search.vectors, groups.clip(0), groups.max() + 1)
    claims = []
    for group in np.unique(groups[groups != NO_GROUP]).tolist():
        scores = namer.scores(np.flatnonzero(groups == group), centres[group], LEADING)
        claims += [(rank, -scores[term], term, group) for rank, term in enumerate(scores)]
    found: dict[int, int] = {}
    for *_, term, group in sorted(claims):
        found.setdefault(term, group)
    return found
