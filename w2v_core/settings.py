"""Every setting of a run, with its range and its help text.

>>> Settings(k=10).changed()
{'k': 10}
>>> Settings(k=99)
Traceback (most recent call last):
w2v_core.errors.InputError: k must be a whole number from 0 to 25, not 99.
"""

from dataclasses import dataclass

from w2v_core.knobs import Knobs, knob
from w2v_core.start_file import ENGLISH, RANDOM, StartFile

# The sections. The first three shape training; the others shape the corpus.
MAIN, TRAINING, MODEL = "main", "training", "model"
GENERATOR, TEXT, YEARS = "generator", "text", "years"
SEEDS = 1_000_000


# fmt: off
@dataclass(frozen=True)
class Settings(Knobs):
    """What the user chose. A setting that is `None` follows the corpus."""

    k: int = knob(
        int, 5, "Negatives (k)",
        "How many random words are pushed away for each true pair that is pulled together.",
        MAIN, limits=(0, 25))
    window: int | None = knob(
        int, None, "Window",
        "How many words on each side of a word count as its context.",
        MAIN, limits=(1, 15))
    exponent: float = knob(
        float, 0.75, "Noise exponent",
        "Negatives are drawn in proportion to a word's count raised to this power. "
        "At 0 all words are equally likely; at 1 the draws follow the text.",
        MAIN, limits=(-0.5, 1.5), step=0.05)

    dim: int | None = knob(
        int, None, "Dimension",
        "How many numbers make up each word's vector.",
        TRAINING, limits=(2, 300), stops=(2, 3, 4, 8, 16, 32, 48, 64, 100, 128, 200, 300))
    epochs: int | None = knob(
        int, None, "Epochs",
        "How many times training reads the whole corpus.",
        TRAINING, limits=(1, 1000), stops=(1, 2, 3, 5, 10, 20, 30, 60, 100, 200, 500, 1000))
    learning_rate: float | None = knob(
        float, None, "Learning rate",
        "How far each update moves the vectors.",
        TRAINING, limits=(0.0001, 10),
        stops=(0.0001, 0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 10.0))
    subsample: float | None = knob(
        float, None, "Subsampling",
        "Words that make up more than about this share of the text are often skipped. "
        "0 keeps every word.",
        TRAINING, limits=(0, 1), stops=(0.0, 1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 3e-3, 1e-2, 1e-1))
    seed: int = knob(
        int, 0, "Seed",
        "Fixes the random start and the random draws, so that a run can be repeated.",
        TRAINING, limits=(0, SEEDS - 1))
    workers: int = knob(
        int, 1, "Workers",
        "Threads for the fast engine. More are quicker, but only one repeats exactly.",
        TRAINING, limits=(1, 16))

    model: str = knob(
        str, "word2vec", "Model",
        "word2vec learns by predicting the words nearby. Counts are tallied and compressed, with "
        "no training. GloVe fits vectors to those counts. fastText is word2vec that also learns "
        "from the pieces of each word.",
        MODEL, choices=("word2vec", "counts", "glove", "fasttext"))
    start: str = knob(
        str, RANDOM, "Start from",
        "Where the vectors begin: at random, or with a head start from vectors that have "
        "already learned general English, which training then moves towards this text.",
        MODEL, choices=(RANDOM, ENGLISH), also=StartFile)
    engine: str | None = knob(
        str, None, "Engine",
        "fast is compiled gradient descent. torch is the short, readable definition, "
        "trained with Adam.",
        MODEL, choices=("fast", "torch"))
    architecture: str = knob(
        str, "skipgram", "Architecture",
        "Skip-gram predicts each context word from one word. "
        "CBOW predicts a word from the average of its context.",
        MODEL, choices=("skipgram", "cbow"))
    objective: str = knob(
        str, "negative", "Objective",
        "How a prediction is scored: against k random words (negative), down a tree of yes-or-no "
        "choices (hierarchical), or against every word (softmax).",
        MODEL, choices=("negative", "hierarchical", "softmax"))
    mistake: str = knob(
        str, "none", "Deliberate mistake",
        "Break the model to see what a part is for: forget the minus sign on the negatives, "
        "or use one table for both roles.",
        MODEL, choices=("none", "no_minus", "one_table"))
    smoothing: float = knob(
        float, 0.75, "Context smoothing",
        "PMI compares a pair's count with chance. For chance, the context word's count is raised "
        "to this power: 1 is plain PMI, and less stops rare words from scoring too high.",
        MODEL, limits=(0, 1), step=0.05)
    x_max: float | None = knob(
        float, None, "Full weight from (x_max)",
        "A pair that is counted this often has its full weight in GloVe's loss. "
        "Rarer pairs weigh less.",
        MODEL, limits=(1, 1000), stops=(1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0))
    fit_zeros: bool | None = knob(
        bool, None, "Fit pairs that never meet",
        "GloVe as published skips them. In a short text they are the main sign that two topics "
        "differ, so under 3 million words a sample of them is fitted too, with a tiny count.",
        MODEL)

    topics: int | None = knob(
        int, None, "Topics",
        "How many topics the made-up sentences are about.",
        GENERATOR, limits=(2, 8))
    words_per_topic: int | None = knob(
        int, None, "Words per topic",
        "How many words belong to each topic.",
        GENERATOR, limits=(3, 18))
    sentences: int | None = knob(
        int, None, "Sentences",
        "How many sentences are generated.",
        GENERATOR, limits=(50, 20_000), stops=(50, 100, 200, 400, 800, 2000, 5000, 10_000, 20_000))
    skew: float | None = knob(
        float, None, "Skew",
        "How uneven the word counts are. 0 makes them equal; 1 is Zipf's law, as in real text.",
        GENERATOR, limits=(0, 2), step=0.1)
    leakage: float = knob(
        float, 0.0, "Leakage",
        "The chance that a word is swapped for one from a random topic. At 1, no topic is left.",
        GENERATOR, limits=(0, 1), step=0.05)
    ambiguous: bool = knob(
        bool, False, "Add a word with two senses",
        "Makes two of the topics money and rivers, and adds the word “bank” to both.",
        GENERATOR)
    sense_mix: float = knob(
        float, 0.5, "Mix of its senses",
        "The share of the uses of “bank” that are about money. The rest are about rivers.",
        GENERATOR, limits=(0, 1), step=0.05)
    corpus_seed: int = knob(
        int, 0, "Corpus seed",
        "Fixes which sentences are generated.",
        GENERATOR, limits=(0, SEEDS - 1))

    min_count: int | None = knob(
        int, None, "Minimum count",
        "Words used fewer times than this are left out.",
        TEXT, limits=(1, 1000), stops=(1, 2, 3, 4, 5, 8, 10, 20, 50, 100, 1000))
    phrases: int = knob(
        int, 2, "Phrase passes",
        "Each pass glues pairs that belong together, such as new_york. "
        "A second pass finds longer phrases; 0 glues nothing.",
        TEXT, limits=(0, 3))
    phrase_threshold: float | None = knob(
        float, None, "Phrase cut-off",
        "A pair is glued when it occurs this many times more often than chance.",
        TEXT, limits=(1, 100_000), stops=(1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0, 10_000.0))
    tokens: str = knob(
        str, "words", "Tokens",
        "Words are found by the rules of language, and punctuation is left out. With spaces, "
        "anything between two spaces stays whole: for ids, chords, or text that is already split.",
        TEXT, choices=("words", "spaces"))
    lowercase: bool = knob(
        bool, True, "Ignore letter case",
        "Treats “The” and “the” as one word.",
        TEXT)
    numbers: str = knob(
        str, "keep", "Numbers",
        "Keep numbers as words, merge them all into one word, or drop them.",
        TEXT, choices=("keep", "merge", "drop"))
    stop_words: str = knob(
        str, "", "Stop list",
        "Words to remove before training, separated by spaces or commas. "
        "Write a phrase as new_york.",
        TEXT)

    first_year: int | None = knob(
        int, None, "First year",
        "The year of the earliest speech to include.",
        YEARS, limits=(1790, 2026))
    last_year: int | None = knob(
        int, None, "Last year",
        "The year of the latest speech to include.",
        YEARS, limits=(1790, 2026))
# fmt: on


class Resolved(Settings):
    """Settings after `training.models.resolve`: nothing that training needs is left automatic."""

    window: int
    dim: int
    epochs: int
    learning_rate: float
    subsample: float
    engine: str


def later_seed(seed: int, steps: int) -> int:
    """The seed for a repeat of a run. After the last seed comes 0.

    >>> later_seed(999_999, 2)
    1
    """
    return (seed + steps) % SEEDS
