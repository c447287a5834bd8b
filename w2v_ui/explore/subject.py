"""What the page explores: the visitor's run, or vectors from a file."""

from dataclasses import dataclass

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.grouping import Grouping
from w2v_core.training.run import Run
from w2v_core.vectors import Vectors
from w2v_ui.widgets import word_groups

FILE_MAP_WORDS = 1000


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

    @property
    def map_words(self) -> Ints:
        """The ids of the words worth drawing, most telling first."""
        if self.run:
            return self.run.corpus.map_words
        return np.arange(min(len(self.vectors), FILE_MAP_WORDS))

    def groupings(self) -> dict[str, Grouping]:
        return word_groups.groupings(self.run) if self.run else {}
