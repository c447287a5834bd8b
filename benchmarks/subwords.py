"""fastText or hierarchical softmax beside gensim's, in time and in quality.

    python -m benchmarks.subwords fasttext|tree|tree-cbow FILE [--rare-words CSV]

Both trainers get the same tokens and gensim's defaults, on one thread. Ours is timed as a whole
run, with cutting the words into pieces, the loss and 60 snapshots; gensim's is `train` alone.
gensim's evaluator scores WordSim-353 and the Google analogies among the 30,000 commonest words.
Rare Words (Luong et al. 2013) is a CSV with the columns word1, word2 and similarity; a pair with a
word that has no vector counts as cosine 0. On 8 million words gensim takes one to four minutes.
"""

import argparse
import csv
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from gensim.models import FastText, KeyedVectors, Word2Vec
from gensim.test.utils import datapath
from scipy.stats import spearmanr
from threadpoolctl import threadpool_limits

from benchmarks.report import print_table
from benchmarks.trainer import GENSIM_DEFAULTS, load_text, word_lists
from w2v_core.corpus.corpus import Corpus
from w2v_core.steps import finish
from w2v_core.training.run import Run
from w2v_core.vectors import UnknownWord

# Our settings, gensim's class and its settings.
COMPARISONS: dict[str, tuple[dict[str, Any], Any, dict[str, int]]] = {
    "fasttext": ({"model": "fasttext"}, FastText, {"sg": 1}),
    "tree": ({"objective": "hierarchical"}, Word2Vec, {"sg": 1, "hs": 1, "negative": 0}),
    "tree-cbow": (
        # gensim gives each word the whole of the mean's gradient, and we give it its share.
        {"objective": "hierarchical", "architecture": "cbow", "learning_rate": 0.05},
        Word2Vec,
        {"sg": 0, "hs": 1, "negative": 0},
    ),
}


def rare_words_score(path: Path | None, cosine: Callable[[str, str], float]) -> str:
    if path is None:
        return "–"
    rows = list(csv.DictReader(path.read_text("utf-8").splitlines()))
    cosines = [0.0] * len(rows)
    for n, row in enumerate(rows):
        with suppress(KeyError, UnknownWord):
            cosines[n] = cosine(row["word1"], row["word2"])
    return f"{spearmanr(cosines, [float(row['similarity']) for row in rows])[0]:.3f}"


def scores(words: list[str], matrix: Any) -> list[str]:
    vectors = KeyedVectors(matrix.shape[1])
    vectors.add_vectors(words, matrix)
    similarity = vectors.evaluate_word_pairs(datapath("wordsim353.tsv"))[1][0]
    right, _ = vectors.evaluate_word_analogies(datapath("questions-words.txt"), 30_000)
    return [f"{similarity:.3f}", f"{right:.1%}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("comparison", choices=COMPARISONS)
    parser.add_argument("file")
    parser.add_argument("--rare-words", type=Path)
    args = parser.parse_args()
    changes, kind, options = COMPARISONS[args.comparison]
    corpus, settings = load_text(args.file), GENSIM_DEFAULTS.replace(**changes)
    words = list(corpus.words)
    _ = corpus.map_words  # the corpus's own work, done once however many runs follow
    tiny = Corpus.from_sentences("compiling", [["a", "b"]])
    finish(Run(tiny, settings.replace(subsample=0)).steps())

    began = time.process_time()
    vectors = finish(Run(corpus, settings).steps()).vectors
    ours = time.process_time() - began

    model = kind(**options, workers=1, min_count=1)
    model.build_vocab_from_freq(dict(zip(words, corpus.counts.tolist(), strict=True)))
    sentences, began = word_lists(corpus, len(corpus.tokens)), time.process_time()
    model.train(sentences, total_words=len(corpus.tokens), epochs=settings.epochs)
    theirs = time.process_time() - began

    results = [
        ("ours", vectors.matrix, vectors.cosine, ours),
        ("gensim", model.wv[words], model.wv.similarity, theirs),
    ]
    rows = (
        [name, *scores(words, matrix), rare_words_score(args.rare_words, cosine), f"{seconds:.1f}"]
        for name, matrix, cosine, seconds in results
    )
    print_table(["Trainer", "WordSim-353", "Analogies", "Rare Words", "CPU seconds"], rows)
    print(f"\nOurs is {theirs / ours:.1f} times as fast.")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
