"""Tables whose themes are known, as each row draws its words from one subject."""

import csv
import io

import numpy as np

from w2v_core.notes import ThemeNotes
from w2v_core.reading.files import read_files
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.themes import learn_space, themes_in

SUBJECTS = {
    "food": "soup bread cheese salad dinner sauce dessert chef",
    "rooms": "bed pillow shower towel carpet window blanket mirror",
    "travel": "train airport taxi bus station ticket luggage flight",
    "money": "price bill refund fee discount invoice deposit receipt",
}
GRAMMAR = "the the the a was and of it we is to very i've wasn't"


def rows(count=240, subjects=SUBJECTS, grammar=GRAMMAR, seed=0):
    """Row n is about subject n modulo their number."""
    random, lists = np.random.default_rng(seed), [words.split() for words in subjects.values()]
    return [
        " ".join(
            f"{random.choice(grammar.split())} {word}"
            for word in random.choice(lists[n % len(lists)], 5)
        )
        for n in range(count)
    ]


def table(texts):
    file = io.StringIO()
    csv.writer(file).writerows([("stars", "review"), *((n % 5, t) for n, t in enumerate(texts))])
    return file.getvalue().encode()


def space_of(texts, text_alone=False, **settings):
    reading = finish(read_files([("inn.csv", table(texts))]))
    return finish(learn_space(reading, Settings(**settings), text_alone))


def found_in(space, notes=None, **fields):
    return finish(themes_in(space, notes or ThemeNotes(**fields)))


def about(found, subject):
    """The one theme whose first word belongs to this subject."""
    (theme,) = (t for t in found.themes if t.words[0] in SUBJECTS[subject].split())
    return theme
