"""The fast engine's words a second beside gensim's, and how it scales with the text.

    python -m benchmarks.trainer [FILE]

Without FILE it trains on `speeches`. Both trainers get the same tokens, vocabulary, settings and
threads: gensim's defaults, apart from what a row names. Words are counted before subsampling.

Our time is the whole run as the app makes it: set-up, loss and 60 snapshots, over the whole text
for up to five epochs. gensim's is `train` alone, with no loss, in the faster of its two input
modes (lists of words, or a file). Its pace is steady, so it reads evenly spaced sentences for
a few seconds. The two take turns three times, and a row shows the turn with the median ratio.
Times are by the clock, so run this on an idle machine. It takes about five minutes.
"""

import argparse
import itertools
import math
import tempfile
import time
import tracemalloc
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import Word2Vec
from threadpoolctl import threadpool_info

from benchmarks.report import print_table
from w2v_core.corpus.corpus import Corpus
from w2v_core.project import open_places
from w2v_core.settings import Settings
from w2v_core.sources import load_corpus
from w2v_core.steps import finish
from w2v_core.training.cost import estimate_seconds
from w2v_core.training.fast.lanes import WIDTH
from w2v_core.training.models import resolve
from w2v_core.training.run import Run
from w2v_core.training.warming import warm_up

GENSIM_DEFAULTS = Settings(
    dim=100, window=5, k=5, epochs=5, learning_rate=0.025, subsample=1e-3, min_count=5, phrases=0
)
HEADLINES: list[dict[str, Any]] = [{}, {"workers": 2}, {"architecture": "cbow"}]
CORNERS = [
    {"dim": dim, "k": k, "window": window}
    for dim, k, window in itertools.product((16, 300), (1, 20), (2, 10))
]


def open_corpus(description: str | None) -> Corpus:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("file", nargs="?", default="speeches")
    return load_text(parser.parse_args().file)


def load_text(place: str) -> Corpus:
    source = finish(open_places(place, {})).source
    corpus = finish(load_corpus(source, GENSIM_DEFAULTS))
    print(f"{corpus.name}: {len(corpus.tokens):,} tokens, {len(corpus.words):,} words")
    return corpus


def word_lists(corpus: Corpus, tokens: float) -> list[list[str]]:
    """About this many tokens, as sentences from all over the text. gensim cuts one at 10,000."""
    words = np.array(corpus.words, object)
    count = math.ceil(corpus.sentence_count * min(tokens / len(corpus.tokens), 1))
    chosen = np.arange(count) * corpus.sentence_count // count
    sentences = (words[corpus.sentence(i)].tolist() for i in chosen.tolist())
    return [s[i : i + 10_000] for s in sentences for i in range(0, len(s), 10_000)]


def untrained_gensim(corpus: Corpus, settings: Settings) -> Word2Vec:
    model = Word2Vec(
        sg=int(settings.architecture == "skipgram"),
        vector_size=settings.dim,
        window=settings.window,
        negative=settings.k,
        alpha=settings.learning_rate,
        sample=settings.subsample,
        workers=settings.workers,
        seed=settings.seed,
        min_count=1,
    )
    model.build_vocab_from_freq(dict(zip(corpus.words, corpus.counts.tolist(), strict=True)))
    model.syn1neg[:] = 0  # touch the memory now, so that a short race does not pay for it
    return model


def gensim_pace(corpus: Corpus, settings: Settings, tokens: float) -> float:
    sentences, paces = word_lists(corpus, tokens), []
    total = sum(map(len, sentences))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "text.txt")
        path.write_text("".join(" ".join(words) + "\n" for words in sentences), "utf-8")
        for mode in {"corpus_iterable": sentences}, {"corpus_file": str(path)}:
            model, began = untrained_gensim(corpus, settings), time.perf_counter()
            _, read = model.train(**mode, total_words=total, epochs=1)
            paces.append(read / (time.perf_counter() - began))
    return max(paces)


def our_seconds(corpus: Corpus, settings: Settings) -> float:
    began = time.perf_counter()
    finish(Run(corpus, settings).steps())
    return time.perf_counter() - began


def race(corpus: Corpus, changes: dict[str, Any], seconds: float) -> list[str]:
    """One row of the table. We train for as many epochs as fit in about this many seconds."""
    settings, size = GENSIM_DEFAULTS.replace(**changes), len(corpus.tokens)
    epoch = estimate_seconds(corpus, resolve(settings.replace(epochs=1), corpus))
    epochs = min(max(round(seconds / epoch), 1), 5)
    turns = []
    for _ in range(3):
        pace = size * epochs / our_seconds(corpus, settings.replace(epochs=epochs))
        turns.append((pace, gensim_pace(corpus, settings, tokens=seconds * pace / 100)))
    ours, theirs = sorted(turns, key=lambda paces: paces[0] / paces[1])[1]
    name = ", ".join(f"{key} {value}" for key, value in changes.items()) or "skip-gram"
    return [name, f"{ours / 1e6:.2f}", f"{theirs / 1e6:.3f}", f"{ours / theirs:.1f}×"]


def scaling(corpus: Corpus) -> list[list[str]]:
    """Memory is the peak of what a run allocates, snapshots included."""
    sentences = word_lists(corpus, len(corpus.tokens) / 10)
    counts = Counter(itertools.chain.from_iterable(sentences))
    tenth = Corpus.from_sentences("", [[w for w in s if counts[w] >= 5] for s in sentences])
    settings, costs = GENSIM_DEFAULTS.replace(epochs=2), []
    for text in tenth, corpus:
        tracemalloc.start()
        our_seconds(text, settings)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        costs.append((len(text.tokens) / 1e6, our_seconds(text, settings), peak / 1e6))
    small, large = np.array(costs)
    rows = {"a tenth": small, "all": large, "ratio": large / small}
    return [[name, *(f"{value:.2f}" for value in values)] for name, values in rows.items()]


def main() -> None:
    corpus = open_corpus(__doc__)
    blas = {str(library.get("architecture", library["prefix"])) for library in threadpool_info()}
    print(f"We use {WIDTH} lanes; gensim's BLAS is tuned for {', '.join(sorted(blas))}")
    warm_up()
    _ = corpus.map_words  # the corpus's own work, done once however many runs follow
    header = ["Settings", "Ours (million words/s)", "gensim", "Ratio"]
    print_table(header, (race(corpus, changes, seconds=10) for changes in HEADLINES))
    print_table(header, (race(corpus, changes, seconds=6) for changes in CORNERS))
    print_table(["Text", "Million tokens", "Seconds", "Memory (MB)"], scaling(corpus))


if __name__ == "__main__":
    main()
