"""Groups of words that come from the labels of the user's text.

>>> corpus = Corpus.from_sentences("pets", [["the", "dog"]] * 8 + [["the", "cat"]] * 8)
>>> grouping = from_labels(corpus, np.repeat([0, 1], 8), ["kennel", "basket"])
>>> corpus.words, grouping.names, grouping.labels.tolist()
(('the', 'cat', 'dog'), ('kennel', 'basket'), [-1, 1, 0])
"""

from collections.abc import Sequence

import numpy as np

from w2v_core.arrays import Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.grouping import NO_GROUP, Grouping

# A topic word has at least this many uses, and this share of them under one label.
LEAST_USES = 8
LEAST_SHARE = 0.8


def from_labels(corpus: Corpus, sentence_labels: Ints, names: Sequence[str]) -> Grouping | None:
    """Give each topic word its label. None if fewer than two labels have a topic word.

    `sentence_labels` index `names`, or are NO_GROUP. Labels with most topic words come first.
    """
    if len(names) < 2:
        return None
    # A word-by-label table could be huge, so only the pairs that occur are counted.
    size = len(corpus.words)
    kind = np.min_scalar_type(-size * (len(names) + 1))
    codes = np.repeat(sentence_labels.astype(kind) * size, np.diff(corpus.offsets))
    codes += corpus.tokens
    pairs, uses = np.unique(codes[codes >= 0], return_counts=True)
    pair_labels, words = np.divmod(pairs, size)
    all_uses = np.bincount(words, uses, size)[words]
    # Where one label has nine tenths of the text, it has nine tenths of "the" too. Its own words
    # must get at least half of the way from that share to all.
    text_shares = np.bincount(pair_labels, uses)[pair_labels] / uses.sum()
    least_shares = np.maximum(LEAST_SHARE, (1 + text_shares) / 2)
    is_topic_word = (all_uses >= LEAST_USES) & (uses >= least_shares * all_uses)

    kept, places, sizes = np.unique(
        pair_labels[is_topic_word], return_inverse=True, return_counts=True
    )
    if len(kept) < 2:
        return None
    order = np.argsort(-sizes, kind="stable")
    labels = np.full(size, NO_GROUP, np.int32)
    labels[words[is_topic_word]] = np.argsort(order)[places]
    return Grouping(tuple(names[label] for label in kept[order]), labels)
