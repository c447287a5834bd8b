"""Rename, merge, split and hide. An edit knows its themes by their passages, not their numbers.

So it finds them again after retraining, or with another count, while they are much the same.
"""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.grouping import NO_GROUP
from w2v_core.notes import ThemeAnchor, ThemeEdit, ThemeNotes
from w2v_core.reading.documents import Reading
from w2v_core.themes.passages import Passages
from w2v_core.themes.result import Theme

ANCHOR_ROWS = 60
SAME_THEME = 0.4  # the least overlap (Jaccard) between a theme then and a theme now


def renamed(notes: ThemeNotes, theme: Theme, name: str) -> ThemeNotes:
    """An empty name brings the automatic one back."""
    return _with(notes, "rename", [theme], " ".join(name.split()))


def merged(notes: ThemeNotes, themes: Sequence[Theme]) -> ThemeNotes:
    return _with(notes, "merge", themes)


def split(notes: ThemeNotes, theme: Theme) -> ThemeNotes:
    return _with(notes, "split", [theme])


def hidden(notes: ThemeNotes, theme: Theme) -> ThemeNotes:
    return _with(notes, "hide", [theme])


def without(notes: ThemeNotes, edit: int) -> ThemeNotes:
    """Undo an edit, given by its place in the notes."""
    return replace(notes, edits=notes.edits[:edit] + notes.edits[edit + 1 :])


def carried_over(notes: ThemeNotes, reading: Reading) -> ThemeNotes:
    """What still applies to another file, such as the same table with more rows."""
    prints = set(fingerprints(Passages.of(reading).texts).tolist())

    def is_there(anchor: ThemeAnchor) -> bool:
        return len(prints.intersection(anchor.rows)) >= SAME_THEME * len(anchor.rows)

    kept = tuple(edit for edit in notes.edits if all(map(is_there, edit.themes)))
    return replace(notes, edits=kept) if kept else ThemeNotes()


def describe(edit: ThemeEdit) -> str:
    names = " and ".join(f"“{anchor.name}”" for anchor in edit.themes)
    return f"{edit.action.capitalize()} {names}" + (f" to “{edit.name}”" if edit.name else "")


def _with(notes: ThemeNotes, action: str, themes: Sequence[Theme], name: str = "") -> ThemeNotes:
    anchors = tuple(ThemeAnchor(t.name, t.anchor[0], t.anchor[1:]) for t in themes)
    return replace(notes, edits=(*notes.edits, ThemeEdit(action, anchors, name)))


def fingerprints(texts: Sequence[str]) -> Ints:
    return np.array([zlib.crc32(text.encode(errors="replace")) for text in texts], np.int64)


def anchor_of(prints: Ints) -> tuple[int, ...]:
    """A theme's size, then its lowest fingerprints, which are as good as a random sample."""
    return len(prints), *np.sort(prints)[:ANCHOR_ROWS].tolist()


@dataclass
class Edited:
    """A division of the different passages, as the edits so far have left it."""

    labels: Ints
    prints: Ints  # of each different passage
    names: dict[int, str] = field(default_factory=dict)
    families: dict[int, str] = field(default_factory=dict)  # a half keeps its whole's given name
    hidden: dict[int, str] = field(default_factory=dict)
    renamed_rows: dict[int, set[int]] = field(default_factory=dict)  # of each name's anchor

    def apply(self, edit: ThemeEdit, halve: Callable[[Ints], Ints]) -> bool:
        """False if it cannot be placed. `halve` gives 0 or 1 for each of some passages."""
        found = [self.find(anchor) for anchor in edit.themes]
        if not found or NO_GROUP in found:
            return False
        first = found[0]
        if edit.action == "rename":
            rows = set(edit.themes[0].rows)
            if rows.isdisjoint(self.renamed_rows.setdefault(first, rows)):
                return False  # two themes have become one, and it keeps the earlier name
            self.names[first] = edit.name
        elif edit.action == "hide":
            self.hidden[first] = self.names.get(first) or edit.themes[0].name
        elif edit.action == "merge":
            self.renamed_rows.pop(first, None)
            self.labels = np.where(np.isin(self.labels, found), first, self.labels)
            self.names[first] = next(filter(None, map(self.names.get, found)), "")
            self.names = {k: v for k, v in self.names.items() if k == first or k not in found}
        elif edit.action == "split":
            members = np.flatnonzero(self.labels == first)
            moved = members[halve(members) == 1]
            if not 0 < len(moved) < len(members):
                return False
            self.labels = self.labels.copy()
            self.labels[moved] = second = self.labels.max() + 1
            if family := self.names.pop(first, None) or self.families.get(first):
                self.families[first] = self.families[second] = family
            self.renamed_rows.pop(first, None)
        else:
            return False
        return True

    def name(self, group: int, automatic: str) -> str:
        family = self.families.get(group)
        return self.names.get(group) or ": ".join(filter(None, [family, automatic]))

    def find(self, anchor: ThemeAnchor) -> int:
        """The theme that is much the same as the anchor's, or NO_GROUP."""
        now = self.labels[np.isin(self.prints, anchor.rows) & (self.labels != NO_GROUP)]
        if not len(now):
            return NO_GROUP
        sizes = np.bincount(self.labels[self.labels != NO_GROUP])
        shared = np.bincount(now, minlength=len(sizes)) / len(anchor.rows) * anchor.size
        shared = np.minimum(shared, sizes)
        overlaps = shared / np.maximum(sizes + anchor.size - shared, 1)
        return int(overlaps.argmax()) if overlaps.max() >= SAME_THEME else NO_GROUP
