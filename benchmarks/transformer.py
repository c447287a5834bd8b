"""How long the transformer takes to place 50 uses of a word. Run `w2v transformer` first.

    python -m benchmarks.transformer

The uses come from `speeches`, whose long sentences fill all that the transformer is shown. The time
covers finding them, the worker process on one thread, and the maps. Each is the median of three.
"""

import statistics
import time

from benchmarks.report import print_table
from w2v_core import context
from w2v_core.context import placing, senses
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Settings
from w2v_core.sources import load_corpus
from w2v_core.steps import finish

TARGET_SECONDS = 2
REPEATS = 3


def timed(corpus: Corpus, word: str) -> tuple[float, float]:
    """Seconds by the clock, and on the worker's processor."""
    began, began_cpu = time.perf_counter(), sum(p.cpu_seconds() for p in placing.WORKERS.idle)
    placed = finish(context.place(context.uses_in_corpus(corpus, corpus.ids[word])))
    senses.layer_maps(placed), senses.found_senses(placed)
    assert len(placed.uses) == 50
    return time.perf_counter() - began, placing.WORKERS.idle[0].cpu_seconds() - began_cpu


def main() -> None:
    corpus = finish(load_corpus("speeches", Settings()))
    rows = [["bank, with loading", *(f"{t:.2f}" for t in timed(corpus, "bank")), ""]]
    for word in ("bank", "right", "interest"):
        times = zip(*(timed(corpus, word) for _ in range(REPEATS)), strict=True)
        rows.append([word, *(f"{statistics.median(t):.2f}" for t in times), str(TARGET_SECONDS)])
    print_table(["50 uses of", "Seconds", "Worker's CPU seconds", "Target"], rows)
    print(f"\nThe worker holds {placing.WORKERS.idle[0].rss() / 1e6:.0f} MB.")


if __name__ == "__main__":
    main()
