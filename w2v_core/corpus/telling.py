"""Which words say most about a text: content words that much of it uses, each in one form.

    score = √(pieces of the text that use it) · (EVEN + burstiness + NAME, if it is a name)

In a table, whose rows come in no order, the first factor decides. In a book a telling word also
comes in bursts: "turtle" fills a few pages of Alice and is absent from the rest (Church and Gale's
residual IDF, 1995). Protagonists are on every page, so names get a lift of their own.
"""

from typing import TYPE_CHECKING, Protocol

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.lexicon import lexicon

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MAP_WORDS = 1000
FEWEST_MAP_WORDS = 100
FEWEST_WORTHY = 25  # with fewer words worth drawing, the map takes others too
USUAL_USES, MAP_SHARE = 5, 0.25  # the map has room for this share of the words used so often
BLOCK = 500  # tokens, about a page
MOST_BLOCKS = 8000
DOUBT = 4  # blocks; it keeps a word with three uses on one page from looking special
CANDIDATES = 20_000  # rarer words than these have no chance, so they are not scored
EVEN, NAME = 0.15, 0.2  # on the scale of burstiness, where a word of one chapter has about 1
LONE_CHARACTER = 0.3  # what is left of the score of a one-character word, which is often a part
NAME_CAPITALS = 0.8  # of a name's uses in mid-sentence have a capital
FEWEST_PIECES = 3  # use a word, if it is more than one writer's whim
MANY_ROWS = 100  # a text with fewer is counted in sentences
HEADING, HEADING_USES = 3, 0.6  # a heading's most tokens, and the share of its words' uses in one
MOST_HEADINGS = 0.1  # of the tokens; beyond that, short lines are what the text is made of


class Text(Protocol):
    """What is read of a `Corpus`, which itself asks this file for its map's words."""

    @property
    def words(self) -> tuple[str, ...]: ...
    @property
    def counts(self) -> Ints: ...
    @property
    def tokens(self) -> Ints: ...
    @property
    def offsets(self) -> Ints: ...
    @property
    def synthetic(self) -> bool: ...


def telling_words(
    corpus: Text, capitalised: Floats | None = None, sentence_rows: Ints | None = None
) -> Ints:
    """The ids of the words worth drawing, most telling first.

    `capitalised` is each word's share of mid-sentence uses with a capital, and `sentence_rows`
    has the row or document of each sentence.
    """
    if corpus.synthetic:
        return np.arange(min(len(corpus.words), MAP_WORDS))
    words, counts = corpus.words[:CANDIDATES], corpus.counts[:CANDIDATES]
    _, is_content, heads = lexicon(words, counts)
    size = len(words)
    forms = np.append(heads, size).astype(np.int32)  # all rarer words count as one
    tokens = forms.take(corpus.tokens, mode="clip")
    uses = piece_uses(tokens, _piece_offsets(corpus, sentence_rows), size + 1, BLOCK * MOST_BLOCKS)
    pieces = np.bincount(uses.indices, minlength=size)[:size]
    luck = np.sqrt(BLOCK / len(tokens))  # the burstiness of an even word, on a good day
    interest = EVEN + (burstiness(tokens, size + 1)[:size] - luck).clip(0)
    if capitalised is not None:
        interest += NAME * (capitalised[:size] > NAME_CAPITALS)
    score = np.sqrt(pieces) * interest * wholeness(words)

    is_head = heads == np.arange(size)
    fits = is_content & is_head & ~in_headings(corpus)[:size]
    worthy = fits & (pieces >= FEWEST_PIECES)
    ranked = np.lexsort((-score, ~fits, ~worthy))
    room = np.clip(MAP_SHARE * np.count_nonzero(counts >= USUAL_USES), FEWEST_MAP_WORDS, MAP_WORDS)
    if size <= FEWEST_MAP_WORDS:  # a tiny text shows all that it has
        return ranked
    enough = next((n for n in (worthy.sum(), fits.sum()) if n >= FEWEST_WORTHY), size)
    return ranked[: int(min(room, enough))]


def wholeness(words: tuple[str, ...]) -> Floats:
    return np.array([LONE_CHARACTER if len(word) == 1 else 1.0 for word in words])


def _piece_offsets(corpus: Text, sentence_rows: Ints | None) -> Ints:
    """Where each row starts, or else each sentence."""
    if sentence_rows is None or len(rows := np.unique(sentence_rows)) < MANY_ROWS:
        return corpus.offsets
    return np.append(corpus.offsets[np.searchsorted(sentence_rows, rows)], corpus.offsets[-1])


def piece_uses(tokens: Ints, offsets: Ints, size: int, most_tokens: int) -> "csr_array":
    """Which words each stretch between two offsets uses, one stretch a row.

    Repeats count once, and of a long text an even sample is taken.
    """
    from scipy.sparse import csr_array

    offsets = np.unique(offsets)
    pieces = np.flatnonzero(first_copies(tokens, offsets, size))[:: len(tokens) // most_tokens + 1]
    entries = np.ones(len(tokens), bool), tokens, offsets
    uses = csr_array(entries, (len(offsets) - 1, size))[pieces]
    uses.sum_duplicates()
    return uses


def first_copies(tokens: Ints, offsets: Ints, size: int) -> np.ndarray:
    """For each stretch between two offsets, whether no earlier one has the same words."""
    codes = np.random.default_rng(0).integers(2**63, size=size, dtype=np.uint64)
    fingerprints = np.add.reduceat(codes[tokens], offsets[:-1])
    is_first = np.zeros(len(fingerprints), bool)
    is_first[np.unique(fingerprints, return_index=True)[1]] = True
    return is_first


def burstiness(tokens: Ints, size: int) -> Floats:
    """For each word, the log of the blocks that would hold it by chance over those that do."""
    blocks = tokens[: len(tokens) // BLOCK * BLOCK].reshape(-1, BLOCK)
    blocks = np.sort(blocks[:: len(blocks) // MOST_BLOCKS + 1])
    observed = np.bincount(blocks[np.diff(blocks, prepend=-1) != 0], minlength=size)
    uses = np.bincount(blocks.ravel(), minlength=size)
    expected = len(blocks) * -np.expm1(-uses / max(len(blocks), 1))
    return np.log((expected + DOUBT) / (observed + DOUBT))


def in_headings(corpus: Text) -> np.ndarray:
    """Which words, like "chapter", stand mostly in lines far shorter than the text's sentences."""
    lengths = np.diff(corpus.offsets)
    tokens = corpus.tokens[np.repeat(lengths <= HEADING, lengths)]
    if len(tokens) > MOST_HEADINGS * len(corpus.tokens):
        return np.zeros(len(corpus.words), bool)
    return np.bincount(tokens, minlength=len(corpus.words)) > HEADING_USES * corpus.counts
