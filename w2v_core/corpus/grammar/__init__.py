"""The words of a language that say nothing of a subject, and which language a text is in.

The lists are those of stopwords-iso. A file here adds to one, or takes a -word off it. English
has only a file, as its published list holds words like "computer" and "fire".

>>> "dont" in grammar_words("en"), "вода" in grammar_words("ru"), "это" in grammar_words("ru")
(True, False, True)
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from w2v_core.arrays import Ints

COMMONEST = 300  # words, which tell the language
LEAST_GRAMMAR = 0.1  # of a text's words are on a language's list, if it is in that language
LEAST_SECOND = 0.04  # are on another's list alone, if some of it is in that one
FEWEST_SIGNS = 4  # different words; "fire" alone is on the Danish list, but proves nothing
COMMON = 0.004  # with no list, a short word above this share of a text is taken for grammar
FEWEST_TO_GUESS = 500  # words; in a smaller vocabulary every word is common
LAST_LATIN = "\u024f"
# Without these, the words would be taken for contractions that lack their apostrophe.
LOOK_ALIKES = {"ill", "shell", "hell", "wed", "shed", "id"}


@cache
def grammar_words(language: str) -> frozenset[str]:
    import stopwordsiso

    path = Path(__file__).with_name(f"{language}.txt")
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    ours = {word for line in lines if line[:1] != "#" for word in line.split()}
    if language == "en":
        return frozenset(ours | {word.replace("'", "") for word in ours} - LOOK_ALIKES)
    dropped = {word[1:] for word in ours if word[0] == "-"}
    return frozenset((stopwordsiso.stopwords(language) | ours) - dropped)


def grammar_of(words: Sequence[str], counts: Ints) -> tuple[str, frozenset[str]]:
    """A text's main language, or "" if no list fits, and its grammar words in any language."""
    firsts = [word.lower().partition("_")[0] for word in words[:COMMONEST]]
    shares = counts[:COMMONEST] / max(counts.sum(), 1) * [word[:1].isalpha() for word in firsts]
    language, share = _best_list(firsts, shares)
    if share < LEAST_GRAMMAR:
        return "", _guessed(words, counts)
    grammar = grammar_words(language)
    second, share = _best_list(firsts, shares * [word not in grammar for word in firsts])
    if share >= LEAST_SECOND:
        grammar |= grammar_words(second)
    if firsts[shares.argmax()][0] > LAST_LATIN:  # what it has in Latin letters is mostly English
        grammar |= grammar_words("en")
    return language, grammar


def _best_list(words: list[str], shares: np.ndarray) -> tuple[str, float]:
    import stopwordsiso

    covered = {}
    for language in ["en", *sorted(stopwordsiso.langs())]:
        found = shares * list(map(grammar_words(language).__contains__, words))
        if language == "en" or np.count_nonzero(found) >= FEWEST_SIGNS:
            covered[language] = float(found.sum())
    return max(covered.items(), key=lambda pair: pair[1])


def _guessed(words: Sequence[str], counts: Ints) -> frozenset[str]:
    """Every language keeps its grammar words short, and uses them often."""
    if len(words) < FEWEST_TO_GUESS:
        return frozenset()
    shares, lengths = counts / counts.sum(), np.array([len(word) for word in words])
    found = np.flatnonzero((shares > COMMON) & (lengths < lengths @ shares))
    return frozenset(words[i].lower() for i in found.tolist())
