"""The bootstrap: train again on texts drawn from this one, to see what is luck.

A resample draws as many documents as the text has, at random and with replacement, so some come
twice and about a third not at all. After Antoniak and Mimno (2018).
"""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.measures.retraining import BLOCK, FEWEST_BLOCKS
from w2v_core.settings import later_seed
from w2v_core.steps import Progress, Steps, as_part
from w2v_core.training import cost
from w2v_core.training.run import Run

T = TypeVar("T")

RESAMPLES = 10
LARGEST_DOCUMENT = 0.05  # of the text; with larger ones, resamples would differ much in length
BYTES_PER_TOKEN = 24  # while a resample is being drawn


class Pieces(NamedTuple):
    kind: str  # "documents" or "blocks"
    edges: Ints  # piece i is tokens[edges[i]:edges[i + 1]]


def pieces(corpus: Corpus) -> Pieces:
    """The text's documents if it has many, or else blocks of whole sentences."""
    total, offsets = len(corpus.tokens), corpus.offsets
    if (documents := getattr(corpus, "sentence_documents", None)) is not None:
        edges = np.append(offsets[np.flatnonzero(np.diff(documents, prepend=-1))], total)
        if np.diff(edges).max() <= LARGEST_DOCUMENT * total:
            return Pieces("documents", edges)
    marks = np.arange(0, total, np.clip(total // FEWEST_BLOCKS, 1, BLOCK))
    starts = offsets[np.searchsorted(offsets, marks, side="right") - 1]
    # Only a sentence that is longer than a whole block is cut.
    return Pieces("blocks", np.union1d(np.where(marks - starts < BLOCK, starts, marks), total))


def resample(corpus: Corpus, edges: Ints, seed: int) -> Corpus:
    """Word ids stay, so some counts become 0."""
    drawn = np.random.default_rng(seed).integers(len(edges) - 1, size=len(edges) - 1)
    lengths = np.diff(edges)[drawn]
    places = np.repeat(edges[drawn + 1] - np.cumsum(lengths), lengths)
    places += np.arange(len(places))
    starts_sentence = np.zeros(len(corpus.tokens) + 1, bool)
    starts_sentence[corpus.offsets] = starts_sentence[edges] = True
    offsets = np.append(np.flatnonzero(starts_sentence[places]), len(places))
    return Corpus(corpus.name, corpus.words, corpus.tokens[places], offsets)


def over_resamples(run: Run, keep: Callable[[Run], T], count: int = RESAMPLES) -> Steps[list[T]]:
    """Train on each resample with `run`'s settings and a new seed, and return what `keep` takes.

    Only one of the new runs is in memory at a time.
    """
    edges, kept = pieces(run.corpus).edges, []
    for n in range(count):
        label, seed = f"Resample {n + 1} of {count}", later_seed(run.settings.seed, n + 1)
        yield Progress(n / count, label)
        settings = run.settings.replace(seed=seed, workers=1)
        again = Run(resample(run.corpus, edges, seed), settings, snapshots=2)
        kept.append(keep((yield from as_part(again.steps(), n / count, (n + 1) / count, label))))
        del again
    return kept


def estimate_seconds(run: Run, count: int = RESAMPLES) -> float:
    return count * cost.estimate_seconds(run.corpus, run.settings.replace(workers=1))
