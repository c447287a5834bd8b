"""A theme's name and words, from the scores in measures/naming.py.

A word that mostly stands in one phrase there is named by it: "exchange rate", not "rate".
"""

from calendar import day_name, month_name
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from w2v_core import english
from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.grammar import grammar_words
from w2v_core.corpus.telling import NAME_CAPITALS, in_headings, wholeness
from w2v_core.cosines import unit
from w2v_core.measures.naming import NAME_WORDS, different, distinctiveness
from w2v_core.reading.prose import IS_UNSPACED
from w2v_core.themes.embedding import Embedding
from w2v_core.themes.people import people
from w2v_core.themes.terms import NO_TERM, Terms
from w2v_core.vectors import highest

WORDS = 15
MOST_READ = 3000  # passages of a theme, for its phrases
PHRASE_SHARE, PHRASE_USES = 0.4, 3  # of a word's uses in the theme, and at least so many
SHARE_AMONG_LEADERS = 0.25  # is enough if both words would be in the name: "smart home"
# A name is better short than padded: its second and third words need this much of the best score.
SECOND, THIRD = 0.1, 0.25
# A date marks out a stretch of a diary well, but says little of it.
CALENDAR = {*map(str.lower, (*month_name, *day_name)), "today", "tonight", "tomorrow", "yesterday"}
DATED = 0.3
BRAND_CAPITALS = 0.3  # of its uses; reviewers write both "Alexa" and "alexa"


class Phrase(NamedTuple):
    text: str
    terms: set[int]


@dataclass(frozen=True, eq=False)
class Namer:
    terms: Terms
    directions: Floats  # of the terms
    fitness: Floats  # for each term, from 0 (never in a name) to 1
    shown: np.ndarray
    is_person: np.ndarray
    given: set[frozenset[str]] = field(default_factory=set)  # the names so far, each as its words

    @classmethod
    def of(cls, embedding: Embedding) -> "Namer":
        terms = embedding.space.terms
        fits = embedding.shown
        if embedding.space.passages.are_cut:  # a table's short rows are no headings
            fits = fits & ~in_headings(terms.text)[terms.heads]
        directions = unit(unit(embedding.term_rows) - embedding.mean)
        fitness = fits * embedding.space.emphasis * wholeness(terms.corpus.words)
        fitness *= np.where([word.lower() in CALENDAR for word in terms.corpus.words], DATED, 1)
        if terms.language == "en":
            fitness *= [not _is_stump(word) for word in terms.corpus.words]
        return cls(terms, directions, fitness, embedding.shown, people(terms))

    def scores(self, members: Ints, centre: Floats, count: int) -> dict[int, float]:
        """The best terms of a theme with these passages, best first."""
        score = distinctiveness(self.terms.uses, members, self.directions @ centre, self.fitness)
        return {term: score[term] for term in highest(score, count).tolist() if score[term] > 0}

    def describe(self, members: Ints, centre: Floats) -> tuple[str, tuple[str, ...]]:
        """The name and the words of a theme with these passages."""
        terms, best = self.terms, self.scores(members, centre, WORDS)
        pairs = self._pairs(members[:: len(members) // MOST_READ + 1])
        leaders = list(best)[:NAME_WORDS]
        written = {term: self._phrase(term, pairs, leaders) for term in best}
        phrases = [written[term] for term in leaders if len(written[term].terms) > 1]
        term_of: dict[str, int] = {}
        for term in best:
            # Beside "stopped working", a bare "works" would say the opposite.
            phrase = next((phrase for phrase in phrases if term in phrase.terms), written[term])
            may_be_slang = not term_of and "'" not in phrase.text  # "warn't" is only grammar
            if may_be_slang or not self._is_slang(term):
                term_of.setdefault(phrase.text.replace("_", " "), term)
        choices = different(term_of, WORDS)
        wanted = zip(choices, (0, SECOND, THIRD), strict=False)
        name = [text for text, share in wanted if best[term_of[text]] >= share * max(best.values())]

        # A list of people says who is there, but not what happens.
        things = [text for text in choices if not self.is_person[term_of[text]]]
        if things and not set(name) & set(things):
            name = [*name[: NAME_WORDS - 1], things[0]]
        spare = [text for text in choices if text not in name]
        while spare and frozenset(name) in self.given:
            name.append(spare.pop(0))
        self.given.add(frozenset(name))
        return ", ".join(name), tuple(terms.plain(terms.heads[term]) for term in best)

    def _is_slang(self, term: int) -> bool:
        """Or dialect, or jargon. Such a word may lead a name, but the rest should explain it."""
        terms, word = self.terms, self.terms.heads[term]
        # In a text with no capitals at all, any surname would pass for slang.
        may_be_name = (
            terms.text.capitalised[word] > BRAND_CAPITALS or not terms.is_capitalised.any()
        )
        if terms.language != "en" or may_be_name:
            return False
        return not all(part in english.vectors() for part in terms.plain(word).split())

    def _pairs(self, members: Ints) -> Ints:
        """Each word of these passages, over the next in its sentence or else NO_TERM."""
        text = self.terms.text
        lengths = np.diff(text.offsets)
        ours = np.isin(text.sentence_documents, members, kind="table")
        words = text.tokens[np.repeat(ours, lengths)]
        following = np.roll(words, -1)
        following[np.cumsum(lengths[ours]) - 1] = NO_TERM
        return np.stack([words, following])

    def _phrase(self, term: int, pairs: Ints, leaders: list[int]) -> Phrase:
        """The term as this theme mostly writes it."""
        found = np.append(self.terms.of_word, NO_TERM)[pairs]
        uses = pairs[0, found[0] == term]
        fits = np.append(self.fitness > 0, False)[found].all(axis=0) & (found[0] != found[1])
        ours = fits & (found == term).any(axis=0)
        if ours.any():
            joined, kinds, counts = np.unique(
                found[:, ours], return_inverse=True, return_counts=True, axis=1
            )
            both = set(joined[:, counts.argmax()].tolist())
            share = SHARE_AMONG_LEADERS if both <= set(leaders) else PHRASE_SHARE
            if counts.max() >= max(PHRASE_USES, share * len(uses)):
                written = pairs[:, ours][:, kinds.ravel() == counts.argmax()]
                words = [int(np.bincount(side).argmax()) for side in written]
                if not any("_" in self.terms.text.words[word] for word in words):
                    return Phrase(_joined([self._written(word) for word in words]), both)
        return Phrase(self._written(self.terms.heads[term]), {term})

    def _written(self, word: int) -> str:
        """With its capitals, if it usually has them: Mr Darcy, TV."""
        text = self.terms.text
        parts = self.terms.plain(word).split()
        # A phrase has the mean of its parts, of which one may be an everyday word: New York.
        if text.capitalised[word] * (1 + text.words[word].count("_")) > NAME_CAPITALS:
            parts = [self.terms.spellings.get(part, part) for part in parts]
        return _joined(parts)


def _is_stump(word: str) -> bool:
    """What is left of a negation in a text that has spaces for its apostrophes.

    >>> _is_stump("wasn"), _is_stump("won")
    (True, False)
    """
    return f"{word}'t" in grammar_words("en") and word not in ("won", "haven")


def _joined(parts: list[str]) -> str:
    return ("" if all(IS_UNSPACED(part[0]) for part in parts) else " ").join(parts)
