"""Letter case, numbers and the stop list: from a word as it was written to the word that trains.

>>> word_for = word_filter(Settings(numbers="merge", stop_words="The, a"))
>>> word_for("Holmes"), word_for("1,895"), word_for("THE")
('holmes', '#', None)
"""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import count

import numpy as np

from w2v_core.corpus.prepare.phrases import Stream
from w2v_core.corpus.prepare.tokens import Tokens
from w2v_core.corpus.prepare.words import normalise
from w2v_core.settings import Settings
from w2v_core.steps import Progress, Steps

ANY_NUMBER = "#"
is_number = re.compile(r"\d[\d.,']*").fullmatch


def lower(word: str) -> str:
    return word.replace("İ", "i").lower()  # Python would leave Turkish İ its dot as a second one


def stop_list(settings: Settings) -> set[str]:
    return set(re.findall(r"[^\s,;，、]+", lower(normalise(settings.stop_words))))


def word_filter(settings: Settings) -> Callable[[str], str | None]:
    """A function that gives the word for a written form, or None if it is to be left out."""
    stopped = stop_list(settings)

    def word_for(form: str) -> str | None:
        small = lower(form)
        if small in stopped:
            return None
        if settings.numbers != "keep" and is_number(form):
            return ANY_NUMBER if settings.numbers == "merge" else None
        return small if settings.lowercase else form

    return word_for


def apply_filters(tokens: Tokens, settings: Settings) -> Steps[Stream]:
    word_for = word_filter(settings)
    numbers: dict[str | None, int] = defaultdict(count(1).__next__, {None: 0})
    word_ids = np.zeros(len(tokens.forms), np.int32)
    has_capital = np.zeros(len(tokens.forms), bool)
    for start in range(0, len(tokens.forms), 10_000):
        yield Progress(start / len(tokens.forms), "Counting words")
        batch = slice(start, start + 10_000)
        word_ids[batch] = [numbers[word_for(form)] for form in tokens.forms[batch]]
        has_capital[batch] = [form[0].isupper() for form in tokens.forms[batch]]

    def for_each_word(amounts: np.ndarray) -> np.ndarray:
        return np.bincount(word_ids, amounts, len(numbers)).astype(np.int64)

    inner = tokens.inner_counts
    stream = Stream(
        words=[word or "" for word in numbers],  # word 0 stands for everything that is left out
        ids=word_ids.take(tokens.ids),
        touches_next=tokens.touches_next,
        offsets=tokens.offsets,
        counts=for_each_word(tokens.counts),
        capitalised=for_each_word(inner * has_capital) / for_each_word(inner).clip(min=1),
    )
    if not stream.counts[0]:
        return stream
    keep = stream.ids > 0
    # Two words with a removed one between them were never a pair.
    return replace(stream, touches_next=stream.touches_next & np.roll(keep, -1)).keeping(keep)
