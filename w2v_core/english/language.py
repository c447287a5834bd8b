"""Whether a text is in English, told from the words that it uses."""

from typing import TYPE_CHECKING

import numpy as np

from w2v_core.english.stored import tables

if TYPE_CHECKING:
    from w2v_core.corpus.corpus import Corpus

# Wikipedia quotes other languages, so "der" and "les" are among its rarer words.
EVERYDAY_WORDS = 3000
TEXTS_COMMONEST = 2000
LEAST_SHARE = 0.4  # English texts give about 0.8, French 0.2 and German 0.1


def is_english(corpus: "Corpus") -> bool:
    """Whether enough of the running text is everyday English. Numbers belong to no language."""
    return everyday_share(corpus) >= LEAST_SHARE


def everyday_share(corpus: "Corpus") -> float:
    everyday = set(tables().words[:EVERYDAY_WORDS])
    words = [word.lower().partition("_")[0] for word in corpus.words[:TEXTS_COMMONEST]]
    uses = corpus.counts[: len(words)] * np.array([word[:1].isalpha() for word in words])
    return float(uses @ [word in everyday for word in words] / max(uses.sum(), 1))
