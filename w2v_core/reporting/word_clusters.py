"""Clusters are found among the map's words. A table of all words needs one for the others too."""

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.cosines import unit
from w2v_core.grouping import NO_GROUP, Grouping
from w2v_core.measures.clusters import cluster_labels
from w2v_core.measures.kmeans import centres_of, nearest_centre
from w2v_core.measures.naming import different
from w2v_core.vectors import Vectors


def every_words_cluster(
    vectors: Vectors, map_words: Ints, count: int, found: Grouping | None = None
) -> Grouping:
    """Each word joins the nearest cluster. If none were `found`, as for a file, they are now."""
    rows = unit(vectors.directions - vectors.directions[map_words].mean(axis=0))
    if found is None:
        labels = np.full(len(vectors), NO_GROUP)
        labels[map_words] = cluster_labels(rows[map_words], count)
        members = (map_words[labels[map_words] == n] for n in range(labels.max() + 1))
        names = (", ".join(different(vectors.words[i] for i in ids)) for ids in members)
        found = Grouping(tuple(names), labels)
    is_placed = found.labels != NO_GROUP
    centres = centres_of(rows[is_placed], found.labels[is_placed], len(found.names))
    return Grouping(found.names, np.where(is_placed, found.labels, nearest_centre(rows, centres)))
