"""An account of what happened to a text on its way to a corpus."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.corpus.prepare.filters import ANY_NUMBER, is_number, lower, stop_list, word_filter
from w2v_core.corpus.prepare.phrases import Candidates, Stream, joined
from w2v_core.corpus.prepare.tokens import Tokens
from w2v_core.corpus.prepare.words import split_words
from w2v_core.settings import Settings
from w2v_core.vectors import Vectors


class Phrase(NamedTuple):
    text: str
    together: int
    score: float
    glued: bool


class Trace(NamedTuple):
    """What became of a word."""

    message: str
    words: tuple[str, ...] = ()  # the words of the vocabulary that it became, or is part of
    similar: tuple[str, ...] = ()  # near spellings, when it is not in the text


@dataclass(frozen=True, eq=False)
class Receipt:
    """Tokens add up: read = filtered + glued + rare + kept."""

    tokens: Tokens
    settings: Settings
    stream: Stream  # after gluing, before rare words go
    candidates: list[Candidates]  # one for each pass
    min_count: int
    phrase_threshold: float
    filtered: int  # stop words and dropped numbers
    glued: int  # each join makes one token of two

    @property
    def read(self) -> int:
        return len(self.tokens.ids)

    @property
    def kept(self) -> int:
        return int(self.stream.counts[self.stream.counts >= self.min_count].sum())

    @property
    def rare(self) -> int:
        return len(self.stream.ids) - self.kept

    def rare_words(self) -> Ints:
        """The ids in `stream` of the words under the minimum count, the nearest misses first."""
        counts = self.stream.counts
        rare = np.flatnonzero((counts > 0) & (counts < self.min_count))
        return rare[np.argsort(-counts[rare], kind="stable")]

    def glued_count(self, which_pass: int) -> int:
        """How many of a pass's candidates reach the cut-off."""
        return int(np.count_nonzero(self.candidates[which_pass].scores >= self.phrase_threshold))

    def phrases(self, which_pass: int = 0, ranks: slice = slice(None)) -> list[Phrase]:
        """A pass's candidates, best first."""
        words, firsts, seconds, counts, scores = self.candidates[which_pass]
        columns = (column[ranks].tolist() for column in (firsts, seconds, counts, scores))
        return [
            Phrase(f"{words[a]} {words[b]}", together, score, score >= self.phrase_threshold)
            for a, b, together, score in zip(*columns, strict=True)
        ]

    def trace(self, typed: str) -> Trace:
        forms = split_words(typed)
        if not forms:
            return Trace("Punctuation and symbols are not words, so they are left out.")
        words = [word_filter(self.settings)(form) for form in forms]
        for form, word in zip(forms, words, strict=True):
            if word is None and lower(form) in stop_list(self.settings):
                return Trace(f"“{form}” is on the stop list, so it was removed.")
            if word is None:
                return Trace(f"“{form}” is a number, and numbers are set to be dropped.")
        if words == [ANY_NUMBER] and is_number(forms[0]):
            return Trace(f"All numbers were merged into the word “{ANY_NUMBER}”.", (ANY_NUMBER,))
        counts = dict(zip(self.stream.words, self.stream.counts.tolist(), strict=True))
        whole = ""
        for word in filter(None, words):
            whole = joined(whole, word) if whole else word
        if len(words) > 1 and not counts.get(whole):
            return self.trace_unglued([word for word in words if word], counts)
        return self.trace_word(whole, counts)

    def trace_word(self, word: str, counts: dict[str, int]) -> Trace:
        kept = [other for other, count in counts.items() if count >= self.min_count]
        if word not in counts:
            vocabulary = Vectors(tuple(kept), np.zeros((len(kept), 0)))
            similar = tuple(vocabulary.near_spellings(word))
            return Trace(f"“{word}” is not in the text.", similar=similar)
        inside = sorted(self.phrases_with(word) & set(kept), key=lambda p: (-counts[p], p))
        uses = "once" if counts[word] == 1 else f"{counts[word]:,} times"
        if counts[word] >= self.min_count:
            message = f"“{word}” has a vector. It is used {uses}"
        elif counts[word]:
            message = f"“{word}” is under the minimum count of {self.min_count}. It is used {uses}"
        else:
            message = f"“{word}” is never used"
        if inside:
            listed = ", ".join(f"{phrase} ({counts[phrase]:,})" for phrase in inside[:6])
            message += f" by itself, and was glued into {listed}"
        elif not counts[word]:
            message += " by itself: it was glued into phrases that are under the minimum count"
        own = [word] if counts[word] >= self.min_count else []
        return Trace(message + ".", (*own, *inside))

    def phrases_with(self, word: str) -> set[str]:
        found = {word}
        for which_pass in range(len(self.candidates)):
            glued = self.phrases(which_pass, slice(self.glued_count(which_pass)))
            pairs = (phrase.text.split(" ") for phrase in glued)
            found |= {joined(a, b) for a, b in pairs if a in found or b in found}
        return found - {word}

    def trace_unglued(self, words: list[str], counts: dict[str, int]) -> Trace:
        kept = tuple(word for word in words if counts.get(word, 0) >= self.min_count)
        message = f"That is read as {len(words)} words ({', '.join(words)}), which were not glued"
        if not self.candidates:
            return Trace(f"{message}, because phrases are turned off.", kept)
        for phrase in self.phrases():
            if phrase.text == " ".join(words) and not phrase.glued:
                scored = f"they score {phrase.score:,.1f}, and the cut-off is"
                return Trace(f"{message}: {scored} {self.phrase_threshold:,.0f}.", kept)
        return Trace(f"{message}: they do not stand together often enough.", kept)
