"""Two made-up corpora whose right answer is known: `topics` and `grammar`.

>>> corpus = topics(Settings())
>>> len(corpus.words), corpus.sentence_count
(20, 800)
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from w2v_core.corpus.builtin.generator import Draft, Pattern
from w2v_core.corpus.builtin.word_lists import AMBIGUOUS_WORD, GRAMMAR_FRAME, ROLES, SENSES, TOPICS
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import GENERATOR, Settings

TOPICS_DEFAULTS = {
    "topics": 4, "words_per_topic": 5, "sentences": 800, "skew": 0.0,
    "window": 2, "dim": 16, "learning_rate": 0.025, "subsample": 0.0,
}  # fmt: skip
GRAMMAR_DEFAULTS = {
    "topics": 4, "words_per_topic": 12, "sentences": 2000, "skew": 1.0,
    "window": 8, "dim": 16, "learning_rate": 0.025, "subsample": 0.0,
}  # fmt: skip

# Epochs follow the corpus, so that training reads this many sentences of each topic.
READ_PER_TOPIC = 2500

GRAMMAR_CAPTION = (
    "Made-up sentences, each about one topic. The words right beside a noun, verb or adjective "
    "reveal only its role; those further off reveal its topic."
)

# The chance that a sentence uses the ambiguous word, if all its uses have that sentence's sense.
AMBIGUOUS_CHANCE = 0.4


def topics(settings: Settings) -> Corpus:
    """Each sentence is the words of one topic in random order."""
    knobs = _knobs(settings, TOPICS_DEFAULTS)
    size = knobs["words_per_topic"]
    members = {name: " ".join(TOPICS[name]).split()[:size] for name in _topic_names(knobs)}
    patterns = {name: [words] * size for name, words in members.items()}
    draft = _draft(patterns, knobs, noun_position=0, shuffled=True)
    caption = _topics_caption(knobs)
    return draft.to_corpus("topics", {"topic": members}, caption=caption, defaults=knobs)


def grammar(settings: Settings) -> Corpus:
    """Each sentence has a noun, a verb and an adjective of one topic, among function words."""
    knobs = _knobs(settings, GRAMMAR_DEFAULTS)
    lexicon = {name: _by_role(name, knobs["words_per_topic"]) for name in _topic_names(knobs)}
    patterns = {
        name: [roles.get(slot, slot.split()) for slot in GRAMMAR_FRAME]
        for name, roles in lexicon.items()
    }
    draft = _draft(patterns, knobs, noun_position=GRAMMAR_FRAME.index("noun"))
    by_topic = {name: [w for role in ROLES for w in lexicon[name][role]] for name in lexicon}
    by_role = {role: [w for name in lexicon for w in lexicon[name][role]] for role in ROLES}
    by_role["noun"].append(AMBIGUOUS_WORD)
    groupings = {"topic": by_topic, "role": by_role}
    return draft.to_corpus("grammar", groupings, caption=GRAMMAR_CAPTION, defaults=knobs)


def _knobs(settings: Settings, defaults: Mapping[str, Any]) -> dict[str, Any]:
    """A corpus's defaults, overlaid with the generator knobs that have a value."""
    chosen = settings.values(GENERATOR)
    knobs = {**defaults, **{name: value for name, value in chosen.items() if value is not None}}
    return {**knobs, "epochs": math.ceil(READ_PER_TOPIC * knobs["topics"] / knobs["sentences"])}


def _topics_caption(knobs: Mapping[str, Any]) -> str:
    """Only the claims that hold for these knobs."""
    caption = (
        "Each sentence is one topic's words, shuffled. "
        "The window does little, because near and far words say the same thing."
    )
    if not knobs["skew"]:
        caption += " So does the exponent, because the words are equally common."
    if not knobs["leakage"] and not knobs["ambiguous"]:
        caption += (
            " k = 0 looks deceptively good: no word links two topics, "
            "so nothing pulls them together."
        )
    return caption


def _topic_names(knobs: Mapping[str, Any]) -> Sequence[str]:
    """The first few topics. The ambiguous word's two senses take the last two places."""
    names = list(TOPICS)
    if knobs["ambiguous"]:
        return [*names[: knobs["topics"] - len(SENSES)], *SENSES]
    return names[: knobs["topics"]]


def _by_role(topic: str, size: int) -> dict[str, list[str]]:
    """Share `size` words among the roles as evenly as possible."""
    return {
        role: TOPICS[topic][n].split()[: len(range(n, size, len(ROLES)))]
        for n, role in enumerate(ROLES)
    }


def _draft(
    patterns: Mapping[str, Pattern],
    knobs: Mapping[str, Any],
    noun_position: int,
    shuffled: bool = False,
) -> Draft:
    draft = Draft.fill(
        list(patterns.values()),
        knobs["sentences"],
        knobs["skew"],
        knobs["corpus_seed"],
        knobs["leakage"],
        shuffled,
    )
    if knobs["ambiguous"]:
        shares = dict(zip(SENSES, (knobs["sense_mix"], 1 - knobs["sense_mix"]), strict=True))
        chances = AMBIGUOUS_CHANCE * np.array([shares.get(name, 0.0) for name in patterns])
        draft.plant(AMBIGUOUS_WORD, noun_position, chances)
    return draft
