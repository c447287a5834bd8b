"""The uses of one word, in typed sentences or in a corpus.

>>> uses_in_sentences("bank", [["The Bank lent it.", "No banker came."], ["a muddy bank"]])
[Use(before='The ', word='Bank', after=' lent it.', group=0, source=''), \
Use(before='a muddy ', word='bank', after='', group=1, source='')]
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.lexicon import grammar_words
from w2v_core.grouping import NO_GROUP
from w2v_core.queries.contexts import quote
from w2v_core.word_search import any_of, trimmed_around

MOST_USES = 50
# Characters kept on each side of the word. Fewer in a corpus, which has many uses to read.
TYPED_REACH, CORPUS_REACH = 200, 60


class Use(NamedTuple):
    before: str
    word: str  # as it is written here
    after: str
    group: int = NO_GROUP  # the sense that the user says it has
    source: str = ""  # where it stands in a real text


def uses_in_sentences(word: str, groups: Sequence[Sequence[str]]) -> list[Use]:
    """Every use in these groups of sentences. A sentence may hold several, or none."""
    pattern = any_of([word] if word else [])
    return [
        _use(found, TYPED_REACH, group)
        for group, sentences in enumerate(groups)
        for sentence in sentences
        for found in pattern.finditer(sentence)
    ]


def uses_in_corpus(corpus: Corpus, word: int, count: int = MOST_USES) -> list[Use]:
    """Uses in different sentences, evenly spread through the text."""
    positions = np.flatnonzero(corpus.tokens == word)
    positions = positions[_spread(len(positions), 4 * count)]  # some will prove to be copies
    sentences = np.searchsorted(corpus.offsets, positions, side="right") - 1
    quotes = (quote(corpus, *place) for place in zip(sentences, positions.tolist(), strict=True))
    found = zip(map(any_of([corpus.words[word]]).search, quotes), sentences.tolist(), strict=True)
    holders = {_use(match, CORPUS_REACH): sentence for match, sentence in found if match}
    uses = [use._replace(source=corpus.sentence_source(i)) for use, i in holders.items()]
    return [uses[n] for n in _spread(len(uses), count)]


def groups_of_lines(typed: str) -> list[list[str]]:
    r"""One sentence a line, and an empty line between two senses.

    >>> groups_of_lines("a\nb\n \n\nc\n")
    [['a', 'b'], ['c']]
    """
    return [block.splitlines() for block in re.split(r"\n\s*\n", typed.strip()) if block]


def word_in_all(typed: str, otherwise: str) -> str:
    r"""The word that new sentences are about: the old one if they have it, or their commonest.

    >>> word_in_all("The bat flew.\nThe bat broke.", "bank"), word_in_all("A bank bat", "bank")
    ('bat', 'bank')
    """
    words = re.findall(r"\w+", typed.lower())
    counts = Counter(word for word in words if word not in grammar_words("en"))
    return (
        otherwise
        if any_of([otherwise]).search(typed) or not counts
        else counts.most_common(1)[0][0]
    )


def _spread(total: int, count: int) -> list[int]:
    return np.linspace(0, total - 1, min(total, count)).round().astype(int).tolist()


def _use(found: re.Match[str], reach: int, group: int = NO_GROUP) -> Use:
    before, after = trimmed_around(found, reach)
    return Use(before, found[0], after, group)
