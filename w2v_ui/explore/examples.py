"""Words to open each tool on: a well-known example if the vocabulary has it, else its own words.

These are only the questions. Every answer is worked out from the vectors. No example rests on a
rare word, and none shows a slur.
"""

from collections.abc import Sequence

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.corpus.builtin.word_lists import AMBIGUOUS_WORD
from w2v_core.cosines import unit
from w2v_core.queries.contexts import GOOD_QUOTE, quote
from w2v_core.queries.rarity import is_common, least_uses, trusted_neighbours
from w2v_core.queries.word_lists import PUBLISHED
from w2v_core.slurs import is_slur
from w2v_core.vectors import Match
from w2v_ui.explore.subject import Subject

WORDS = {
    "english": "mouse",
    "grammar": "dog",
    "topics": "dog",
    "analogies": "king",
    "speeches": "freedom",
}
# The fourth word is the hoped-for answer. Without it in the vocabulary, the question is not fair.
ANALOGIES = ("king man woman queen", "paris france italy rome", "his he she her")
ANALOGIES_FOR = {
    "english": (
        "king man woman queen",
        "paris france germany berlin",
        "walked walk swim swam",
        "sushi japan italy pasta",
    ),
    "speeches": ("soldiers army navy sailors", "his he she her", "french france spain spanish"),
    "analogies": ("king man woman queen", "son father mother daughter", "paris france italy rome"),
    "grammar": ("hungry dog singer merry", "dog hungry busy chef"),
}
AXES = (("he", "she", "past", "future"), ("man", "woman", "young", "old"))
AXES_FOR = {
    "english": (("road pasture", "sea ocean", "animal animals", "vehicle vehicles"),),
    "analogies": (("man", "woman", "boy", "man"),),
    "grammar": (("dog hunt", "chef bake", "dog chef", "hunt bake"),),
}
ON_AXES = (
    "nurse doctor teacher engineer soldier worker farmer lawyer scientist president mother father "
    "family children war peace science technology history tradition hope energy railroad"
)
ON_AXES_FOR = {
    "english": "horse cow donkey sheep goat camel whale shark dolphin fish octopus "
    "car truck bus tractor jeep motorcycle boat ship submarine ferry yacht frigate",
    "analogies": "man woman boy girl king queen prince princess father mother son daughter",
}
ODD_ONES = (
    "army navy wheat marines troops",
    "breakfast lunch river dinner",
    "dog cat chef fox wolf",
)
ODD_ONES_FOR = {
    "english": ("violin cello trumpet hammer flute piano",),
    "analogies": ("france italy king japan spain",),
}
STRIPS_FOR = {
    "english": "monday tuesday friday red green blue",
    "analogies": "king prince queen princess man woman paris rome",
    "speeches": "freedom liberty democracy wheat corn cotton",
    "grammar": "dog cat fox bake fry stir",
}
LISTS_FOR = {
    "grammar": {
        "": ("dog cat fox wolf", "chef baker cook butcher", "hunt bite growl", "bake fry stir")
    },
    "analogies": {
        "": ("king prince father son", "queen princess mother daughter", "man boy", "woman girl")
    },
}
FEWEST_IN_LIST = 3
SENTENCES = {
    "speeches": "Every child deserves a good teacher",
    "analogies": "her crown",
    "grammar": "hungry wolf",
}


def decent(matches: Sequence[Match]) -> list[Match]:
    return [match for match in matches if not is_slur(match.word)]


def telling(subject: Subject) -> Ints:
    """The map's first words, less the rare ones if that leaves enough."""
    ids = subject.without_slurs(subject.map_words[:600])
    common = ids[is_common(subject.vectors, least_uses(subject.vectors))[ids]]
    return (common if len(common) >= 10 else ids if len(ids) else subject.map_words)[:300]


def _known(subject: Subject, candidates: Sequence[str]) -> list[str]:
    """The candidates whose words are all in the vocabulary, and not rare."""
    vectors = subject.vectors
    common = is_common(vectors, least_uses(vectors))

    def is_known(word: str) -> bool:
        return (found := vectors.id_of(word)) is not None and bool(common[found])

    return [each for each in candidates if each and all(map(is_known, each.split()))]


def _special(subject: Subject) -> str:
    return subject.name if subject.built_in else ""


def _far_apart(subject: Subject, count: int) -> list[str]:
    """The first example word, and telling words that are each unlike all those before."""
    vectors, first = subject.vectors, subject.vectors.find(word(subject))
    ids = [first, *(i for i in telling(subject)[:60].tolist() if i != first)]
    rows = unit(vectors.directions[ids] - vectors.directions[ids].mean(axis=0))
    chosen = [0]
    while len(chosen) < count:
        likeness = (rows @ rows[chosen].T).max(axis=1)
        likeness[chosen] = np.inf
        chosen.append(int(likeness.argmin()))
    return [vectors.words[ids[i]] for i in chosen]


def _with_neighbours(subject: Subject, centre: str, count: int) -> list[str]:
    near = trusted_neighbours(subject.vectors, subject.vectors.find(centre), 2 * count).trusted
    return [centre, *(match.word for match in decent(near)[:count])]


def word(subject: Subject) -> str:
    corpus = subject.corpus
    wanted = [WORDS.get(_special(subject), "")] + ([] if corpus else ["music", "king"])
    if corpus and corpus.synthetic:
        wanted.insert(0, AMBIGUOUS_WORD)
    if known := _known(subject, wanted):
        return known[0]
    # A file starts with its commonest words, such as "the", which show little.
    ids = telling(subject)
    return subject.vectors.words[ids[0 if corpus else len(ids) * 3 // 4]]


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


def word_lists(subject: Subject) -> dict[str, list[str]]:
    """Sets of four lists for the association test, by title. There may be none."""
    offered = {
        title: [_known(subject, words.split()) for words in lists]
        for title, lists in LISTS_FOR.get(_special(subject), PUBLISHED).items()
    }
    return {
        title: [" ".join(words) for words in lists]
        for title, lists in offered.items()
        if min(map(len, lists[:2])) >= FEWEST_IN_LIST and all(lists)
    }


def plain_ends(subject: Subject) -> list[str]:
    """For the association test, where no published lists fit."""
    return ["he", "she"] if _known(subject, ["he she"]) else ["", ""]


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
    in_order = np.argsort(np.abs(lengths - GOOD_QUOTE // 2), kind="stable")
    quotes = (quote(corpus, int(holders[i]), int(uses[i]))[:120] for i in in_order)
    return next((text for text in quotes if not is_slur(text)), word(subject))
