"""Which terms are the names of people. It is a guess from capitals, so it needs a script with them.

Places and things have capitals too, and in German every noun has. What tells them from people
is the word before: "in London", "the Thames" and "das Zimmer", but hardly ever "in Jane".
"""

import numpy as np

from w2v_core import english
from w2v_core.corpus.lexicon import TITLES, stemmer
from w2v_core.themes.terms import NO_TERM, Terms

NOT_BEFORE_PEOPLE = {
    "en": "the a an in at on into near my our this",
    "de": "der die das den dem des ein eine einen einem einer eines im am zum zur vom ins in "
    "sein seine seinen seinem seiner ihr ihre ihren ihrem ihrer diese dieser diesem keine",
    "fr": "le la les l' du des un une en au aux",
    "es": "el la los las del un una en",
    "ru": "в во на из",
}
OTHER_TITLES = {"herr", "herrn", "frau", "fräulein", "monsieur", "madame", "señor", "señora"}
MOST_AFTER_THEM = 0.2  # of a person's mentions follow one of those words
# General English knows these kinds of capitalised word, and their neighbours, not to be people.
NOT_PEOPLE = "monday january christmas english french american england europe london god"
SAME_KIND = 0.6  # a cosine


def people(terms: Terms) -> np.ndarray:
    """For each term, whether it seems to name a person."""
    text = terms.text
    markers = set(NOT_BEFORE_PEOPLE.get(terms.language, "").split())
    is_marker = np.array([word.lower() in markers for word in text.words])
    following = terms.of_word[text.tokens[1:][is_marker[text.tokens[:-1]]]]
    marked = np.bincount(following[following != NO_TERM], minlength=len(terms))
    found = terms.is_capitalised & (marked <= MOST_AFTER_THEM * terms.corpus.counts)
    if terms.language == "en":
        vectors = english.vectors()
        kinds = vectors.directions[[vectors.ids[word] for word in NOT_PEOPLE.split()]]
        for term in np.flatnonzero(found):
            known = vectors.id_of(terms.corpus.words[term])
            found[term] = known is None or (kinds @ vectors.directions[known]).max() < SAME_KIND

    # A phrase names a person if it opens with a title, or has a part that does so by itself.
    stem, titles = stemmer(terms.language), TITLES | OTHER_TITLES
    parts = [word.lower().split("_") for word in terms.corpus.words]
    names = {stem(parts[term][0]) for term in np.flatnonzero(found) if len(parts[term]) == 1}
    for n, phrase in enumerate(parts):
        if len(phrase) > 1:
            found[n] |= phrase[0] in titles or not names.isdisjoint(map(stem, phrase))
    return found
