"""A long text from its file to saved vectors, beside gensim.

    python -m benchmarks.scale FILE [--workers N] [--without-gensim]

FILE has one sentence or paragraph a line, in lower case and without punctuation, since gensim's
fastest input (`corpus_file`) does no more than cut at spaces. Each side is one new process:
skip-gram, one epoch, dimension 100, window 5, k 5, minimum count 5, binary output. Ours also finds
sentences and, in its first row, phrases, as it does by default.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.report import print_table

OURS = "--dim 100 --epochs 1 --window 5 --k 5 --min-count 5 --subsample 1e-3 --learning-rate 0.025"
GENSIM = """
import sys
from gensim.models import Word2Vec
text, out, workers = sys.argv[1:]
model = Word2Vec(corpus_file=text, sg=1, vector_size=100, epochs=1, workers=int(workers))
model.wv.save_word2vec_format(out, binary=True)
"""


def timed(*arguments: str | Path) -> tuple[float, float]:
    """Seconds, and the peak of resident memory in MB."""
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"This failed: {arguments}")
    return time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e6


def rows(text: Path, workers: str, with_gensim: bool, folder: Path) -> Iterator[list[str]]:
    out, tenth = folder / "vectors.bin", folder / "tenth.txt"
    with text.open("rb") as file:
        tenth.write_bytes(file.read(text.stat().st_size // 10) + file.readline())
    train: tuple[str | Path, ...] = "-m", "w2v_ui.cli", "train", *OURS.split()
    train += "--workers", workers, "--out", out
    timed(*train, "speeches")  # compiles, on a new machine
    commands = {
        "Ours": (*train, text),
        "Ours, without phrases": (*train, text, "--phrases", "0"),
        "Ours, on a tenth": (*train, tenth),
    }
    if with_gensim:
        commands["gensim"] = "-c", GENSIM, text, out, workers
    first = 0.0
    for name, command in commands.items():
        seconds, megabytes = timed(*command)
        first, words = first or seconds, int(out.open("rb").readline().split()[0])
        yield [name, f"{words:,}", f"{seconds:.1f}", f"{seconds / first:.2f}", f"{megabytes:,.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--workers", default="1")
    parser.add_argument("--without-gensim", action="store_true", help="it takes ten minutes a GB")
    args = parser.parse_args()
    header = ["Trainer", "Words with a vector", "Seconds", "Times the first row's", "Peak MB"]
    with tempfile.TemporaryDirectory() as folder:
        print_table(header, rows(args.file, args.workers, not args.without_gensim, Path(folder)))


if __name__ == "__main__":
    main()
