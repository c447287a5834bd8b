"""Themes beside all-MiniLM-L6-v2 and beside TF-IDF with SVD, on tables whose labels stay hidden.

    python -m benchmarks.themes LABELLED.csv [MORE.csv ...] [--speed REVIEWS]

Each file has the text in its first column and the label in its second. Every method is told the
true number of labels, and scored by normalised mutual information (NMI) with them, as the mean of
three seeds. A row that gets no theme counts as being in one more group. CPU seconds leave out
imports and loading models. MiniLM takes minutes, so its vectors and seconds are kept for next time.

--speed times the way from a file's bytes to its themes, with every choice automatic. Its tables
are made of the sentences of REVIEWS, dealt at random into rows of four, so that few rows repeat.
"""

import argparse
import csv
import io
import re
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score
from threadpoolctl import threadpool_limits

from benchmarks.minilm import cached_embeddings
from benchmarks.report import print_table
from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.builtin.download import cached
from w2v_core.cosines import unit
from w2v_core.grouping import NO_GROUP
from w2v_core.notes import ThemeNotes
from w2v_core.reading.files import read_files
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.themes import themes_of

SEEDS = 3
SVD_DIM = 100
SIZES, ROW_SENTENCES = (10_000, 200_000), 4
Method = Callable[[int], Ints]  # from a seed to a group for each row


def ours(table: bytes, notes: ThemeNotes, seed: int) -> Ints:
    reading = finish(read_files([("texts.csv", table)]))
    return finish(themes_of(reading, Settings(seed=seed), notes)).labels


def k_means(vectors: Floats, count: int, seed: int) -> Ints:
    return KMeans(count, n_init=3, random_state=seed).fit_predict(vectors)


def tf_idf(texts: list[str], count: int, seed: int) -> Ints:
    weights = TfidfVectorizer(stop_words="english", sublinear_tf=True, min_df=2)
    vectors = TruncatedSVD(SVD_DIM, random_state=seed).fit_transform(weights.fit_transform(texts))
    return k_means(unit(vectors), count, seed)


def unlabelled(texts: list[str]) -> bytes:
    table = io.StringIO()
    csv.writer(table).writerows([text] for text in ["text", *texts])
    return table.getvalue().encode()


def scored(method: Method, labels: list[str], seconds_before: float = 0) -> list[str]:
    began = time.process_time()
    found = [method(seed) for seed in range(SEEDS)]
    seconds = seconds_before + (time.process_time() - began) / SEEDS
    return [
        "/".join(dict.fromkeys(str(groups.max() + 1) for groups in found)),
        f"{np.mean([normalized_mutual_info_score(labels, groups) for groups in found]):.3f}",
        f"{np.mean([adjusted_rand_score(*pair) for pair in combinations(found, 2)]):.2f}",
        f"{np.mean(found[0] == NO_GROUP):.1%}",
        f"{seconds:.1f}",
    ]


def compare(path: Path) -> Iterator[list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    texts, labels = [row[0] for row in rows], [row[1] for row in rows]
    table, count = unlabelled(texts), len(set(labels))
    ours(unlabelled(texts[:100]), ThemeNotes(), 0)  # loads English and the compiled trainer
    methods: dict[str, Method] = {
        "ours": partial(ours, table, ThemeNotes(count)),
        "ours, this text alone": partial(ours, table, ThemeNotes(count, text_alone=True)),
        "ours, its own count": partial(ours, table, ThemeNotes()),
        "TF-IDF and SVD": partial(tf_idf, texts, count),
    }
    for name, method in methods.items():
        yield [path.name, name, *scored(method, labels)]
    try:
        vectors, seconds = cached_embeddings(texts, cached("minilm"))
    except ImportError as error:
        print(f"MiniLM is left out, as {error.name} is not installed. See benchmarks/minilm.py.")
    else:
        yield [path.name, "MiniLM", *scored(partial(k_means, vectors, count), labels, seconds)]


def speeds(path: Path) -> Iterator[list[str]]:
    documents = finish(read_files([(path.name, path.read_bytes())])).documents
    sentences = [part for one in documents for part in re.split(r"(?<=[.!?])\s+", one.text)]
    ours(unlabelled(sentences[:100]), ThemeNotes(), 0)
    for size in SIZES:
        dealt = np.random.default_rng(0).integers(len(sentences), size=(size, ROW_SENTENCES))
        table = unlabelled([" ".join(sentences[i] for i in row) for row in dealt.tolist()])
        began = np.array([time.perf_counter(), time.process_time()])
        ours(table, ThemeNotes(), 0)
        seconds = [time.perf_counter(), time.process_time()] - began
        yield [f"{size:,}", f"{len(table) / 1e6:.1f}", *(f"{taken:.1f}" for taken in seconds)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", type=Path, metavar="LABELLED.csv")
    parser.add_argument("--speed", type=Path, metavar="REVIEWS")
    args = parser.parse_args()
    header = ["Table", "Method", "Themes", "NMI", "Seeds agree (ARI)", "No theme", "CPU seconds"]
    with threadpool_limits(1):
        if args.tables:
            print_table(header, (row for path in args.tables for row in compare(path)))
        if args.speed:
            print_table(["Rows", "MB", "Seconds", "CPU seconds"], speeds(args.speed))


if __name__ == "__main__":
    main()
