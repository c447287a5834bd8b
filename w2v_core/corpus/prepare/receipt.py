"""An account of what happened to a text on its way to a corpus."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.corpus.prepare.filters import Filtered
from w2v_core.corpus.prepare.phrases import Candidates
from w2v_core.corpus.prepare.stream import Stream
from w2v_core.corpus.prepare.tokens import Tokens
from w2v_core.settings import Settings


class Phrase(NamedTuple):
    text: str
    together: int
    score: float
    glued: bool
    is_name: bool
    cut_off: float


@dataclass(frozen=True, eq=False)
class Receipt:
    """Tokens add up: read = filtered + glued + rare + kept."""

    tokens: Tokens
    settings: Settings
    filtering: Filtered
    stream: Stream  # after gluing, before rare words go
    candidates: list[Candidates]  # one for each pass
    min_count: int
    phrase_threshold: float

    @property
    def defaults(self) -> dict[str, float]:
        return {"min_count": self.min_count, "phrase_threshold": self.phrase_threshold}

    @property
    def read(self) -> int:
        return len(self.tokens.ids)

    @property
    def filtered(self) -> int:
        """Stop words and dropped numbers."""
        return self.read - len(self.filtering.stream.ids)

    @property
    def glued(self) -> int:
        """Each join makes one token of two."""
        return len(self.filtering.stream.ids) - len(self.stream.ids)

    @property
    def kept(self) -> int:
        return int(self.stream.counts[self.stream.counts >= self.min_count].sum())

    @property
    def rare(self) -> int:
        return len(self.stream.ids) - self.kept

    def rare_words(self) -> Ints:
        """The ids in `stream` of the words under the minimum count, the nearest misses first."""
        counts = self.stream.counts
        rare = np.flatnonzero((counts > 0) & (counts < self.min_count))
        return rare[np.argsort(-counts[rare], kind="stable")]

    def glued_count(self, which_pass: int) -> int:
        """How many of a pass's candidates are glued."""
        return int(np.count_nonzero(self.candidates[which_pass].passing(self.phrase_threshold)))

    def phrases(self, which_pass: int = 0, ranks: slice = slice(None)) -> list[Phrase]:
        """A pass's candidates, best first."""
        candidates = self.candidates[which_pass]
        words, columns = (
            candidates.words,
            (*candidates[1:], candidates.cut_offs(self.phrase_threshold)),
        )
        rows = zip(*(column[ranks].tolist() for column in columns), strict=True)
        return [
            Phrase(f"{words[a]} {words[b]}", together, score, score >= cut_off, is_name, cut_off)
            for a, b, together, score, is_name, cut_off in rows
        ]
