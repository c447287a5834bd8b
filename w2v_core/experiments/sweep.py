"""Train every value of one setting with several seeds, and keep a few numbers from each run.

>>> from w2v_core.steps import finish
>>> corpus = finish(load_corpus("topics", Settings()))
>>> sweep = finish(Sweep("topics", corpus, Settings(), Plan("k", (1, 5), seeds=2)).steps())
>>> [(point.value, point.settings.seed) for point in sweep.points]
[(1, 1), (5, 1), (1, 2), (5, 2)]
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import Busy, InputError
from w2v_core.experiments.sweep_plan import Plan, SwitchedOff, spell, sweepable, switch_for
from w2v_core.grouping import Grouping
from w2v_core.maps.still_map import StillMap, grouped_map_words
from w2v_core.measures.clusters import CLUSTERS, find_clusters
from w2v_core.measures.quality import Measures, carry_over, measure
from w2v_core.settings import Settings
from w2v_core.sources import Source, corpus_values, load_corpus
from w2v_core.steps import Progress, Steps, as_part
from w2v_core.training.run import Run


@dataclass(frozen=True)
class Point:
    """One run of a sweep. It has either measures or a problem."""

    value: Any
    settings: Settings  # resolved, if the run could start
    measures: Measures | None = None
    problem: str = ""


class Sweep:
    """Other threads may read `points` and `maps` while it runs: they only grow.

    `corpus` is what `source` gives with `settings`. Runs are judged by `groupings`, or else by the
    corpus's own, or else by `clusters` clusters found in one more run, with `settings` as they are.
    """

    def __init__(
        self,
        source: Source,
        corpus: Corpus,
        settings: Settings,
        plan: Plan,
        groupings: Mapping[str, Grouping] | None = None,
        clusters: int = 10,
    ) -> None:
        if plan.setting not in sweepable(source):
            names = ", ".join(sweepable(source))
            raise InputError(f"{plan.setting} does nothing to this corpus. Sweep one of {names}.")
        if switch := switch_for(plan.setting, settings):
            raise SwitchedOff(plan.setting, switch)
        self.plan, self.settings = plan, plan.held_still(settings, corpus)
        self.groupings = dict(groupings or corpus.groupings)
        self.grouping_names = tuple(self.groupings) or (CLUSTERS,)
        self.shaping = tuple(dict(corpus_values(source, settings)))  # the corpus's own settings
        self.points: list[Point] = []
        self.maps: dict[Any, StillMap] = {}  # for each value, from its first run that worked
        self._inputs: tuple[Source, Corpus] | None = (source, corpus)
        self._clusters = clusters

    @property
    def done(self) -> bool:
        return len(self.points) == self.plan.runs

    def steps(self) -> Steps["Sweep"]:
        assert self._inputs is not None, "a sweep runs once"
        # A finished sweep may be cached for long, and should not keep a large text alive.
        (source, base), self._inputs = self._inputs, None
        start = 0.0 if self.groupings else 1 / (self.plan.runs + 1)
        if not self.groupings:
            run = yield from as_part(Run(base, self.settings).steps(), 0, start, "Finding clusters")
            self.groupings[CLUSTERS] = find_clusters(run, self._clusters).grouping
            del run

        corpus, shaped_by = base, corpus_values(source, self.settings)
        edges = np.linspace(start, 1, self.plan.runs + 1).tolist()
        for n, (value, repeat) in enumerate(self._order(base)):
            label = f"Run {n + 1} of {self.plan.runs}: {self.plan.setting} = {spell(value)}"
            yield Progress(edges[n], label)
            settings = self.plan.settings_for(self.settings, value, repeat)
            try:
                if corpus_values(source, settings) != shaped_by:
                    loading = load_corpus(source, settings)
                    corpus = yield from as_part(loading, edges[n], edges[n], label)
                    shaped_by = corpus_values(source, settings)
                run = Run(corpus, settings)
                settings = run.settings
                yield from as_part(run.steps(), edges[n], edges[n + 1], label)
            except Busy:  # it says nothing of this value, and may work later
                raise
            except InputError as error:
                self.points.append(Point(value, settings, problem=str(error)))
            else:
                self._record(value, run, base)
                del run
        return self

    def _order(self, base: Corpus) -> list[tuple[Any, int]]:
        """A seed at a time, so that the whole curve shows early and then sharpens.

        But a real text is slow to prepare, so if the setting shapes it, a value at a time.
        """
        values, repeats = self.plan.values, range(1, self.plan.seeds + 1)
        if not base.synthetic and self.plan.setting in self.shaping:
            return [(value, repeat) for value in values for repeat in repeats]
        return [(value, repeat) for repeat in repeats for value in values]

    def _record(self, value: Any, run: Run, base: Corpus) -> None:
        corpus = run.corpus
        own = corpus.groupings if corpus.synthetic else {}
        groupings = {
            name: own.get(name) or carry_over(grouping, base.words, corpus.words)
            for name, grouping in self.groupings.items()
        }
        if value not in self.maps:
            drawn = StillMap.of(run, grouped_map_words(corpus, groupings), groupings)
            before = next(reversed(self.maps.values()), drawn)
            self.maps = self.maps | {value: drawn.turned_to(before)}
        self.points.append(Point(value, run.settings, measure(run, groupings)))
