"""The shipped English vectors: their scores, the time to open them, and what a head start adds.

    python -m benchmarks.english [TABLE ...] [--novel FILE]

Each TABLE is a file of labelled documents, such as news. It is cut into texts of about 3,000 words,
and each is trained from random and from the head start. Purity is the share of a topic word's
nearest topic words that have its label. Which label a word has is decided in two ways: by the whole
table, or by the short text alone, where words also earn it just by sharing a document.
A novel is trained on, and then its ten resamples are timed.
"""

import argparse
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np
from gensim.models import KeyedVectors
from gensim.test.utils import datapath

from benchmarks.report import print_table
from w2v_core import Settings, load_vectors, train
from w2v_core.arrays import Ints
from w2v_core.corpus.groups import LEAST_SHARE
from w2v_core.corpus.prepare.text import TextCorpus, build_corpus
from w2v_core.grouping import NO_GROUP
from w2v_core.measures.quality import carry_over, score_groups
from w2v_core.project import open_places
from w2v_core.queries.stability import resampled_vectors
from w2v_core.reading.files import Reading
from w2v_core.steps import finish

TEXTS, WORDS = 30, 3000
LEAST_USES = 5  # for a short text to label a word; the app's 8 would leave it almost none
OPENING = """
import time, w2v_core
began, used = time.perf_counter(), time.process_time()
w2v_core.load_vectors("english").neighbours("king")
print(f"{time.perf_counter() - began:.2f} s ({time.process_time() - used:.2f} s of CPU)", end="")
"""


def scores() -> Iterator[tuple[str, str]]:
    vectors = load_vectors("english")
    keyed = KeyedVectors(vectors.dim)
    keyed.add_vectors(list(vectors.words), vectors.matrix)
    for name, test in {"WordSim-353": "wordsim353.tsv", "SimLex-999": "simlex999.txt"}.items():
        _, rank, unknown = keyed.evaluate_word_pairs(datapath(test))
        yield name, f"{rank[0]:.3f} ({unknown:.1f}% of the pairs skipped)"
    right, sections = keyed.evaluate_word_analogies(datapath("questions-words.txt"), 30_000)
    asked = len(sections[-1]["correct"]) + len(sections[-1]["incorrect"])
    yield "Analogies among the first 30,000 words", f"{right:.1%} of {asked:,}"
    for a, b, c in [("king", "man", "woman"), ("paris", "france", "germany")]:
        yield f"{a} - {b} + {c}", keyed.most_similar([a, c], [b])[0][0]
    seconds = subprocess.check_output([sys.executable, "-c", OPENING], text=True)
    yield "Opening and a first answer, in a new process", seconds


def short_texts(reading: Reading) -> Iterator[TextCorpus]:
    documents, words = [], 0
    for document in reading.documents:
        documents.append(document)
        words += len(document.text.split())
        if words >= WORDS:
            part = replace(reading, documents=documents, prepared={})
            yield finish(build_corpus(part, Settings()))
            documents, words = [], 0


def own_labels(text: TextCorpus) -> Ints:
    uses = np.zeros((len(text.words), len(text.label_names)))
    np.add.at(uses, (text.tokens, text.sentence_labels.repeat(np.diff(text.offsets))), 1)
    is_topic_word = (text.counts >= LEAST_USES) & (uses.max(axis=1) >= LEAST_SHARE * text.counts)
    return np.where(is_topic_word, uses.argmax(axis=1), NO_GROUP)


def purities(table: str) -> Iterator[list[str]]:
    reading = finish(open_places(table, {})).source
    assert isinstance(reading, Reading)
    whole = finish(build_corpus(reading, Settings()))
    if not whole.groupings:
        raise SystemExit(f"{table} has no column of labels.")
    found: dict[str, list[list[float | None]]] = {"the whole table": [], "the short text": []}
    for text in islice(short_texts(reading), TEXTS):
        ends = [train(text, start=start).latest.centre for start in ("random", "english")]
        carried = carry_over(whole.groupings[reading.labelled_by], whole.words, text.words).labels
        for pairs, labels in zip(found.values(), (carried, own_labels(text)), strict=True):
            pair = [score_groups(rows, labels, text.counts).purity for rows in ends]
            pairs += [pair] * (None not in pair)
    for judge, pairs in found.items():
        random, head_start = np.array(pairs, float).T
        lifts = head_start - random
        error = lifts.std(ddof=1) / np.sqrt(len(lifts))
        figures = [f"{random.mean():.2f}", f"{head_start.mean():.2f}"]
        better = f"{np.count_nonzero(lifts > 0)} of {len(lifts)}"
        yield [reading.name, judge, *figures, f"{lifts.mean():+.3f} ± {error:.3f}", better]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", metavar="TABLE")
    parser.add_argument("--novel", metavar="FILE")
    args = parser.parse_args()
    tables = args.tables
    print_table(["Measure", "english"], scores())
    if args.novel:
        run, began = train(args.novel), time.perf_counter()
        finish(resampled_vectors(run))
        print(f"Ten resamples of {run.corpus.name}: {time.perf_counter() - began:.2f} s\n")
    if tables:
        header = ["Table", "Words labelled by", "From random", "Head start", "Lift", "Better in"]
        print_table(header, (row for table in tables for row in purities(table)))


if __name__ == "__main__":
    main()
