"""Train again on an altered copy of a text, to see what a run would have shown by luck."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.cosines import GroupCosines, group_cosines
from w2v_core.measures.clusters import cluster_labels, directions
from w2v_core.memory import reserved
from w2v_core.settings import MODEL, later_seed
from w2v_core.steps import Steps
from w2v_core.training import cost
from w2v_core.training.run import Run, Snapshot

T = TypeVar("T")

MOST_TOKENS = 2_000_000  # a longer text is sampled, so that the work is bounded
BYTES_PER_TOKEN = 30  # while the altered copies are made
BLOCK = 400  # tokens, about twenty sentences
FEWEST_BLOCKS = 80  # a short text gets shorter blocks
COMMONEST = 1000  # words
FEWEST_USES = 2  # in each half


def sample(corpus: Corpus) -> Corpus:
    """The whole text, or blocks from all through it if it is long."""
    blocks = -(-len(corpus.tokens) // BLOCK)
    wanted = np.zeros(blocks, bool)
    wanted[np.linspace(0, blocks - 1, min(blocks, MOST_TOKENS // BLOCK)).round().astype(int)] = True
    return _only(corpus, np.repeat(wanted, BLOCK)[: len(corpus.tokens)])


def halves(corpus: Corpus) -> tuple[Corpus, Corpus]:
    """Alternate blocks, so that both halves cover every chapter but share no sentence."""
    corpus = _without_repeats(corpus)
    # A token goes where its sentence starts, unless the sentence is longer than a whole block.
    starts = np.repeat(corpus.offsets[:-1], np.diff(corpus.offsets))
    starts += (np.arange(len(starts)) - starts) // BLOCK * BLOCK
    first = starts // np.clip(len(starts) // FEWEST_BLOCKS, 1, BLOCK) % 2 == 0
    return _only(corpus, first), _only(corpus, ~first)


def checkable(words: Ints, parts: tuple[Corpus, Corpus]) -> Ints:
    """These words and the text's commonest, if both halves use them enough to be compared."""
    ids = np.union1d(words, np.arange(min(COMMONEST, len(parts[0].words))))
    return ids[np.minimum(parts[0].counts, parts[1].counts)[ids] >= FEWEST_USES]


def shuffled(corpus: Corpus, seed: int = 0) -> Corpus:
    """The same words and sentence lengths, with the words in random order."""
    return replace(corpus, tokens=np.random.default_rng(seed).permutation(corpus.tokens))


def retrain(run: Run, corpus: Corpus, seed_step: int) -> Steps[Run]:
    """Train on `corpus` with the settings that the user chose for `run`, and a different seed."""
    seed = later_seed(run.settings.seed, seed_step)
    same_model = run.settings.values(MODEL)  # a shorter text must not switch on `fit_zeros`
    return Run(corpus, run.chosen.replace(seed=seed, workers=1, **same_model), snapshots=2).steps()


def with_room_to_retrain(run: Run, steps: Steps[T]) -> Steps[T]:
    copies = BYTES_PER_TOKEN * min(len(run.corpus.tokens), MOST_TOKENS)
    needed = copies + cost.estimate_bytes(run.corpus, run.settings.replace(workers=1), 2)
    return reserved(needed, "Checking this map", "Try again when others have finished.", steps)


def shuffled_run(run: Run) -> Steps[Snapshot]:
    """The map's words after a run on the text shuffled: whatever they show is an accident."""

    def train() -> Steps[Snapshot]:
        control = yield from retrain(run, shuffled(sample(run.corpus), run.settings.seed), 0)
        return control.latest.only(run.corpus.map_words)

    return with_room_to_retrain(run, train())


def shuffled_cosines(run: Run, control: Snapshot, count: int, table: str) -> GroupCosines | None:
    """The cosines that the same search for clusters reports on the shuffled text."""
    ids = run.corpus.map_words
    labels = cluster_labels(directions(control, ids), count)
    return group_cosines(control.rows(ids, table), labels)


def _without_repeats(corpus: Corpus) -> Corpus:
    """A sentence that is in both halves would make them agree about anything."""
    codes = np.random.default_rng(0).integers(2**63, size=len(corpus.words), dtype=np.uint64)
    fingerprints = np.add.reduceat(codes[corpus.tokens], corpus.offsets[:-1])
    first_use = np.zeros(corpus.sentence_count, bool)
    first_use[np.unique(fingerprints, return_index=True)[1]] = True
    return _only(corpus, np.repeat(first_use, np.diff(corpus.offsets)))


def _only(corpus: Corpus, keep: np.ndarray) -> Corpus:
    """The tokens where `keep` is true, without the sentences that this empties."""
    places = np.flatnonzero(keep)
    offsets = np.unique(np.searchsorted(places, corpus.offsets))
    return Corpus(corpus.name, corpus.words, corpus.tokens[places], offsets)
