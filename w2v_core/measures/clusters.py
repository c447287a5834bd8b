"""Clusters of a run's map words, found in the full space of the vectors and not on the map."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.telling import piece_uses
from w2v_core.cosines import unit
from w2v_core.grouping import NO_GROUP, Grouping
from w2v_core.measures.kmeans import centres_of, kmeans, nearest_centre
from w2v_core.measures.naming import different, distinctiveness

if TYPE_CHECKING:
    from w2v_core.training.run import Run, Snapshot

CLUSTERS = "clusters"  # their name among a run's groupings
TRIES = 10  # of k-means
MOST_READ = 300_000  # tokens, for the names
HALVING_RANK = 100  # a word this far down the map's list is worth half as much in a name
EXAMPLE_WORDS = 12  # an example sentence is looked for among this many of a cluster's words
SHORTEST_EXAMPLE = 5  # tokens; a shorter line is often a heading, so it is a last resort
EXAMPLE_ROOM = 15  # tokens; an example gains nothing by being shorter
FEWEST_WORDS = 4  # a cluster, on average; a tiny text gets fewer clusters than were asked for


@dataclass(frozen=True, eq=False)
class Clusters:
    """Everything is in one order, tightest cluster first."""

    grouping: Grouping
    members: tuple[Ints, ...]  # word ids, most typical first
    tightness: tuple[float, ...]  # the mean cosine of two members, in `directions`


def find_clusters(run: Run, count: int = 10) -> Clusters:
    corpus, ids = run.corpus, run.corpus.map_words
    rows = directions(run.latest, ids)
    labels = cluster_labels(rows, count)
    centres = centres_of(rows, labels, labels.max() + 1)
    # As for themes, with sentences for passages: each belongs to the cluster of its words.
    uses = piece_uses(corpus.tokens, corpus.offsets, len(corpus.words), MOST_READ)[:, ids]
    nearest = nearest_centre(uses @ rows, centres)
    nearest[np.diff(uses.indptr) == 0] = NO_GROUP
    worth = HALVING_RANK / (HALVING_RANK + np.arange(len(ids)))
    found = []
    for label in np.unique(labels):
        ours, closeness = labels == label, rows @ centres[label]
        score = distinctiveness(uses, np.flatnonzero(nearest == label), closeness, worth)
        order = np.lexsort((-closeness[ours], -score[ours]))
        found.append((ids[ours][order], _tightness(rows[ours])))
    found.sort(key=lambda cluster: -cluster[1])
    members, tightness = zip(*found, strict=True)

    word_labels = np.full(len(corpus.words), NO_GROUP, np.int32)
    for label, words in enumerate(members):
        word_labels[words] = label
    names = tuple(", ".join(different(corpus.words[i] for i in words)) for words in members)
    return Clusters(Grouping(names, word_labels), members, tightness)


def directions(snapshot: Snapshot, ids: Ints) -> Floats:
    """Unit vectors for these words, with what they all share taken out.

    Negative sampling pushes every word the same way, which says nothing about any of them.
    Averaging the two tables brings in words that occur together, as well as words used alike.
    """
    rows = unit(snapshot.rows(ids, "average").astype(np.float64))
    return unit(rows - rows.mean(axis=0))


def cluster_labels(rows: Floats, count: int) -> Ints:
    """k-means, which gives the same answer every time."""
    count = max(1, min(count, len(np.unique(rows.round(6), axis=0)) // FEWEST_WORDS))
    return kmeans(rows, count, np.random.default_rng(0), TRIES)


def _tightness(rows: Floats) -> float:
    total, pairs = rows.sum(axis=0), len(rows) * (len(rows) - 1)
    return float((total @ total - np.sum(rows**2)) / pairs) if pairs else 0.0


def example_sentences(corpus: Corpus, clusters: Clusters, count: int = 2) -> list[list[int]]:
    """For each cluster, the sentences that use most of its typical words in the least room."""
    typical = [words[:EXAMPLE_WORDS] for words in clusters.members]
    is_typical = np.zeros(len(corpus.words), bool)
    is_typical[np.concatenate(typical)] = True
    places = np.flatnonzero(is_typical[corpus.tokens])
    words = corpus.tokens[places]
    examples = []
    for members in typical:
        ours = np.isin(words, members)
        holders = np.searchsorted(corpus.offsets, places[ours], side="right") - 1
        uses = np.unique(holders * len(corpus.words) + words[ours])
        sentences, distinct = np.unique(uses // len(corpus.words), return_counts=True)
        lengths = corpus.offsets[sentences + 1] - corpus.offsets[sentences]
        worth = distinct / np.sqrt(lengths.clip(EXAMPLE_ROOM))
        best = sentences[np.lexsort((-worth, lengths < SHORTEST_EXAMPLE))]
        # A text may repeat a sentence, and one copy is enough.
        different = {corpus.sentence(i).tobytes(): int(i) for i in best[: 10 * count]}
        examples.append(list(different.values())[:count])
    return examples
