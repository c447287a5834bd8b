"""Letter case, numbers and the stop list: from a word as it was written to the word that trains.

>>> from w2v_core.corpus.prepare.tokens import tokenise
>>> from w2v_core.steps import finish
>>> tokens = finish(tokenise(["THE year 1,895 found Mr. Holmes at home"]))
>>> stream = finish(apply_filters(tokens, True, "merge", "“the”, mr_holmes")).stream
>>> [stream.words[i] for i in stream.ids]
['year', '#', 'found', 'at', 'home']
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.corpus.prepare.stream import GONE, Stream
from w2v_core.corpus.prepare.tokens import Tokens
from w2v_core.steps import Progress, Steps

ANY_NUMBER = "#"
FORMS_PER_STEP = 10_000
is_number = re.compile(r"\d[\d.,']*").fullmatch
COMMA = re.compile("[,;，、]")


@dataclass(frozen=True, eq=False)
class Filtered:
    stream: Stream
    word_ids: Ints  # for each written form, its word in `stream.words`
    kept: np.ndarray  # for each token of the text, whether it is in `stream`


def spell(forms: list[str], smalls: list[str], lowercase: bool, numbers: str) -> list[str]:
    """The words that written forms count as. `smalls` are the forms in small letters."""
    words = smalls if lowercase else forms
    return [ANY_NUMBER if is_number(w) else w for w in words] if numbers == "merge" else words


def stop_list(tokens: Tokens, stop_words: str) -> set[tuple[str, ...]]:
    """The entries, read as the text was. One of several words, like mr_collins, is a phrase."""
    # An id may hold a comma, so a comma parts only what the text does not have whole.
    whole = set(map(tokens.lower, tokens.forms)) if tokens.at_spaces and stop_words else set()
    entries = [
        entry
        for typed in stop_words.split()
        for entry in ([typed] if tokens.lower(typed) in whole else COMMA.split(typed))
    ]
    spellings = [*entries, *(e.replace("_", " ") for e in entries if tokens.lower(e) not in whole)]
    return {tuple(map(tokens.lower, forms)) for forms in map(tokens.split, spellings) if forms}


def find_phrase(ids: Ints, touches_next: np.ndarray, phrase: Sequence[int]) -> Ints:
    """Where these ids start to follow one another, with no punctuation between them."""
    places = np.flatnonzero(ids == phrase[0])
    for step, wanted in enumerate(phrase[1:]):
        places = places[touches_next[places + step]]
        places = places[ids[places + step + 1] == wanted]
    return places


def in_phrases(tokens: Tokens, phrases: Sequence[Sequence[str]]) -> Steps[np.ndarray]:
    """For each token, whether it is part of one of these phrases, in any letter case."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    ids = np.array([numbers[tokens.lower(form)] for form in tokens.forms], np.int32)[tokens.ids]
    inside = np.zeros(len(ids), bool)
    for done, phrase in enumerate(phrases):
        yield Progress(done / len(phrases), "Counting words")
        if all(word in numbers for word in phrase):
            places = find_phrase(ids, tokens.touches_next, [numbers[word] for word in phrase])
            inside[places[:, None] + np.arange(len(phrase))] = True
    return inside


def apply_filters(
    tokens: Tokens, lowercase: bool, numbers: str, stop_words: str
) -> Steps[Filtered]:
    entries = stop_list(tokens, stop_words)
    stopped = {entry[0] for entry in entries if len(entry) == 1}
    ids_by_word: dict[str, int] = defaultdict(count().__next__)
    word_ids = np.zeros(len(tokens.forms), np.int32)
    has_capital, is_removed = np.zeros((2, len(tokens.forms)), bool)
    for start in range(0, len(tokens.forms), FORMS_PER_STEP):
        yield Progress(start / len(tokens.forms), "Counting words")
        batch = slice(start, start + FORMS_PER_STEP)
        forms = tokens.forms[batch]
        smalls = list(map(tokens.lower, forms))
        words = spell(forms, smalls, lowercase, numbers)
        word_ids[batch] = list(map(ids_by_word.__getitem__, words))
        has_capital[batch] = [form[0].isupper() for form in forms]
        if stopped:
            is_removed[batch] = [small in stopped for small in smalls]
        if numbers == "drop":
            is_removed[batch] |= [bool(is_number(form)) for form in forms]

    def for_each_word(amounts: np.ndarray) -> np.ndarray:
        return np.bincount(word_ids, amounts, len(ids_by_word)).astype(np.int64)

    inner = tokens.inner_counts
    capitalised = for_each_word(inner * has_capital) / for_each_word(inner).clip(min=1)
    arrays = tokens.ids, tokens.touches_next, tokens.offsets, tokens.counts
    written = Stream(tokens.forms, *arrays, has_capital, tokens.lean).writable()
    keep = np.broadcast_to(True, len(tokens.ids))
    if entries or is_removed.any():
        keep = (~is_removed)[tokens.ids]
        if phrases := [entry for entry in entries if len(entry) > 1]:
            keep &= ~(yield from in_phrases(tokens, phrases))
        written.touches_next[:-1] &= keep[1:]  # two words with a removed one between were no pair
        np.copyto(written.ids, GONE, where=~keep)
    return Filtered(written.renumbered(word_ids, list(ids_by_word), capitalised), word_ids, keep)
