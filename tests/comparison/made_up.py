"""Documents in which it is known how each word is used."""

import csv
import io

import numpy as np

from w2v_core.comparison import comparison_of
from w2v_core.notes import ComparisonNotes
from w2v_core.reading.files import ReadingOptions, read_files
from w2v_core.settings import Settings
from w2v_core.steps import finish

TOPICS = [[f"{first}{a}{b}" for a in "aeiou" for b in "klmn"] for first in ("br", "st", "pl", "gr")]


def document(rng, bank_topic=0, bank_share=0.5, sentences=12, strays=0):
    """Its sentences take the topics in turn. “bank” is in some sentences of one topic."""
    tastes = rng.dirichlet(np.full(20, 0.5), len(TOPICS))  # each document has its own pet words
    lines = []
    for n in range(sentences):
        topic = n % len(TOPICS)
        words = rng.choice(TOPICS[topic], 8, p=tastes[topic]).tolist()
        for place in rng.permutation(8)[:strays] if strays else ():
            words[place] = rng.choice(np.ravel(TOPICS))
        if topic == bank_topic and rng.random() < bank_share:
            words.insert(rng.integers(9), "bank")
        lines.append(" ".join(words).capitalize() + ".")
    return " ".join(lines)


def two_sides(seed, sizes=(60, 60), first=None, second=None):
    rng = np.random.default_rng(seed)
    sides = zip(("old", "new"), sizes, (first or {}, second or {}), strict=True)
    return [(document(rng, **how), name) for name, size, how in sides for _ in range(size)]


def table(rows, field="side"):
    text = io.StringIO()
    csv.writer(text).writerows([("text", field), *rows])
    return text.getvalue().encode()


def compared(rows, field="side", seed=0, **notes):
    options = ReadingOptions(text_column="text")
    reading = finish(read_files([("rows.csv", table(rows, field))], options))
    settings = Settings(seed=seed, epochs=3)
    return finish(comparison_of(reading, settings, ComparisonNotes(field, **notes)))
