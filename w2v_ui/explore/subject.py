"""What the page explores: the visitor's run, general English, or vectors from a file."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.grouping import Grouping
from w2v_core.slurs import is_slur
from w2v_core.training.run import Run
from w2v_core.vectors import Vectors
from w2v_ui.widgets import word_groups

FILE_MAP_WORDS = 1000
ENGLISH_MAP_WORDS = range(300, 700)  # past "the" and "of"


@dataclass(frozen=True, eq=False)
class Subject:
    name: str
    vectors: Vectors
    typed: dict[str, str]  # the words in each box, which stay with the corpus or the file
    run: Run | None = None
    built_in: bool = False  # only then do typed words go into a link

    @property
    def corpus(self) -> Corpus | None:
        return self.run.corpus if self.run else None

    @cached_property
    def map_words(self) -> Ints:
        """The ids of the words worth drawing, most telling first."""
        if self.run:
            return self.run.corpus.map_words
        first = range(min(len(self.vectors), FILE_MAP_WORDS))
        return self.without_slurs(np.array(ENGLISH_MAP_WORDS if self.built_in else first))

    def without_slurs(self, ids: Ints) -> Ints:
        return ids[np.array([not is_slur(self.vectors.words[i]) for i in ids], bool)]

    def groupings(self) -> dict[str, Grouping]:
        return word_groups.groupings(self.run) if self.run else {}
