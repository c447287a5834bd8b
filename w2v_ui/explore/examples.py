"""Words to open each tool on: a well-known example if the vocabulary has it, else its own words.

These are only the questions. Every answer is worked out from the vectors.
"""

from collections.abc import Sequence

import numpy as np

from w2v_core.corpus.builtin.word_lists import AMBIGUOUS_WORD
from w2v_core.cosines import unit
from w2v_core.queries.contexts import GOOD_QUOTE, quote
from w2v_ui.explore.subject import Subject

WORDS = {"grammar": "dog", "topics": "dog", "analogies": "king", "speeches": "freedom"}
# The fourth word is the hoped-for answer. Without it in the vocabulary, the question is not fair.
ANALOGIES = ("king man woman queen", "paris france italy rome", "his he she her")
ANALOGIES_FOR = {
    "speeches": ("soldiers army navy sailors", "his he she her", "french france spain spanish"),
    "analogies": ("king man woman queen", "son father mother daughter", "paris france italy rome"),
    "grammar": ("hungry dog singer merry", "dog hungry busy chef"),
}
AXES = (("he", "she", "past", "future"), ("man", "woman", "boy", "man"))
AXES_FOR = {
    "analogies": (("man", "woman", "boy", "man"),),
    "grammar": (("dog hunt", "chef bake", "dog chef", "hunt bake"),),
}
ON_AXES = (
    "nurse doctor teacher engineer soldier worker farmer lawyer scientist president mother father "
    "family children war peace science technology history tradition hope energy railroad"
)
ON_AXES_FOR = {
    "analogies": "man woman boy girl king queen prince princess father mother son daughter"
}
ODD_ONES = (
    "army navy wheat marines troops",
    "breakfast lunch river dinner",
    "dog cat chef fox wolf",
)
ODD_ONES_FOR = {"analogies": ("france italy king japan spain",)}
STRIPS_FOR = {
    "analogies": "king prince queen princess man woman paris rome",
    "speeches": "freedom liberty democracy wheat corn cotton",
    "grammar": "dog cat fox bake fry stir",
}
SENTENCES = {
    "speeches": "Every child deserves a good teacher",
    "analogies": "her crown",
    "grammar": "hungry wolf",
}


def _known(subject: Subject, candidates: Sequence[str]) -> list[str]:
    """The candidates whose words are all in the vocabulary."""
    return [each for each in candidates if each and all(w in subject.vectors for w in each.split())]


def _special(subject: Subject) -> str:
    return subject.name if subject.built_in else ""


def _far_apart(subject: Subject, count: int) -> list[str]:
    """The first example word, and telling words that are each unlike all those before."""
    vectors, first = subject.vectors, subject.vectors.find(word(subject))
    ids = [first, *(i for i in subject.map_words[:60].tolist() if i != first)]
    rows = unit(vectors.directions[ids] - vectors.directions[ids].mean(axis=0))
    chosen = [0]
    while len(chosen) < count:
        likeness = (rows @ rows[chosen].T).max(axis=1)
        likeness[chosen] = np.inf
        chosen.append(int(likeness.argmin()))
    return [vectors.words[ids[i]] for i in chosen]


def _with_neighbours(subject: Subject, centre: str, count: int) -> list[str]:
    return [centre, *(match.word for match in subject.vectors.neighbours(centre, count))]


def word(subject: Subject) -> str:
    corpus = subject.corpus
    wanted = [WORDS.get(_special(subject), "")] if corpus else ["music", "king"]
    if corpus and corpus.synthetic:
        wanted.insert(0, AMBIGUOUS_WORD)
    known = _known(subject, wanted)
    # A file starts with its commonest words, such as "the", which show little.
    place = 0 if corpus else len(subject.map_words) // 4
    return known[0] if known else subject.vectors.words[subject.map_words[place]]


def analogies(subject: Subject) -> list[list[str]]:
    """Each is a, b and c of a − b + c."""
    known = _known(subject, ANALOGIES_FOR.get(_special(subject), ANALOGIES))
    if known:
        return [words.split()[:3] for words in known]
    first, other = _far_apart(subject, 2)
    return [[_with_neighbours(subject, first, 1)[-1], first, other]]


def axes(subject: Subject) -> tuple[Sequence[str], str]:
    """The four ends, and the words to place. With none, the page picks those furthest out."""
    for ends in AXES_FOR.get(_special(subject), AXES):
        if _known(subject, [" ".join(ends)]):
            placed = _known(subject, ON_AXES_FOR.get(_special(subject), ON_AXES).split())
            return ends, " ".join(placed) if len(placed) >= 12 else ""
    return _far_apart(subject, 4), ""


def odd_ones(subject: Subject) -> str:
    if known := _known(subject, ODD_ONES_FOR.get(_special(subject), ODD_ONES)):
        return known[0]
    first, other = _far_apart(subject, 2)
    alike = _with_neighbours(subject, first, 3)
    return " ".join([*alike[:2], other, *alike[2:]])


def to_compare(subject: Subject) -> str:
    """A few words that are alike, then a few that are alike in another way."""
    if known := _known(subject, [STRIPS_FOR.get(_special(subject), "")]):
        return known[0]
    pair = _far_apart(subject, 2)
    return " ".join(each for centre in pair for each in _with_neighbours(subject, centre, 2))


def sentence(subject: Subject) -> str:
    corpus = subject.corpus
    if corpus is None:
        return "The cat chased a mouse"
    if _special(subject) in SENTENCES:
        return SENTENCES[subject.name]
    # A short sentence that holds the example word.
    uses = np.flatnonzero(corpus.tokens == subject.vectors.find(word(subject)))[:200]
    holders = np.searchsorted(corpus.offsets, uses, side="right") - 1
    lengths = corpus.offsets[holders + 1] - corpus.offsets[holders]
    best = int(np.argmin(np.abs(lengths - GOOD_QUOTE // 2)))
    return quote(corpus, int(holders[best]), int(uses[best]))[:120]
