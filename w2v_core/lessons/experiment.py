"""Train a lesson's runs, and measure every number that the lesson shows or quotes."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from w2v_core import context, english
from w2v_core.comparison import Comparison, comparison_of
from w2v_core.context import Placed
from w2v_core.lessons.claims import Claim, Number
from w2v_core.lessons.header import at
from w2v_core.lessons.lesson import Lesson
from w2v_core.lessons.proofreading import load_corpora, proofread
from w2v_core.lessons.prose import QUOTED_NUMBER
from w2v_core.lessons.quantities import USES
from w2v_core.notes import ComparisonNotes
from w2v_core.settings import later_seed
from w2v_core.sources import reading_of
from w2v_core.steps import Progress, Steps, as_part
from w2v_core.training.run import Run
from w2v_core.vectors import Vectors

# Even a still picture needs a few snapshots: the final loss is the mean since the one before.
SNAPSHOTS, SNAPSHOTS_TO_WATCH = 12, 60
PREPARING = 0.2  # of the progress bar


@dataclass(frozen=True, eq=False)
class Outcome:
    lesson: Lesson
    runs: tuple[Run, ...]  # none if the lesson is on `english`
    values: Mapping[Number, float]
    slips: tuple[str, ...]  # mistakes in the file that did not stop the experiment
    placed: Placed | None = None  # the uses, if the lesson has any
    comparison: Comparison | None = None  # of its sides, likewise

    @property
    def broken_claims(self) -> list[Claim]:
        return [claim for claim in self.lesson.claims if not claim.holds(self.values)]

    @property
    def nbytes(self) -> int:
        compared = self.comparison.compared.nbytes if self.comparison else 0
        return compared + sum(run.nbytes + run.corpus.nbytes for run in self.runs)

    def vectors(self, run: int) -> Vectors:
        return self.runs[run].vectors if self.runs else english.vectors()

    def spell(self, number: Number) -> str:
        return number.measure.spell(self.values[number])

    def fill_in(self, text: str) -> str:
        """The text with each {{topic_gap[1]}} replaced by what was measured."""
        return QUOTED_NUMBER.sub(lambda found: self.spell(Number.parse(found[1])), text)


def run_experiment(lesson: Lesson, repeat: int = 0) -> Steps[Outcome]:
    """`repeat` is added to each run's seed, to see whether the result was luck."""
    watched = {"player", "loss"}.intersection(lesson.pictures)
    corpora = yield from as_part(load_corpora(lesson), 0, PREPARING)
    slips = proofread(lesson, corpora)
    edges = np.linspace(PREPARING, 1, len(corpora) + 1).tolist()
    runs = []
    for n, (label, settings) in enumerate(lesson.runs if lesson.trains else ()):
        settings = settings.replace(seed=later_seed(settings.seed, repeat))
        with at(f"run {n + 1}"):
            run = Run(corpora[n], settings, SNAPSHOTS_TO_WATCH if watched else SNAPSHOTS)
        label = f"Training: {label}"
        runs.append((yield from as_part(run.steps(), edges[n], edges[n + 1], label)))

    placed = (yield from context.place(lesson.uses)) if lesson.uses else None
    comparison = (yield from _compare(lesson, repeat)) if lesson.sides else None
    values = {}
    for number, place in lesson.numbers.items():
        yield Progress(1.0, "Measuring")
        with at(place):
            model = runs[number.run] if runs else english.vectors()
            measured = placed if placed and number.measure.needs == USES else model
            values[number] = number.measure.of(comparison or measured, lesson.words)
    return Outcome(lesson, tuple(runs), values, tuple(slips), placed, comparison)


def _compare(lesson: Lesson, repeat: int) -> Steps[Comparison]:
    settings = lesson.runs[0].settings
    settings = settings.replace(seed=later_seed(settings.seed, repeat))
    reading = yield from reading_of(lesson.corpus, settings)
    with at("sides"):
        notes = ComparisonNotes("year", lesson.sides, lesson.words[0])
        return (yield from comparison_of(reading, settings, notes))
