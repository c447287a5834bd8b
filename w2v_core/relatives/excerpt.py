"""A corner of the counts model's tables, small enough to read, and the numbers behind each cell.

Everything is worked out on the whole text, by the model's own functions.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import InputError
from w2v_core.maps.still_map import MAP_WORDS, grouped_map_words
from w2v_core.memory import reserved
from w2v_core.settings import Resolved
from w2v_core.steps import Steps, as_part, finish
from w2v_core.training.counting.pairs import cooccurrences
from w2v_core.training.counting.ppmi import Cell, Factors, cell, ppmi, svd
from w2v_core.training.models import engine_of, model_of
from w2v_core.vectors import highest

FAMILIES, COMMONEST, LEADS = 3, 2, 30
DIRECTIONS, TERMS = 8, 3
REACH, MOST_TRIED = 9, 500  # tokens on each side of a word, and uses of it


class Sentence(NamedTuple):
    words: tuple[str, ...]
    pairs: Floats  # what it adds to the corner


class Term(NamedTuple):
    """One of the products that add up to a number of a word's vector."""

    context: str
    ppmi: float
    weight: float


@dataclass(frozen=True, eq=False)
class Excerpt:
    words: tuple[str, ...]  # of the rows, and of the columns
    sentences: tuple[Sentence, ...]
    cells: list[list[Cell]]
    vectors: Floats  # whole, although only the first few numbers are shown
    terms: list[list[list[Term]]]  # for each of those numbers, its largest products
    filled: float  # the share of the whole table's cells that are not 0
    explained: float  # the share of the PPMI table that the vectors keep


def excerpt(corpus: Corpus, settings: Resolved) -> Steps[Excerpt]:
    """`settings` are those of the counts model."""
    nbytes = engine_of(settings).working_bytes(corpus, settings, model_of(settings))
    return reserved(nbytes, "The table of counts", "Lower the window.", _excerpt(corpus, settings))


def _excerpt(corpus: Corpus, settings: Resolved) -> Steps[Excerpt]:
    counts = yield from as_part(cooccurrences(corpus, settings.window), 0, 0.3)
    if not counts.nnz:
        raise InputError("No two words ever meet in a window. Use a text with longer sentences.")
    table = ppmi(counts, settings.smoothing)
    families = _families(corpus, counts, table)
    chosen = [word for family in families for word in family]
    ids = np.array(list(dict.fromkeys([*chosen, *highest(corpus.counts * 1.0, COMMONEST)])))
    filled, cells = counts.nnz / len(corpus.words) ** 2, _cells(counts, ids, settings.smoothing)
    del counts
    factors = yield from as_part(svd(table, settings.dim), 0.3, 1)
    leads = [*families[0][:2], *(family[0] for family in families[1:])]
    snippets = dict.fromkeys(_snippet(corpus, word, chosen, settings.window) for word in leads)
    return Excerpt(
        tuple(corpus.words[i] for i in ids),
        tuple(_sentence(corpus, tokens, ids, settings.window) for tokens in snippets),
        cells,
        factors.words[ids],
        [_terms(corpus, row, factors) for row in table[ids].toarray()],
        filled,
        float(factors.explained.sum()),
    )


def _families(corpus: Corpus, counts: csr_array, table: csr_array) -> list[list[int]]:
    """Each has a word, the word whose row is most like its own, and two that both often meet."""
    groupings = corpus.groupings if corpus.synthetic else {}
    ids = grouped_map_words(corpus, groupings)[:MAP_WORDS].copy()
    ids = ids if len(ids) else np.flatnonzero(corpus.counts)[:MAP_WORDS]
    ids[:LEADS] = sorted(ids[:LEADS])  # of the most telling words, the commonest lead
    rows = table[ids]
    alike = (rows @ rows.T).toarray() / np.maximum(np.sqrt((rows * rows).sum(axis=1)), 1e-9)
    ties = rows[:, ids].toarray() * np.log1p(counts[ids][:, ids].toarray())
    taken: list[int] = []

    def take(scores: Floats) -> int:
        taken.append(int(np.argmax(np.where(np.isin(range(len(ids)), taken), -np.inf, scores))))
        return taken[-1]

    families = []
    for _ in range(min(FAMILIES, len(ids) // 4)):
        first = take(-ties[taken].sum(axis=0))  # the most telling word that is tied to none so far
        shared = np.minimum(ties[first], ties[take(alike[first])]) + ties[first] / 10
        take(shared), take(shared)
        families.append(ids[taken[-4:]].tolist())
    return families or [ids.tolist()]


def _cells(counts: csr_array, ids: Ints, smoothing: float) -> list[list[Cell]]:
    own = [cell(counts, i, i, smoothing) for i in ids]
    return [
        [
            Cell(float(n), word.row_total, context.context_share)
            for n, context in zip(row, own, strict=True)
        ]
        for row, word in zip(counts[ids][:, ids].toarray(), own, strict=True)
    ]


def _snippet(corpus: Corpus, word: int, wanted: list[int], window: int) -> tuple[int, ...]:
    """The use of a word with most of the wanted words in its window, and then the shortest."""

    def around(position: int, reach: int) -> tuple[int, ...]:
        after = np.searchsorted(corpus.offsets, position, side="right")
        start, end = corpus.offsets[after - 1 : after + 1]
        near = corpus.tokens[max(start, position - reach) : min(end, position + reach + 1)]
        return tuple(near.tolist())

    def merit(position: int) -> tuple[int, int]:
        met = set(wanted).intersection(around(position, min(window, REACH)))
        return len(met), -len(around(position, REACH))

    return around(max(np.flatnonzero(corpus.tokens == word)[:MOST_TRIED], key=merit), REACH)


def _sentence(corpus: Corpus, tokens: tuple[int, ...], ids: Ints, window: int) -> Sentence:
    alone = Corpus("", corpus.words, np.array(tokens, np.int32), np.array([0, len(tokens)]))
    pairs = finish(cooccurrences(alone, window))[ids][:, ids].toarray()
    return Sentence(tuple(corpus.words[token] for token in tokens), pairs)


def _terms(corpus: Corpus, row: Floats, factors: Factors) -> list[list[Term]]:
    """A word's vector U·√S is also its row of the table times V / √S."""
    found = []
    for contexts in factors.contexts.T[:DIRECTIONS]:
        weights = contexts / (contexts @ contexts or 1)
        largest = [i for i in highest(abs(row * weights), TERMS) if row[i]]
        found.append([Term(corpus.words[i], float(row[i]), float(weights[i])) for i in largest])
    return found
