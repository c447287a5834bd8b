"""What chance can do: deal whole documents to the two sides at random, again and again.

A word's uses in one document are alike, so dealing single uses or sentences would make chance
look far smaller than it is.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.comparison.contexts import runs
from w2v_core.comparison.space import Space
from w2v_core.grouping import NO_GROUP

DEALS = 199
LEVEL = 0.01  # the chance that any word at all is marked, when the sides do not differ
USUAL_LEVEL = 0.05  # for one word that was chosen beforehand
REAL, CONTROL, DEALT = 0, 1, slice(2, None)  # the columns of a table of splits
FEWEST_DOCUMENTS = 6  # of like size, in each group; with fewer, all are cut into blocks
BLOCKS, SHORTEST_BLOCK = 40, 40  # on the smaller side, and in words
MOST_UNITS, FEWEST_BUNDLES = 20_000, 200
PRIOR_DEALS = 10  # what the other words' spread is worth beside a word's own deals


@dataclass(frozen=True, eq=False)
class Units:
    """What is dealt as a whole: a document, a block of a long one, or a bundle of short ones."""

    of_sentence: Ints  # NO_GROUP for a sentence that is left out
    groups: Ints  # for each unit, its side or its period
    lengths: Ints  # for each unit, in words
    documents: Ints  # for each group
    repeats: int  # documents that were left out, because their group already has them
    block: int  # words; 0 if no document was cut
    bundle: int  # documents

    @classmethod
    def of(cls, space: Space, of_document: Ints, count: int = 2, blocks: int = BLOCKS) -> "Units":
        text = space.text
        kept = np.where(_is_first_copy(space, of_document), of_document, NO_GROUP)
        sentences = np.flatnonzero(kept[text.sentence_documents] != NO_GROUP)
        groups = kept[text.sentence_documents[sentences]]
        lengths = np.diff(text.receipt.tokens.offsets)[text.sentence_sources[sentences]]

        starts, sizes = runs(_wholes(space)[text.sentence_documents[sentences]])
        before = np.append(0, np.cumsum(lengths))
        words = np.diff(before[starts], append=before[-1])
        documents, totals, squares = (
            np.bincount(groups[starts], words**power, count) for power in (0.0, 1.0, 2.0)
        )
        is_start = np.zeros(len(sentences), bool)
        is_start[starts] = True
        block = 0
        if (totals**2 < FEWEST_DOCUMENTS * squares).any():
            block = max(int(totals[totals > 0].min()) // blocks, SHORTEST_BLOCK)
            pieces = np.repeat(np.round(words / block).clip(1) / words, sizes)
            numbers = ((before[:-1] - np.repeat(before[starts], sizes)) * pieces).astype(int)
            is_start[runs(numbers)[0]] = True
            block = block if np.count_nonzero(is_start) > len(starts) else 0

        units, bundle = _bundled(groups[is_start])
        of_sentence = np.full(text.sentence_count, NO_GROUP)
        of_sentence[sentences] = numbers = units[np.cumsum(is_start) - 1]
        of_unit = np.zeros(units.max(initial=-1) + 1, int)
        of_unit[numbers] = groups
        repeats = int(np.count_nonzero(kept != of_document))
        lengths = np.bincount(numbers, lengths).astype(int)
        return cls(of_sentence, of_unit, lengths, documents.astype(int), repeats, block, bundle)

    @property
    def noun(self) -> str:
        return "blocks" if self.block else "bundles" if self.bundle > 1 else "documents"

    @cached_property
    def words(self) -> Ints:
        """For each group."""
        return np.bincount(self.groups, self.lengths, len(self.documents)).astype(int)

    def splits(self, seed: int) -> Floats:
        """Entry [unit, split] is 1 on the second side. Each split has the real sides' sizes."""
        table = np.repeat(self.groups[:, None].astype(np.float32), DEALS + 2, axis=1)
        table[:, CONTROL:] = np.random.default_rng(seed).permuted(table[:, CONTROL:], axis=0)
        return table


def _is_first_copy(space: Space, groups: Ints) -> np.ndarray:
    """A review that was pasted five times is one piece of evidence."""
    firsts: dict[tuple[int, str], int] = {}
    pairs = zip(groups.tolist(), space.text.reading.documents, strict=True)
    found = [firsts.setdefault((group, doc.text), n) == n for n, (group, doc) in enumerate(pairs)]
    return np.array(found)


def _wholes(space: Space) -> Ints:
    """A row stands alone, but the pieces in which a file of prose was read are one document."""
    reading = space.text.reading
    sizes = np.diff(reading.starts)
    is_row = np.repeat([file.table is not None for file in reading.files], sizes)
    return np.where(is_row, np.arange(len(is_row)), np.repeat(reading.starts[:-1], sizes))


def _bundled(groups: Ints) -> tuple[Ints, int]:
    """Very many documents are dealt a few at a time. Give each its unit."""
    sizes = np.bincount(groups, minlength=1)
    size = max(min(-(-len(groups) // MOST_UNITS), sizes.min() // FEWEST_BUNDLES), 1)
    units, done = np.zeros(len(groups), int), 0
    for group, count in enumerate(sizes):
        units[groups == group] = done + np.arange(count) // size
        done += -(-count // size)
    return units, int(size)


class Judged(NamedTuple):
    """Tables of words by splits. A word that a split cannot test has NaN there."""

    z: Floats  # how many of its own spreads a word's score lies above its mean
    p: Floats  # for REAL and CONTROL: the share of deals in which any word has so high a z
    p_alone: Floats  # and the share in which this word has

    def order(self, split: int, sizes: Floats) -> Ints:
        """The tested words: those beyond chance by size, then the rest by how near they came."""
        differs = self.p[:, split] <= LEVEL
        order = np.lexsort((-self.z[:, split], -sizes * differs, ~differs))
        return order[np.isfinite(self.p[order, split])]


def judge(scores: Floats) -> Judged:
    """Westfall and Young's max-T: hold each word against the best of all words in every deal.

    All splits are treated alike up to that last step, which is what makes the test exact.
    """
    is_tested = np.isfinite(scores)
    if not is_tested.any():
        return Judged(scores, scores[:, :2], scores[:, :2])
    tests = is_tested.sum(axis=1, keepdims=True) + PRIOR_DEALS
    means = (np.nansum(scores, axis=1, keepdims=True) + PRIOR_DEALS * np.nanmean(scores)) / tests
    squares = (scores - means) ** 2
    usual = np.nanmean(squares)
    own = (np.nansum(squares, axis=1, keepdims=True) + PRIOR_DEALS * usual) / tests
    spreads = np.sqrt(own).clip(1e-9)
    z = (scores - means) / spreads

    dealt = np.nan_to_num(z[:, DEALT], nan=-np.inf)
    best = np.sort(dealt.max(axis=0))
    seen = z[:, :2] - 1e-4  # a deal that repeats the real split must count as a tie
    p = (1 + DEALS - np.searchsorted(best, seen)) / (1 + DEALS)
    as_high = (dealt[:, None] >= seen[:, :, None]).sum(axis=2)
    p_alone = (1 + as_high) / (1 + is_tested[:, DEALT].sum(axis=1, keepdims=True))
    p[~is_tested[:, :2]] = np.nan
    return Judged(z, p, p_alone)
