"""What a language says about a vocabulary: which words are grammar, and which are one word.

>>> words = ("the", "sister", "of", "sisters", "sister's", "of_the", "the_ball")
>>> found = lexicon(words, np.array([9, 5, 4, 3, 2, 2, 1]))
>>> found.language, found.is_content.tolist()
('en', [False, True, False, True, True, False, True])
>>> found.heads.tolist()
[0, 1, 2, 1, 1, 5, 6]
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Ints

COMMONEST = 300  # words, which tell the language
LEAST_GRAMMAR = 0.1  # of their uses are on a language's list, if the text is in that language
# Without these, the words would be taken for contractions that lack their apostrophe.
LOOK_ALIKES = {"ill", "shell", "hell", "wed", "shed", "id"}


class Lexicon(NamedTuple):
    language: str  # such as "en"; empty if no list fits
    is_content: np.ndarray  # for each word: neither grammar nor a number
    heads: Ints  # for each word, the commonest with its stem: "sister" for "sisters"


def lexicon(words: tuple[str, ...], counts: Ints) -> Lexicon:
    """`words` come commonest first."""
    import Stemmer

    parts = [word.lower().split("_") for word in words]
    language = language_of(parts[:COMMONEST], counts[:COMMONEST])
    grammar = grammar_words(language)
    try:
        stems = Stemmer.Stemmer(language).stemWords
    except KeyError:
        stems = list
    is_content = np.array([any(_is_content(p, grammar) for p in word) for word in parts], bool)
    first: dict[tuple[object, ...], int] = {}
    heads = [first.setdefault((is_content[i], *stems(word)), i) for i, word in enumerate(parts)]
    return Lexicon(language, is_content, np.array(heads, np.int32))


def _is_content(word: str, grammar: frozenset[str]) -> bool:
    return word not in grammar and any(map(str.isalpha, word))


def language_of(parts: list[list[str]], counts: Ints) -> str:
    """The language whose grammar words cover most of the text."""
    import stopwordsiso

    def covered(language: str) -> float:
        return counts @ [word[0] in grammar_words(language) for word in parts] / counts.sum()

    best = max(sorted(stopwordsiso.langs()), key=covered)
    return best if covered(best) >= LEAST_GRAMMAR else ""


@cache
def grammar_words(language: str) -> frozenset[str]:
    """English has a list of our own, as the usual ones hold words like "computer" and "fire"."""
    import stopwordsiso

    if language != "en":
        return frozenset(stopwordsiso.stopwords(language))
    lines = Path(__file__).with_name("english_grammar.txt").read_text(encoding="utf-8").splitlines()
    words = {word for line in lines if line[:1] != "#" for word in line.split()}
    return frozenset(words | {word.replace("'", "") for word in words} - LOOK_ALIKES)
