"""From a learned space and the user's notes to themes. Nothing here trains."""

from collections.abc import Hashable
from typing import TypeVar

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.errors import InputError
from w2v_core.grouping import NO_GROUP
from w2v_core.measures.kmeans import centres_of
from w2v_core.notes import ThemeNotes
from w2v_core.steps import Progress, Steps, as_part
from w2v_core.themes.consensus import Search, halve, overlaps, prepare_search
from w2v_core.themes.count import choose_count
from w2v_core.themes.edits import Edited, anchor_of, fingerprints
from w2v_core.themes.embedding import embed
from w2v_core.themes.map_words import map_terms, map_words
from w2v_core.themes.methods import methods, recipe
from w2v_core.themes.naming import Namer
from w2v_core.themes.passages import Passages
from w2v_core.themes.result import Theme, Themes
from w2v_core.themes.space import Space, refuse_if_few

T = TypeVar("T")

FEWEST_THEMES, MOST_THEMES = 2, 100
TYPICAL, TYPICAL_AMONG = 10, 100  # passages
FEWEST_TO_HOLD = 10  # passages; fewer come back together by luck


def themes_in(space: Space, notes: ThemeNotes) -> Steps[Themes]:
    check_count(notes.count)
    passages = space.passages

    def once(key: Hashable, steps: Steps[T], start: float, end: float) -> Steps[T]:
        if (key, notes.hide_names) not in space.made:
            space.made[key, notes.hide_names] = yield from as_part(steps, start, end)
        return space.made[key, notes.hide_names]

    embedding = yield from once("embedding", embed(space, notes.hide_names), 0, 0.1)
    vectors = embedding.vectors
    if embedding.variety == 1:
        raise InputError(
            f"The {passages.noun}s of {passages.reading.name} all have the same words, apart from "
            "grammar, numbers and rare words. Themes need a text that says different things."
        )
    refuse_if_few(int(vectors.any(axis=1).sum()), passages, " with a content word")
    search = yield from once("search", prepare_search(vectors), 0.1, 0.4)
    most = min(len(search.searched) // 2, embedding.variety)
    choosing = choose_count(search, passages.are_cut, most)
    count = notes.count or (yield from once("count", choosing, 0.4, 0.7))
    if count > most:
        raise InputError(
            f"{passages.reading.name} has too few different {passages.noun}s for {count} themes. "
            f"Ask for {most} or fewer."
        )
    division = yield from once(count, search.divide(count), 0.7, 0.8)

    def halves(members: Ints) -> Ints:
        return halve(vectors[members])

    edited = Edited(division, fingerprints([passages.texts[i] for i in passages.firsts]))
    unplaced = tuple(n for n, edit in enumerate(notes.edits) if not edited.apply(edit, halves))
    groups = edited.labels
    size = groups.max() + 1
    rows = _rows(groups, passages)
    shown = [
        n for n in np.argsort(-rows, kind="stable").tolist() if rows[n] and n not in edited.hidden
    ]
    places = np.full(size + 1, NO_GROUP)  # the last is for NO_GROUP itself
    places[shown] = np.arange(len(shown))
    centres = centres_of(vectors, groups.clip(0), size)  # a passage with no group adds zeros
    strengths = np.einsum("pd,pd->p", vectors, centres[groups]) * (places[groups] != NO_GROUP)
    stability = yield from _stability(search, groups, count, bool(notes.edits))

    # The halves that splits made come after all the themes that were found.
    ranks = np.argsort(np.argsort(-_rows(division, passages), kind="stable"))
    origins = np.array([*ranks, *range(len(ranks), size), NO_GROUP])

    themes, namer = [], Namer.of(embedding)
    for done, group in enumerate(shown):
        yield Progress(0.8 + 0.2 * done / len(shown), "Naming the themes")
        members = np.flatnonzero(groups == group)
        name, words = namer.describe(members, centres[group])
        typical = passages.firsts[_typical(space, members, strengths[members])]
        themes.append(
            Theme(
                name=edited.name(group, name) or f"Theme {done + 1}",
                words=words,
                rows=int(rows[group]),
                typical=tuple(typical.tolist()),
                stability=float(stability[group]) if len(members) >= FEWEST_TO_HOLD else 0.0,
                anchor=anchor_of(edited.prints[members]),
                origin=int(origins[group]),
            )
        )
    terms = map_terms(namer, search, division)
    drawn = map_words(namer, search, terms, groups, places)
    unedited = map_words(namer, search, terms, division, origins) if notes.edits else drawn
    return Themes(
        passages=passages,
        themes=tuple(themes),
        labels=np.append(places[groups], NO_GROUP)[passages.distinct],
        strengths=np.append(strengths.clip(0), 0)[passages.distinct],
        vectors=vectors,
        centres=centres[shown],
        map=drawn,
        unedited_map=unedited,
        vector_of=embedding.vector_of,
        chosen_count=count,
        recipe=recipe(embedding, notes),
        methods=methods(embedding, search, notes, count),
        hidden=tuple(edited.hidden.values()),
        unplaced=unplaced,
    )


def check_count(count: int | None) -> None:
    if count is not None and not (isinstance(count, int) and FEWEST_THEMES <= count <= MOST_THEMES):
        raise InputError(
            f"count must be a whole number from {FEWEST_THEMES} to {MOST_THEMES}, not {count!r}."
        )


def _rows(groups: Ints, passages: Passages) -> Ints:
    """How many passages each group has, repeated ones too."""
    return np.bincount(np.append(groups, NO_GROUP)[passages.distinct] + 1)[1:]


def _stability(search: Search, groups: Ints, count: int, is_edited: bool) -> Steps[Floats]:
    """A merged or split theme is held against resamples with as many themes as there are now."""
    ours = groups[search.searched]
    counts = {count, np.clip(len(np.unique(ours)), 1, MOST_THEMES)} if is_edited else {count}
    best = np.zeros(groups.max() + 1)
    for number in counts:
        trials = yield from as_part(search.resampled(min(number, len(ours) // 2)), 0.8, 0.8)
        found = np.mean([overlaps(ours, trial) for trial in trials], axis=0)
        best[: len(found)] = np.maximum(best[: len(found)], found)
    return best


def _typical(space: Space, members: Ints, strengths: Floats) -> Ints:
    """The strongest passages, but for those much shorter than most, or with the same terms."""
    uses = space.terms.uses
    lengths = np.diff(uses.indptr)[members]
    best = members[np.lexsort((-strengths, lengths < np.median(lengths) / 2))][:TYPICAL_AMONG]
    different: dict[bytes, int] = {}
    for i in best.tolist():
        different.setdefault(uses.indices[uses.indptr[i] : uses.indptr[i + 1]].tobytes(), i)
    return np.array(list(different.values())[:TYPICAL])
