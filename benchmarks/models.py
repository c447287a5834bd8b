"""word2vec's relatives: each on `grammar`, counts' memory, and GloVe beside Stanford's C.

    python -m benchmarks.models [TEXT] [--stanford BUILD] [--only grammar|counts|glove]

BUILD is the folder of programs that `make` leaves in github.com/stanfordnlp/GloVe. Both GloVes get
the same tokens and one thread, with dimension 100, window 10, x_max 10, rate 0.05 and 15 epochs.
Times are CPU seconds from tokens to vectors: counting, shuffling and training. Stanford's count of
the vocabulary is left out, as is our preparation of the text. On 8 million words its C takes about
nine minutes; all the rest takes one.

Memory is the peak resident size of a process of its own, with the corpus and the libraries.
gensim's evaluator gives the scores, as in benchmarks/quality.py.
"""

import argparse
import multiprocessing
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.report import print_table
from w2v_core.arrays import Floats
from w2v_core.corpus.builtin.synthetic import grammar
from w2v_core.corpus.corpus import Corpus
from w2v_core.cosines import group_cosines
from w2v_core.project import open_places
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.training.run import Run

SEEDS = 5
SETTINGS = Settings(
    dim=100, window=10, epochs=15, learning_rate=0.05, x_max=10, fit_zeros=False,
    min_count=5, phrases=0,
)  # fmt: skip


def timed(corpus: Corpus, settings: Settings) -> tuple[Run, float]:
    with threadpool_limits(1):
        began = time.process_time()
        run = finish(Run(corpus, settings).steps())
        return run, time.process_time() - began


def on_grammar() -> Iterator[list[str]]:
    corpus = grammar(Settings())
    for model in Settings.knobs()["model"].choices:
        runs = [timed(corpus, Settings(model=model, window=10, seed=n)) for n in range(SEEDS)]
        labels = corpus.groupings["topic"].labels
        cosines = (group_cosines(run.vectors.matrix, labels) for run, _ in runs)
        gaps = [found.gap for found in cosines if found]
        milliseconds = 1000 * statistics.median(seconds for _, seconds in runs)
        yield [model, f"{min(gaps):.2f} to {max(gaps):.2f}", f"{milliseconds:.0f}"]


def _train(corpus: Corpus, settings: Settings) -> tuple[Floats, float, float]:
    timed(grammar(Settings()), settings.replace(epochs=1))  # imports and compiling
    _ = corpus.map_words  # the corpus's own work, done once however many runs follow
    run, seconds = timed(corpus, settings)
    status = Path("/proc/self/status").read_text()  # getrusage would count the parent's peak too
    return run.vectors.matrix, seconds, int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def ours(corpus: Corpus, settings: Settings) -> tuple[Floats, float, float]:
    """The vectors, the CPU seconds and the peak megabytes."""
    bare = Corpus(corpus.name, corpus.words, corpus.tokens, corpus.offsets)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_train, bare, settings).result()


def stanfords(corpus: Corpus, settings: Settings, build: Path) -> tuple[Floats, float]:
    commands = [
        (f"cooccur -vocab-file vocab -window-size {settings.window} -memory 4", "text", "counts"),
        ("shuffle -memory 4 -seed 1", "counts", "shuffled"),
        (
            f"glove -vocab-file vocab -input-file shuffled -save-file vectors -binary 1 -seed 1 "
            f"-threads 1 -vector-size {settings.dim} -x-max {settings.x_max} "
            f"-eta {settings.learning_rate} -iter {settings.epochs}",
            "vocab",
            "log",
        ),
    ]
    words = np.array(corpus.words, object)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lines = (" ".join(words[corpus.sentence(i)]) for i in range(corpus.sentence_count))
        (folder / "text").write_text("\n".join(lines) + "\n", "utf-8")
        counted = zip(words, corpus.counts, strict=True)
        (folder / "vocab").write_text("".join(f"{w} {count}\n" for w, count in counted), "utf-8")
        began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        for command, source, target in commands:
            program, *flags = command.split()
            with (folder / source).open() as given, (folder / target).open("w") as made:
                subprocess.run(
                    [build.resolve() / program, *flags, "-verbose", "0"],
                    stdin=given, stdout=made, stderr=subprocess.DEVNULL, cwd=folder, check=True,
                )  # fmt: skip
        seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - began
        tables = np.fromfile(folder / "vectors.bin").reshape(2, len(words), -1)
    return tables[:, :, :-1].sum(axis=0), seconds  # the last column is the bias


def on_text(corpus: Corpus, models: list[str], build: Path | None) -> Iterator[list[str]]:
    from gensim.models import KeyedVectors

    from benchmarks.quality import scores

    def row(name: str, matrix: Floats, seconds: float) -> list[str]:
        vectors = KeyedVectors(matrix.shape[1])
        vectors.add_vectors(list(corpus.words), matrix)
        return scores(name, vectors, seconds)

    for model in models:
        matrix, seconds, megabytes = ours(corpus, SETTINGS.replace(model=model))
        yield [*row(model, matrix, seconds), f"{megabytes:,.0f}"]
        if model == "glove" and build:
            matrix, theirs = stanfords(corpus, SETTINGS, build)
            yield [*row(f"Stanford's C, {theirs / seconds:.1f}× as long", matrix, theirs), ""]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", nargs="?", default="speeches")
    parser.add_argument("--stanford", type=Path, metavar="BUILD")
    parser.add_argument("--only", choices=("grammar", "counts", "glove"))
    args = parser.parse_args()
    if args.only in (None, "grammar"):
        print_table(["Model", f"Topic gap at window 10, {SEEDS} seeds", "CPU ms"], on_grammar())
    if models := [model for model in ("counts", "glove") if args.only in (None, model)]:
        corpus = finish(finish(open_places(args.text, SETTINGS.changed())).prepared())
        print(f"\n{corpus.name}: {len(corpus.tokens):,} tokens, {len(corpus.words):,} words")
        header = ["Model", "WordSim-353", "SimLex-999", "Analogies", "CPU seconds", "Peak MB"]
        print_table(header, on_text(corpus, models, args.stanford))


if __name__ == "__main__":
    main()
