"""Clusters of a run's map words, found in the full space of the vectors and not on the map."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.lexicon import TITLES
from w2v_core.cosines import unit
from w2v_core.grouping import NO_GROUP, Grouping

if TYPE_CHECKING:
    from w2v_core.training.run import Run, Snapshot

CLUSTERS = "clusters"  # their name among a run's groupings
NAME_WORDS = 3
EXAMPLE_WORDS = 12  # an example sentence is looked for among this many of a cluster's words
SHORTEST_EXAMPLE = 5  # tokens; a shorter line is often a heading, so it is a last resort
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
    found = [_describe(np.flatnonzero(labels == n), rows, corpus) for n in np.unique(labels)]
    found.sort(key=lambda cluster: -cluster[1])
    members, tightness = zip(*found, strict=True)

    word_labels = np.full(len(corpus.words), NO_GROUP, np.int32)
    for label, words in enumerate(members):
        word_labels[words] = label
    names = tuple(name_of([corpus.words[i] for i in words]) for words in members)
    return Clusters(Grouping(names, word_labels), members, tightness)


def name_of(words: list[str]) -> str:
    """The first few words, passing over those that only repeat another.

    >>> name_of(["wood", "woods", "gate", "garden_gate", "old_park", "hill"])
    'wood, gate, old park'
    >>> name_of(["Mr Darcy", "Darcy", "art", "party"])
    'Mr Darcy, art, party'
    """
    name: list[str] = []
    for word in (word.replace("_", " ") for word in words):
        if len(name) < NAME_WORDS and not any(_repeats(word, used) for used in name):
            name.append(word)
    return ", ".join(name)


def _repeats(first: str, second: str) -> bool:
    """Whether a part of one begins a part of the other, as "wood" does "old woods"."""
    pairs = product(*(set(words.lower().split()) - TITLES for words in (first, second)))
    return any(a.startswith(b) or b.startswith(a) for a, b in pairs)


def directions(snapshot: Snapshot, ids: Ints) -> Floats:
    """Unit vectors for these words, with what they all share taken out.

    Negative sampling pushes every word the same way, which says nothing about any of them.
    Averaging the two tables brings in words that occur together, as well as words used alike.
    """
    rows = unit(snapshot.rows(ids, "average").astype(np.float64))
    return unit(rows - rows.mean(axis=0))


def cluster_labels(rows: Floats, count: int) -> Ints:
    """k-means, which gives the same answer every time on one thread."""
    from sklearn.cluster import KMeans
    from threadpoolctl import threadpool_limits

    count = max(1, min(count, len(np.unique(rows.round(6), axis=0)) // FEWEST_WORDS))
    with threadpool_limits(1, "openmp"):
        return KMeans(count, n_init=5, random_state=0).fit_predict(rows)


def _describe(places: Ints, rows: Floats, corpus: Corpus) -> tuple[Ints, float]:
    """The members and the tightness of the cluster at these places in the list of map words."""
    ids, rows = corpus.map_words[places], rows[places]
    total = rows.sum(axis=0)
    pairs = len(rows) * (len(rows) - 1)
    tightness = (total @ total - np.sum(rows**2)) / pairs if pairs else 0.0
    # Of two words equally near the middle, the commoner and more telling is the better name.
    lift = 0.12 * np.log1p(corpus.counts[ids]) - 0.06 * np.log(places + 10)
    typicality = rows @ unit(total) + lift
    return ids[np.argsort(-typicality, kind="stable")], float(tightness)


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
        worth = distinct / np.sqrt(lengths.clip(15))
        best = sentences[np.lexsort((-worth, lengths < SHORTEST_EXAMPLE))]
        # A text may repeat a sentence, and one copy is enough.
        different = {corpus.sentence(i).tobytes(): int(i) for i in best[: 10 * count]}
        examples.append(list(different.values())[:count])
    return examples
