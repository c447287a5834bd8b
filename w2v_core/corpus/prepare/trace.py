"""Where did my word go? Every answer is counted in the text, before and after preparation."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from w2v_core.corpus.prepare.filters import ANY_NUMBER, find_phrase, is_number, spell, stop_list
from w2v_core.corpus.prepare.phrases import DISCOUNT, joined
from w2v_core.corpus.prepare.receipt import Receipt
from w2v_core.vectors import Vectors

LISTED = 6  # phrases named in one answer


class Trace(NamedTuple):
    """What became of a word."""

    message: str
    words: tuple[str, ...] = ()  # the words of the vocabulary that it became, or is part of
    similar: tuple[str, ...] = ()  # near spellings, when it is not in the text


def times(count: int) -> str:
    return "once" if count == 1 else f"{count:,} times"


class Tracer:
    def __init__(self, receipt: Receipt) -> None:
        self.receipt, self.tokens, self.settings = receipt, receipt.tokens, receipt.settings
        self.ids = {word: i for i, word in enumerate(receipt.filtering.stream.words)}
        self.counts = dict(zip(receipt.stream.words, receipt.stream.counts.tolist(), strict=True))
        self.vocabulary = tuple(w for w, count in self.counts.items() if count >= receipt.min_count)

    def trace(self, typed: str) -> Trace:
        forms = self.tokens.split(typed)
        if any(word not in self.ids for word in self.spell(forms)):
            forms = self.tokens.split(typed.replace("_", " "))  # a phrase, spelt as on the map
        if not forms:
            return Trace("Punctuation and symbols are not words, so they are left out.")
        words = self.spell(forms)
        if absent := [word for word in words if word not in self.ids]:
            return self.not_in_text(absent[0] if " " in typed.strip() else reduce(joined, words))
        if removed := self.why_removed(forms):
            return Trace(removed)
        if words == [ANY_NUMBER] and is_number(forms[0]):
            return Trace(f"All numbers were merged into the word “{ANY_NUMBER}”.", (ANY_NUMBER,))

        filtering = self.receipt.filtering
        text, phrase = filtering.word_ids.take(self.tokens.ids), [self.ids[w] for w in words]
        places = find_phrase(text, self.tokens.touches_next, phrase)
        left = int(filtering.kept[places[:, None] + np.arange(len(words))].all(axis=1).sum())
        whole = reduce(joined, words)
        if self.counts.get(whole) or self.phrases_with(whole) or len(words) == 1:
            return self.uses(whole, left, removed=len(places) - left)
        read_as = f"That is read as {len(words)} words ({', '.join(words)}), which were not glued"
        kept = tuple(word for word in words if word in self.vocabulary)
        return Trace(f"{read_as}: {self.why_apart(words, left)}.", kept)

    def spell(self, forms: list[str]) -> list[str]:
        smalls = list(map(self.tokens.lower, forms))
        return spell(forms, smalls, self.settings.lowercase, self.settings.numbers)

    def not_in_text(self, word: str) -> Trace:
        known = Vectors(self.vocabulary, np.zeros((len(self.vocabulary), 0)))
        return Trace(f"“{word}” is not in the text.", similar=tuple(known.near_spellings(word)))

    def why_removed(self, forms: list[str]) -> str | None:
        stopped = stop_list(self.tokens, self.settings.stop_words)
        for part in (forms, *([form] for form in forms)):
            if tuple(map(self.tokens.lower, part)) in stopped:
                return f"“{' '.join(part)}” is on the stop list, so it was removed."
        if self.settings.numbers == "drop" and (number := next(filter(is_number, forms), None)):
            return f"“{number}” is a number, and numbers are set to be dropped."
        return None

    def uses(self, word: str, left: int, removed: int) -> Trace:
        """Account for every use: `left` of them passed the filters."""
        alone, least = self.counts.get(word, 0), self.receipt.min_count
        inside = sorted(self.phrases_with(word), key=lambda phrase: (-self.counts[phrase], phrase))
        listed = [f"{self.counts[phrase]:,} in {phrase}" for phrase in inside[:LISTED]]
        elsewhere = left - alone - sum(self.counts[phrase] for phrase in inside[:LISTED])
        if elsewhere > 0:
            listed.append(f"{elsewhere:,} in other phrases")
        if removed:
            listed.append(f"{removed:,} in a phrase on the stop list")
        if alone >= least:
            fate = "has a vector"
        elif alone:
            fate = f"is under the minimum count of {least}" + " by itself" * bool(listed)
        else:
            fate = "is never used by itself"
        message = f"“{word}” {fate}. It is used {times(max(left, alone) + removed)}"
        if listed:
            message += ": " + ", ".join([f"{alone:,} by itself"] * bool(alone) + listed)
        return Trace(
            message + ".", tuple(w for w in (word, *inside) if self.counts.get(w, 0) >= least)
        )

    def phrases_with(self, word: str) -> set[str]:
        """The phrases in the prepared text that were glued from this word."""
        found = {word}
        for candidates in self.receipt.candidates:
            passing = candidates.passing(self.receipt.phrase_threshold)
            pairs = zip(candidates.firsts[passing], candidates.seconds[passing], strict=True)
            spelt = ((candidates.words[a], candidates.words[b]) for a, b in pairs)
            found |= {joined(a, b) for a, b in spelt if a in found or b in found}
        return {phrase for phrase in found - {word} if self.counts[phrase]}

    def why_apart(self, words: list[str], together: int) -> str:
        receipt, whole = self.receipt, reduce(joined, words)
        if not together:
            return "they never stand side by side"
        if not receipt.candidates:
            return "phrases are turned off"
        used = f"they stand together {times(together)}"
        if together < (least := max(DISCOUNT + 1, receipt.min_count)):
            return f"{used}, and a phrase needs {least}"
        for which_pass in range(len(receipt.candidates)):
            for pair in receipt.phrases(which_pass):
                if joined(*pair.text.split(" ")) == whole:
                    if pair.glued:
                        return f"{used}, but each time one of them went into another phrase"
                    cut_off = "the cut-off" + " for a name" * pair.is_name
                    return f"{used} and score {pair.score:,.1f}; {cut_off} is {pair.cut_off:,.0f}"
        return f"{used}, but no pass had them as a pair of two different words or phrases"
