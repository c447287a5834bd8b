"""What a language says about a vocabulary: which words are grammar, and which are one word.

>>> words = ("the", "sister", "of", "sisters", "sister's", "of_the", "her_sister")
>>> found = lexicon(words, np.array([9, 5, 4, 3, 2, 2, 1]))
>>> found.language, found.is_content.tolist()
('en', [False, True, False, True, True, False, True])
>>> found.heads.tolist()
[0, 1, 2, 1, 1, 5, 1]
"""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.corpus.grammar import grammar_of, grammar_words
from w2v_core.reading.prose import IS_UNSPACED

__all__ = ["TITLES", "Lexicon", "core", "grammar_words", "lexicon", "stemmer"]

# They say little alone, but are a part of the meaning in a phrase: mrs_bennet, top_up.
TITLES = {"mr", "mrs", "ms", "dr", "miss", "sir", "lady", "lord"}
PARTICLES = {"up", "out", "off", "down"}
# English's stemmer would also join "animal" to "animation". Only these endings make one word.
INFLECTIONS = {"", "s", "e", "es", "ed", "ing", "ings"}
INFLECTION = re.compile(r"(ies|ied|y|es|ed|ings?|e|(?<!s)s)$")
IRREGULAR = {"men": "man", "women": "woman", "gentlemen": "gentleman", "children": "child"}
IRREGULAR |= {"feet": "foot", "teeth": "tooth", "geese": "goose", "mice": "mouse", "wives": "wife"}
IRREGULAR |= {"knives": "knife", "wolves": "wolf", "shelves": "shelf", "thieves": "thief"}


class Lexicon(NamedTuple):
    language: str  # such as "en"; empty if no list fits
    is_content: np.ndarray  # for each word: neither grammar nor a number
    heads: Ints  # for each word, the form that stands for it: "sister" for "sisters"


def lexicon(words: tuple[str, ...], counts: Ints) -> Lexicon:
    """`words` come commonest first."""
    language, grammar = grammar_of(words, counts)
    ranks = {word: rank for rank, word in enumerate(words)}
    parts = [_parts(word, grammar, ranks) for word in words]
    cores = [core(word, grammar) for word in parts]
    is_content = np.array([bool(word) for word in cores], bool)
    if not language and 2 * is_content.sum() < len(words):  # ids or numbers, not a language
        return Lexicon("", np.ones(len(words), bool), np.arange(len(words), dtype=np.int32))
    stem, heads = stemmer(language), np.arange(len(words), dtype=np.int32)
    first: dict[tuple[str, ...], int] = {}
    # The commonest form stands for the rest, but a bare one goes before "her_sister" or "sister's".
    flaws = [(word.endswith("'s"), a != b) for word, a, b in zip(words, cores, parts, strict=True)]
    for i in sorted(np.flatnonzero(is_content).tolist(), key=flaws.__getitem__):
        heads[i] = first.setdefault(tuple(map(stem, cores[i])), i)
    return Lexicon(language, is_content, heads)


def _parts(word: str, grammar: frozenset[str], ranks: dict[str, int]) -> list[str]:
    """A script without spaces glues unseen. There, look for grammar after a commoner word.

    >>> _parts("八戒道", frozenset("道"), {"八戒": 0, "八戒道": 1})
    ['八戒', '道']
    """
    if IS_UNSPACED(word[:1]) and word not in grammar:
        for cut in range(2, len(word)):
            if word[cut:] in grammar and ranks.get(word[:cut], len(ranks)) < ranks[word]:
                return [word[:cut], word[cut:]]
    return word.lower().split("_")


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
    if word.isalpha():
        return True
    is_elided = word.endswith("'") and (len(word) == 2 or word.endswith("qu'"))  # l', jusqu'
    return not is_elided and sum(map(str.isalpha, word)) > word[:1].isdigit()


def stemmer(language: str) -> Callable[[str], str]:
    """What the forms of one word have in common, by Snowball's rules if it has the language.

    >>> [stemmer("en")(word) for word in ("charge", "charged", "animals", "animation")]
    ['charg', 'charg', 'animal', 'animation']
    """
    import Stemmer

    try:
        stem = Stemmer.Stemmer(language, maxCacheSize=0).stemWord  # each word comes only once
    except KeyError:
        return str
    if language != "en":
        return stem

    def uninflected(word: str) -> str:
        word = word.removesuffix("'s")
        root = stem(word := IRREGULAR.get(word, word))
        ending = word[len(root) :]
        if {ending, ending.removeprefix(root[-1:])} & INFLECTIONS:  # "stopped" doubles a letter
            return root
        return INFLECTION.sub("", word)

    return uninflected
