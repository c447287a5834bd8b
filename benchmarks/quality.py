"""The fast engine's vectors beside gensim's, at equal settings.

    python -m benchmarks.quality [FILE]

Both train skip-gram on the same tokens with gensim's defaults (dimension 100, window 5, k 5, five
epochs) on one thread. gensim's evaluator scores both: rank correlation with the human judgements
of WordSim-353 and SimLex-999, and the Google analogies among the 30,000 commonest words.

Without FILE it trains on `speeches`, which is too small and narrow to score well. There gensim
gains about 0.03 by reading the modern speeches last; with shuffled sentences it loses that again.
On 8 million words gensim takes about four minutes.
"""

import time

from gensim.models import KeyedVectors
from gensim.test.utils import datapath

from benchmarks.report import print_table
from benchmarks.trainer import GENSIM_DEFAULTS, open_corpus, untrained_gensim, word_lists
from w2v_core.steps import finish
from w2v_core.training.run import Run
from w2v_core.training.warming import warm_up


def scores(name: str, vectors: KeyedVectors, seconds: float) -> list[str]:
    tests = "wordsim353.tsv", "simlex999.txt"
    correlations = (vectors.evaluate_word_pairs(datapath(test))[1][0] for test in tests)
    right, _ = vectors.evaluate_word_analogies(datapath("questions-words.txt"), 30_000)
    return [name, *(f"{value:.3f}" for value in correlations), f"{right:.1%}", f"{seconds:.1f}"]


def main() -> None:
    corpus = open_corpus(__doc__)
    warm_up()
    rows = []
    for seed in range(3):
        began = time.process_time()
        run = finish(Run(corpus, GENSIM_DEFAULTS.replace(seed=seed)).steps())
        our_seconds = time.process_time() - began
        ours = KeyedVectors(run.settings.dim)
        ours.add_vectors(list(corpus.words), run.vectors.matrix)
        rows.append(scores(f"ours, seed {seed}", ours, our_seconds))

    model = untrained_gensim(corpus, run.settings)
    sentences = word_lists(corpus, len(corpus.tokens))
    began = time.process_time()
    model.train(sentences, total_words=len(corpus.tokens), epochs=run.settings.epochs)
    rows.append(scores("gensim", model.wv, time.process_time() - began))
    print_table(["Trainer", "WordSim-353", "SimLex-999", "Analogies", "CPU seconds"], rows)


if __name__ == "__main__":
    main()
