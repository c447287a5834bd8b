"""Train a lesson's runs, and measure every number that the lesson shows or quotes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from w2v_core.corpus.corpus import Corpus
from w2v_core.lessons.claims import Claim, Number
from w2v_core.lessons.lesson import QUOTED_NUMBER, Lesson
from w2v_core.settings import later_seed
from w2v_core.sources import corpus_values, load_corpus
from w2v_core.steps import Progress, Steps, as_part
from w2v_core.training.run import Run

# Even a still picture needs a few snapshots: the final loss is the mean since the one before.
SNAPSHOTS, SNAPSHOTS_TO_WATCH = 12, 60


@dataclass(frozen=True, eq=False)
class Outcome:
    lesson: Lesson
    runs: tuple[Run, ...]
    values: Mapping[Number, float]

    @property
    def broken_claims(self) -> list[Claim]:
        return [claim for claim in self.lesson.claims if not claim.holds(self.values)]

    @property
    def nbytes(self) -> int:
        return sum(run.nbytes + run.corpus.nbytes for run in self.runs)

    def spell(self, number: Number) -> str:
        return number.measure.spell(self.values[number])

    def fill_in(self, text: str) -> str:
        """The text with each {{topic_gap[1]}} replaced by what was measured."""
        return QUOTED_NUMBER.sub(lambda found: self.spell(Number.parse(found[1])), text)


def run_experiment(lesson: Lesson, repeat: int = 0) -> Steps[Outcome]:
    """`repeat` is added to each run's seed, to see whether the result was luck."""
    watched = {"player", "loss"}.intersection(lesson.pictures)
    corpora: dict[Any, Corpus] = {}
    runs = []
    for n, (label, settings) in enumerate(lesson.runs):
        start, middle, end = ((n + part) / len(lesson.runs) for part in (0, 0.2, 1))
        shape = corpus_values(lesson.corpus, settings)
        if shape not in corpora:
            corpora[shape] = yield from as_part(load_corpus(lesson.corpus, settings), start, middle)
        settings = settings.replace(seed=later_seed(settings.seed, repeat))
        run = Run(corpora[shape], settings, SNAPSHOTS_TO_WATCH if watched else SNAPSHOTS)
        runs.append((yield from as_part(run.steps(), middle, end, f"Training: {label}")))

    values = {}
    for number in sorted(lesson.numbers):
        yield Progress(1.0, "Measuring")
        values[number] = number.measure.of(runs[number.run])
    return Outcome(lesson, tuple(runs), values)
