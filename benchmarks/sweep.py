"""How long the one-click sweeps take: 6 values × 5 seeds on `grammar`.

    python -m benchmarks.sweep

The time covers all that the page waits for, on one thread: making each seed's corpus, training,
the measures and the loss floor, the maps, and the effect sentence. The trainer is compiled and the
libraries are imported beforehand. Each figure is the median of three sweeps.
"""

import statistics
import time

from benchmarks.report import print_table
from w2v_core.experiments.sweep import Sweep
from w2v_core.experiments.sweep_plan import Plan
from w2v_core.experiments.sweep_report import Quantity, effect_sentence
from w2v_core.settings import Settings
from w2v_core.sources import load_corpus
from w2v_core.steps import finish

TARGET_SECONDS = 3
REPEATS = 3


def timed(plan: Plan) -> tuple[float, float, float]:
    """Seconds by the clock, on the processor, and in training alone."""
    began, began_cpu = time.perf_counter(), time.process_time()
    corpus = finish(load_corpus("grammar", Settings()))
    sweep = finish(Sweep("grammar", corpus, Settings(), plan).steps())
    effect_sentence(sweep, Quantity("gap", "topic"))
    training = sum(point.measures.seconds for point in sweep.points if point.measures)
    return time.perf_counter() - began, time.process_time() - began_cpu, training


def row(setting: str) -> list[object]:
    plan = Plan.parse(setting)
    times = zip(*(timed(plan) for _ in range(REPEATS)), strict=True)
    return [setting, plan.runs, *(f"{statistics.median(t):.2f}" for t in times), TARGET_SECONDS]


def main() -> None:
    timed(Plan("k", (1, 5), seeds=3))
    header = ["Setting swept", "Runs", "Seconds", "CPU seconds", "Training alone", "Target"]
    print_table(header, map(row, ("k", "window", "exponent")))


if __name__ == "__main__":
    main()
