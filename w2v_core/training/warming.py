"""Tiny runs that compile an engine's loops, or load them from numba's cache, ahead of need."""

from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.training.run import Run


def train_briefly(**choice: str) -> Run:
    corpus = Corpus.from_sentences("warm-up", [["one", "two", "three"]])
    settings = Settings(epochs=1, subsample=0).replace(**choice)
    return finish(Run(corpus, settings, snapshots=2).steps())


def warm_up() -> None:
    """For word2vec on the fast engine, and its single step."""
    from w2v_core.training.fast.engine import sgd_step

    tables = train_briefly(engine="fast").latest
    sgd_step(tables.centre, tables.context, 0, 1, [0], 0)
