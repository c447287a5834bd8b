"""From a learned space and the user's notes to themes. Nothing here trains."""

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.cosines import unit
from w2v_core.errors import InputError
from w2v_core.grouping import NO_GROUP
from w2v_core.measures.clusters import cluster_labels, name_of
from w2v_core.notes import ThemeNotes
from w2v_core.steps import Progress, Steps
from w2v_core.themes.edits import Edited, anchor_of, fingerprints
from w2v_core.themes.result import MapWords, Theme, Themes
from w2v_core.themes.space import Space

FEWEST_THEMES, MOST_THEMES = 2, 100


def themes_in(space: Space, notes: ThemeNotes) -> Steps[Themes]:
    yield Progress(0.0, "Finding themes")
    passages, vectors = space.passages, space.vectors
    placed = np.flatnonzero(vectors.any(axis=1))
    if len(placed) < 8:
        raise InputError(f"{passages.reading.name} has too few different {passages.noun}s.")
    chosen = int(np.clip(len(placed) ** 0.33, 2, 20))
    count = notes.count or chosen
    if count not in space.found:
        space.found[count] = np.full(len(vectors), NO_GROUP)
        space.found[count][placed] = cluster_labels(vectors[placed], count)
    prints = fingerprints([passages.texts[i] for i in passages.firsts])
    edited = Edited(space.found[count], prints)

    def halve(members: Ints) -> Ints:
        return cluster_labels(vectors[members], 2)

    unplaced = [n for n, edit in enumerate(notes.edits) if not edited.apply(edit, halve)]
    everyone = np.append(edited.labels, NO_GROUP)[passages.distinct]
    shown = [n for n in np.unique(edited.labels[placed]) if n not in edited.hidden]
    shown.sort(key=lambda n: -np.count_nonzero(everyone == n))
    sample = placed[::2]
    again = cluster_labels(vectors[sample], count)
    holds = (space.uses > 0).astype(np.float32)
    held = holds.sum(axis=0)
    labels, strengths = np.full(len(vectors) + 1, NO_GROUP), np.zeros(len(vectors) + 1)
    themes, centres = [], np.zeros((len(shown), vectors.shape[1]))
    for place, label in enumerate(shown):
        members = np.flatnonzero(edited.labels == label)
        centres[place] = unit(vectors[members].mean(axis=0))
        labels[members], strengths[members] = place, vectors[members] @ centres[place]
        inside = holds[members].sum(axis=0)
        score = inside * np.log((inside + 1e-9) / len(members) / ((held + 1) / len(vectors)))
        words = [space.corpus.words[i].replace("_", " ") for i in np.argsort(-score)[:15]]
        ours = edited.labels[sample] == label
        overlap = max((ours & (again == n)).sum() / (ours | (again == n)).sum() for n in set(again))
        typical = passages.firsts[members[np.argsort(-strengths[members])[:10]]]
        name, rows = edited.names.get(label) or name_of(words), int((everyone == label).sum())
        anchor = anchor_of(prints[members])
        themes.append(Theme(name, tuple(words), rows, tuple(typical.tolist()), overlap, anchor))

    ids = np.argsort(-held, kind="stable")[: min(600, np.count_nonzero(held > 1))]
    rows_of_words = unit(holds[:, ids].T @ vectors)
    word_labels = (rows_of_words @ centres.T).argmax(axis=1) if shown else 0 * ids + NO_GROUP
    spelled = tuple(space.corpus.words[i] for i in ids)

    def vector_of(typed: str) -> Floats:
        return unit(space.word_rows[space.ids_in(typed)].sum(axis=0))

    recipe = f"Found with word2vec, started from {space.run.settings.start}."
    return Themes(
        passages,
        tuple(themes),
        labels[passages.distinct],
        strengths[passages.distinct],
        vectors,
        centres,
        MapWords(spelled, rows_of_words, word_labels, held[ids].astype(int)),
        vector_of,
        chosen,
        recipe,
        f"{recipe} The {passages.noun}s' vectors were grouped by k-means.",
        tuple(edited.hidden.values()),
        tuple(unplaced),
    )
