"""The words of the Playground's map, their vectors, and the projection that flattens them."""

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.maps.projection import flatten
from w2v_core.steps import Steps
from w2v_ui.explore.subject import Subject
from w2v_ui.jobs.umap_worker import WORKER
from w2v_ui.state.view import View


def projection(subject: Subject, view: View) -> str:
    return view.projection or ("pca" if subject.corpus and subject.corpus.synthetic else "umap")


def first_words(subject: Subject, count: int) -> Ints:
    """The map's words and then, if more are wanted, the commonest of the others."""
    others = np.setdiff1d(np.arange(min(count, len(subject.vectors))), subject.map_words)
    ids = np.concatenate([subject.map_words, others])[:count]
    return subject.without_slurs(ids)


def rows_of(subject: Subject, ids: Ints, view: View) -> Floats:
    return subject.run.latest.rows(ids, view.table) if subject.run else subject.vectors.matrix[ids]


def layout(rows: Floats, method: str, view: View) -> Steps[Floats]:
    if method == "pca":
        return flatten(rows, view.axes)[0]
    return (yield from WORKER.steps(rows, view.axes, view.umap_neighbours, view.umap_distance))
