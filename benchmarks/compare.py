"""Comparing two sides, beside gensim with Procrustes alignment (the method of HistWords).

    python -m benchmarks.compare TABLE.csv [MORE.csv ...]

Each row of a table is a document, with its text in the first column. About a million words suit.

- Random halves: in how many splits is no word marked? Procrustes has no test to mark one by.
- Unequal sides: the same with a tenth against the rest.
- Unequal frequency: some words lose most of their uses on one side. Is any of them marked?
- Planted senses: 20 mid-frequency words each get as many uses of another word as they have in the
  second half. How many are among the 40 most different?
- Times are on `speeches`, in a new process, and for typed words once that is done.
"""

import argparse
import csv
import io
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

import w2v_core
from benchmarks.report import print_table
from w2v_core.arrays import Ints
from w2v_core.comparison import word_figures
from w2v_core.comparison.fields import Field
from w2v_core.comparison.result import Compared, compare_sides
from w2v_core.comparison.sides import choose_sides
from w2v_core.comparison.space import Space, learn_space
from w2v_core.corpus.grammar import grammar_words
from w2v_core.cosines import unit
from w2v_core.reading.files import ReadingOptions, read_files
from w2v_core.settings import Settings
from w2v_core.steps import finish

SPLITS, UNEQUAL_SPLITS, TRIALS = 20, 10, 5
PLANTED, TOP = 20, 40
MID_FREQUENCY = (50, 300)  # uses in a million words
FEWEST_FOR_PROCRUSTES = 20  # uses on each side; with fewer it does worse
WORD = re.compile(r"(?<![\w'’])[^\W\d_]+(?![\w'’])")
PERIODS = ("1790..1899", "1934..2026")
TYPED = ("the", "government", "energy", "gun", "civil rights")


def space_of(texts: list[str]) -> Space:
    table = io.StringIO()
    csv.writer(table).writerows([text] for text in ["text", *texts])
    options = ReadingOptions(text_column=("text",))
    reading = finish(read_files([("texts.csv", table.getvalue().encode())], options))
    return finish(learn_space(reading, Settings()))


def compared(space: Space, sides: Ints) -> Compared:
    field = Field.of("side", list(map(str, sides)))
    return finish(compare_sides(space, choose_sides(field)))


def random_sides(count: int, seed: int, share: float = 0.5) -> Ints:
    return (np.random.default_rng(seed).permutation(count) < share * count).astype(int)


def mid_frequency(texts: list[str]) -> list[str]:
    counts = Counter(word for text in texts for word in WORD.findall(text.lower()))
    low, high = np.array(MID_FREQUENCY) * counts.total() / 1e6
    return sorted({word for word, n in counts.items() if low <= n <= high} - grammar_words("en"))


def planted(texts: list[str], sides: Ints, seed: int) -> tuple[list[str], list[str]]:
    """The texts after relabelling, and the words that now have a second sense."""
    rng, places = np.random.default_rng(seed), dict[str, list[tuple[int, int]]]()
    for document in np.flatnonzero(sides).tolist():
        for found in WORD.finditer(texts[document]):
            places.setdefault(found[0].lower(), []).append((document, found.start()))
    words = rng.choice([w for w in mid_frequency(texts) if w in places], PLANTED, False).tolist()
    donors = sorted(places.keys() - {*words} - grammar_words("en"))
    new: dict[tuple[int, int], str] = {}
    for word in words:
        uses = len(places[word])
        donor = rng.choice([other for other in donors if uses <= len(places[other]) <= 4 * uses])
        donors.remove(donor)
        new |= {places[donor][n]: word for n in rng.permutation(len(places[donor]))[:uses]}
    relabel = [lambda found, n=n: new.get((n, found.start()), found[0]) for n in range(len(texts))]
    return list(map(WORD.sub, relabel, texts)), words


def thinned(texts: list[str], sides: Ints, words: set[str]) -> list[str]:
    """On the second side, three in four uses of these words are respelled.

    That does change the contexts of other words, such as “wall” before “streetx”.
    """
    rng = np.random.default_rng(0)

    def respell(found: re.Match[str]) -> str:
        return found[0] + "x" * (found[0].lower() in words and rng.random() < 0.75)

    return [WORD.sub(respell, t) if side else t for t, side in zip(texts, sides, strict=True)]


def procrustes(texts: list[str], sides: Ints) -> list[str]:
    """Train each side, turn one onto the other, and rank words by their two vectors' cosine."""
    from gensim.models import Word2Vec
    from scipy.linalg import orthogonal_procrustes

    models = [
        Word2Vec(
            [WORD.findall(texts[n].lower()) for n in np.flatnonzero(sides == side)], sg=1, workers=1
        ).wv
        for side in (0, 1)
    ]
    words = [
        word
        for word in models[0].index_to_key
        if all(word in m and m.get_vecattr(word, "count") >= FEWEST_FOR_PROCRUSTES for m in models)
    ]
    first, second = (unit(model[words]) for model in models)
    cosines = np.vecdot(first @ orthogonal_procrustes(first, second)[0], second)
    return [words[n] for n in np.argsort(cosines)]


def ours(texts: list[str], sides: Ints) -> list[str]:
    return [found.word for found in compared(space_of(texts), sides).real.words]


def quality(texts: list[str]) -> Iterator[list[str]]:
    space, count = space_of(texts), len(texts)
    print(f"{count:,} documents, {space.text.receipt.read:,} words", file=sys.stderr)
    for name, share, splits in (("Random halves", 0.5, SPLITS), ("A tenth", 0.1, UNEQUAL_SPLITS)):
        found = (compared(space, random_sides(count, seed, share)) for seed in range(splits))
        clean = sum(not each.real.differing for each in found)
        yield [f"{name}: splits with no word marked", f"{clean} of {splits}", "no test"]
    halves = [random_sides(count, 100 + trial) for trial in range(TRIALS)]
    candidates, marked, tested = mid_frequency(texts), 0, 0
    for trial, sides in enumerate(halves):
        rarer = set(candidates[trial::TRIALS])
        words = compared(space_of(thinned(texts, sides, rarer)), sides).real.words
        marks = [word.differs for word in words if word.word in rarer]
        marked, tested = marked + sum(marks), tested + len(marks)
    yield [
        "Words made four times rarer on one side: those marked",
        f"{marked} of {tested:,}",
        "no test",
    ]

    trials = [(*planted(texts, sides, seed), sides) for seed, sides in enumerate(halves)]
    hits, seconds = [], []
    for method in (ours, procrustes):
        began = time.process_time()
        its = [len({*method(new, sides)[:TOP]} & {*words}) for new, words, sides in trials]
        hits.append(f"{np.mean(its):.1f} ({', '.join(map(str, its))})")
        seconds.append(f"{(time.process_time() - began) / TRIALS:.1f}")
    yield [f"Of {PLANTED} planted senses, those in the top {TOP}", *hits]
    yield ["CPU seconds for one comparison", *seconds]


def times() -> Iterator[list[str]]:
    found = w2v_core.compare("speeches", by="year", sides=PERIODS)  # compiles the trainer too
    command = ["-m", "w2v_ui.cli", "compare", "speeches", "--by", "year", "--sides", *PERIODS]
    began = time.perf_counter()
    subprocess.run([sys.executable, *command], check=True, capture_output=True)
    yield ["Two periods of speeches, whole command", f"{time.perf_counter() - began:.1f} s", ""]
    slowest = 0.0
    for word in TYPED:
        began = time.perf_counter()
        word_figures.neighbours(found.compared, found.word(word)).inline()
        slowest = max(slowest, time.perf_counter() - began)
    yield ["The slowest typed word, with its figure", f"{1000 * slowest:.0f} ms", ""]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="+", type=Path, metavar="TABLE.csv")
    texts = []
    for path in parser.parse_args().tables:
        with path.open(encoding="utf-8", newline="") as file:
            texts += [row[0] for row in list(csv.reader(file))[1:] if row[0].strip()]
    with threadpool_limits(1):
        rows = (row for part in (times(), quality(texts)) for row in part)
        print_table(["", "Ours", "gensim and Procrustes"], rows)


if __name__ == "__main__":
    main()
