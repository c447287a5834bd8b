"""What a language says about a vocabulary: which words are grammar, and which are one word.

>>> words = ("the", "sister", "of", "sisters", "sister's", "of_the", "her_sister")
>>> found = lexicon(words, np.array([9, 5, 4, 3, 2, 2, 1]))
>>> found.language, found.is_content.tolist()
('en', [False, True, False, True, True, False, True])
>>> found.heads.tolist()
[0, 1, 2, 1, 1, 5, 1]
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Ints

COMMONEST = 300  # words, which tell the language
LEAST_GRAMMAR = 0.1  # of their uses are on a language's list, if the text is in that language
COMMON = 0.004  # with no list, a short word above this share of a text is taken for grammar
FEWEST_TO_GUESS = 500  # words; in a smaller vocabulary every word is common
# Without these, the words would be taken for contractions that lack their apostrophe.
LOOK_ALIKES = {"ill", "shell", "hell", "wed", "shed", "id"}
# Grammar alone, but a part of the meaning in a phrase: mrs_bennet, top_up.
TITLES, PARTICLES = {"mr", "mrs", "ms", "dr"}, {"up", "out", "off", "down"}
# English's stemmer would also join "animal" to "animation". Only these endings make one word.
INFLECTIONS = ("", "s", "es", "'s", "ed", "ing")


class Lexicon(NamedTuple):
    language: str  # such as "en"; empty if no list fits
    is_content: np.ndarray  # for each word: neither grammar nor a number
    heads: Ints  # for each word, the form that stands for it: "sister" for "sisters"


def lexicon(words: tuple[str, ...], counts: Ints) -> Lexicon:
    """`words` come commonest first."""
    parts = [word.lower().split("_") for word in words]
    language = language_of(parts[:COMMONEST], counts[:COMMONEST])
    grammar = grammar_words(language) if language else _guessed_grammar(words, counts)
    cores = [core(word, grammar) for word in parts]
    is_content = np.array([bool(word) for word in cores], bool)
    if not language and 2 * is_content.sum() < len(words):  # ids or numbers, not a language
        return Lexicon("", np.ones(len(words), bool), np.arange(len(words), dtype=np.int32))
    stem, heads = stemmer(language), np.arange(len(words), dtype=np.int32)
    first: dict[tuple[str, ...], int] = {}
    for i in sorted(np.flatnonzero(is_content).tolist(), key=lambda i: cores[i] != parts[i]):
        heads[i] = first.setdefault(tuple(map(stem, cores[i])), i)
    return Lexicon(language, is_content, heads)


def core(parts: list[str], grammar: frozenset[str]) -> list[str]:
    """A phrase without the grammar at its ends. Nothing is left of a grammar word.

    >>> [core(p.split(), grammar_words("en")) for p in ("very pleased with", "to set up", "42")]
    [['pleased'], ['set', 'up'], []]
    """
    places = [n for n, part in enumerate(parts) if part not in grammar and _has_letters(part)]
    if not places:
        return []
    start, end = places[0], places[-1] + 1
    start -= start > 0 and parts[start - 1] in TITLES
    end += end < len(parts) and parts[end] in PARTICLES
    return parts[start:end]


def _has_letters(word: str) -> bool:
    """One letter is enough only in a script without capitals, such as Chinese."""
    if len(word) == 1:
        return word.isalpha() and word.upper() == word
    return word.isalpha() or sum(map(str.isalpha, word)) > word[0].isdigit()


def language_of(parts: list[list[str]], counts: Ints) -> str:
    """The language whose grammar words cover most of the text."""
    import stopwordsiso

    firsts = [word[0] for word in parts]
    uses = counts * np.array([word[:1].isalpha() for word in firsts])

    def covered(language: str) -> float:
        return uses @ list(map(grammar_words(language).__contains__, firsts)) / max(counts.sum(), 1)

    best = max(["en", *sorted(stopwordsiso.langs())], key=covered)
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


def _guessed_grammar(words: tuple[str, ...], counts: Ints) -> frozenset[str]:
    """Every language keeps its grammar words short, and uses them often."""
    if len(words) < FEWEST_TO_GUESS:
        return frozenset()
    shares, lengths = counts / counts.sum(), np.array([len(word) for word in words])
    found = np.flatnonzero((shares > COMMON) & (lengths < lengths @ shares))
    return frozenset(words[i].lower() for i in found)


def stemmer(language: str) -> Callable[[str], str]:
    """What the forms of one word have in common, by Snowball's rules if it has the language.

    >>> [stemmer("en")(word) for word in ("charge", "charged", "animals", "animation")]
    ['charg', 'charg', 'animal', 'animation']
    """
    import Stemmer

    try:
        stem = Stemmer.Stemmer(language).stemWord
    except KeyError:
        return str
    if language != "en":
        return stem

    def uninflected(word: str) -> str:
        root = stem(word)
        ending = word[len(root) :].removeprefix(root[-1:])  # a letter doubles in "stopped"
        if ending in INFLECTIONS or ending in ("e", "e's"):
            return root
        return word.removesuffix("'s").removesuffix("s")

    return uninflected
