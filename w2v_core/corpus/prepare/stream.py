"""A text on its way to becoming a corpus: each stage of preparation turns one into the next."""

from dataclasses import dataclass, replace

import numpy as np

from w2v_core.arrays import Floats, Ints

GONE = -1  # in place of a word's id: leave this token out


@dataclass(frozen=True, eq=False)
class Stream:
    words: list[str]
    ids: Ints
    touches_next: np.ndarray
    offsets: Ints
    counts: Ints
    capitalised: Floats  # for each word, the share of its mid-sentence uses with a capital
    lean: bool  # nothing will look back at this stage, so the next may overwrite its arrays

    def writable(self) -> "Stream":
        if self.lean:
            return self
        ids, touches_next, offsets = self.ids.copy(), self.touches_next.copy(), self.offsets.copy()
        return replace(self, ids=ids, touches_next=touches_next, offsets=offsets)

    def renumbered(self, new_ids: Ints, words: list[str], capitalised: Floats) -> "Stream":
        """Overwrite a writable stream. Sentences stay, even those whose tokens have all GONE."""
        from w2v_core.corpus.prepare.loops import renumber  # numba is slow to import

        # GONE is also an index: that of the spare entry at the end of both arrays.
        new_ids, counts = np.append(new_ids, GONE).astype(np.int32), np.zeros(len(words) + 1, int)
        kept = renumber(self.ids, self.touches_next, self.offsets, new_ids, counts)
        ids, touches_next = self.ids[:kept], self.touches_next[:kept]
        return Stream(words, ids, touches_next, self.offsets, counts[:-1], capitalised, self.lean)

    def only(self, chosen: Ints) -> "Stream":
        """Only these words, numbered in this order."""
        new_ids = np.full(len(self.words), GONE)
        new_ids[chosen] = np.arange(len(chosen))
        words = [self.words[i] for i in chosen.tolist()]
        return self.writable().renumbered(new_ids, words, self.capitalised[chosen])
