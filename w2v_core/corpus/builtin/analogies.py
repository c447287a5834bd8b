"""A made-up corpus in which king − man + woman = queen can really be learned.

No sentence holds two of the words that the analogies ask about. Each trait of a word (its gender,
its age, its country) shows only in the company it keeps: "the queen took her crown to work".

>>> ("man", "woman", "king", "queen") in questions()["gender"]
True
"""

from itertools import permutations

from w2v_core.corpus.builtin.generator import Draft, Pattern
from w2v_core.corpus.corpus import Corpus

# For each kind of person: man, woman, boy, girl.
PEOPLE = {
    "people": ("man", "woman", "boy", "girl"),
    "royalty": ("king", "queen", "prince", "princess"),
    "family": ("father", "mother", "son", "daughter"),
}
BELONGINGS = {"people": "coat bag", "royalty": "crown jewels", "family": "cousins relatives"}
PRONOUNS = ("his", "her")
OUTINGS = ("work meetings", "school playgroup")

PLACES = {
    ("france", "paris"): "croissants brie",
    ("italy", "rome"): "pizza basil",
    ("japan", "tokyo"): "sushi miso",
    ("spain", "madrid"): "paella chorizo",
    ("greece", "athens"): "olives feta",
}
SCENERY = ("fields hills", "streets squares")

SENTENCES = 4400
DEFAULTS = {"window": 6, "dim": 16, "epochs": 5, "learning_rate": 0.025, "subsample": 0.0}
CAPTION = (
    "Made-up sentences such as “the queen took her crown to work”. King and queen never meet: "
    "gender, age, royalty and country exist only in the words around them."
)


def analogies() -> Corpus:
    draft = Draft.fill(_patterns(), SENTENCES, skew=0, seed=0)
    countries, capitals = zip(*PLACES, strict=True)
    kinds = {**PEOPLE, "countries": countries, "capitals": capitals}
    return draft.to_corpus("analogies", {"topic": kinds}, caption=CAPTION, defaults=DEFAULTS)


def questions() -> dict[str, list[tuple[str, str, str, str]]]:
    """Every analogy that the corpus holds, by relation, as "a is to b as c is to d"."""
    rows = PEOPLE.values()
    relations = {
        "gender": [(row[i], row[i + 1]) for row in rows for i in (0, 2)],
        "age": [(row[i], row[i + 2]) for row in rows for i in (0, 1)],
        "royalty": list(zip(PEOPLE["people"], PEOPLE["royalty"], strict=True)),
        "capital": list(PLACES),
    }
    return {
        relation: [(*first, *second) for first, second in permutations(pairs, 2)]
        for relation, pairs in relations.items()
    }


def _patterns() -> list[Pattern]:
    people = [
        ["the", word, "took", PRONOUNS[n % 2], BELONGINGS[kind], "to", OUTINGS[n // 2]]
        for kind, row in PEOPLE.items()
        for n, word in enumerate(row)
    ]
    places = [
        ["the", scenery, "of", word, "smell", "like", food]
        for pair, food in PLACES.items()
        for word, scenery in zip(pair, SCENERY, strict=True)
    ]
    return [[slot.split() for slot in pattern] for pattern in people + places]
