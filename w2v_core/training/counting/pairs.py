"""How often each word stands near each other word. Most pairs never meet, so the table is sparse.

>>> from w2v_core.steps import finish
>>> corpus = Corpus.from_sentences("abc", [["a", "b", "c"], ["a", "b"]])
>>> finish(cooccurrences(corpus, window=2)).toarray().tolist()
[[0.0, 2.0, 1.0], [2.0, 0.0, 1.0], [1.0, 1.0, 0.0]]
>>> finish(cooccurrences(corpus, window=2, by_distance=True)).toarray().tolist()
[[0.0, 2.0, 0.5], [2.0, 0.0, 1.0], [0.5, 1.0, 0.0]]
"""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, eye_array, vstack

from w2v_core.corpus.corpus import Corpus
from w2v_core.steps import Progress, Steps
from w2v_core.training.counting.sizes import USES_AT_ONCE


def cooccurrences(corpus: Corpus, window: int, by_distance: bool = False) -> Steps[csr_array]:
    """A row and a column for each word. `by_distance` counts a word d places away as 1 / d."""
    tokens, size = corpus.tokens, len(corpus.words)
    gaps = np.delete(np.arange(-window, window + 1), window)
    weights = 1 / abs(gaps) if by_distance else np.ones(len(gaps))
    sentences = np.repeat(np.arange(corpus.sentence_count, dtype=np.int32), np.diff(corpus.offsets))
    sentences = np.append(sentences, np.full(window, -1, np.int32))  # what lies beyond either end
    # The index of a book: word w stands at places[starts[w] : starts[w + 1]].
    index = csr_array((np.ones(len(tokens), bool), (tokens, np.arange(len(tokens)))))
    places, starts = index.indices, np.append(0, corpus.counts.cumsum())

    rows, merge = [], eye_array(size, format="csr")
    cuts = {0, *starts.searchsorted(range(0, len(tokens), USES_AT_ONCE)), size}
    for first, last in pairwise(sorted(cuts)):
        yield Progress(starts[first] / len(tokens), "Counting pairs")
        here = places[starts[first] : starts[last], None]
        near = here + gaps
        tallies = weights * (sentences[near] == sentences[here])
        ends = np.int32((starts[first : last + 1] - starts[first]) * len(gaps))
        met = csr_array(
            (tallies.ravel(), tokens.take(near, mode="clip").ravel(), ends), (last - first, size)
        )
        rows.append((met @ merge).astype(np.float32))  # adds up repeats without sorting them
    return vstack(rows, format="csr")
