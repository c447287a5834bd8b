"""fastText's pieces: the runs of 3 to 6 letters in a word. A word's vector is the mean of theirs.

>>> ngrams("dogs")
['<do', '<dog', '<dogs', '<dogs>', 'dog', 'dogs', 'dogs>', 'ogs', 'ogs>', 'gs>']

Pieces that occur in exactly the same words get the same updates, so one row of the table serves
them all. Row i is word i's own, and serves the pieces that no other word has.

>>> spelling = Spelling.of(["dog", "dogs", "cats"])
>>> spelling.rows_of(["<do", "dog", "dogs", "ts>", "fox"]).tolist()
[3, 3, 1, 2, -1]

Project files hold only the table, so these rules and the order of the rows can never change.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from w2v_core.arrays import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array

LENGTHS = range(3, 7)
UNSEEN = -1
MIXER = np.uint64(0x9E3779B97F4A7C15)


def ngrams(word: str) -> list[str]:
    """Each piece once. < and > mark the ends, so that a prefix differs from the same letters."""
    marked = f"<{word}>"
    found = (marked[i : i + n] for i in range(len(marked)) for n in LENGTHS if i + n <= len(marked))
    return list(dict.fromkeys(found))


@dataclass(frozen=True, eq=False)
class Spelling:
    """Which rows make up each word of a vocabulary."""

    keys: Ints  # a 64-bit hash of each piece, in ascending order
    rows: Ints  # each piece's row
    bags: "csr_array"  # words × rows: the weights of each word's mean
    users: Ints  # how many words have each row

    @classmethod
    def of(cls, words: Sequence[str]) -> "Spelling":
        from scipy.sparse import csr_array

        count = len(words)
        found, owners = _all_ngrams(words)
        order = np.argsort(found)
        is_new = np.append(True, np.diff(found[order]) != 0)[: len(found)]
        keys, firsts = found[order[is_new]], np.minimum.reduceat(order, np.flatnonzero(is_new))
        has = csr_array(
            (np.ones(len(found), bool), (is_new.cumsum() - 1, owners[order])), (len(keys), count)
        )
        users = np.diff(has.indptr)

        # Pieces of the same words have the same sum of those words' hashes.
        company = np.add.reduceat(
            _mixed(_mixed(has.indices.astype(np.uint64), 1), 1), has.indptr[:-1]
        )
        shared = np.flatnonzero(users > 1)
        shared = shared[np.argsort(firsts[shared])]
        _, first, kind = np.unique(company[shared], return_index=True, return_inverse=True)
        rows = owners[firsts]
        rows[shared] = count + np.argsort(np.argsort(first))[kind]  # in order of appearance

        own = np.arange(count, dtype=np.int32)
        cells = np.append(own, has.indices), np.append(own, np.repeat(rows, users))
        sizes = np.bincount(cells[0]).astype(np.float32)
        bags = csr_array((1 / sizes[cells[0]], cells), (count, count + len(first)))
        return cls(keys, rows, bags, np.bincount(bags.indices))

    def rows_of(self, pieces: Sequence[str]) -> Ints:
        """Each piece's row, or UNSEEN if no word of the vocabulary has it."""
        if not len(self.keys):
            return np.full(len(pieces), UNSEEN)
        letters = np.array(pieces, f"U{LENGTHS[-1]}").view(np.uint32).reshape(-1, LENGTHS[-1])
        keys, lengths = np.zeros(len(pieces), np.uint64), np.array([len(p) for p in pieces])
        for place, letter in enumerate(letters.T):
            keys = np.where(place < lengths, _mixed(keys, letter + 1), keys)
        places = self.keys.searchsorted(keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[places] == keys, self.rows[places], UNSEEN)


class Piece(NamedTuple):
    text: str
    words: int  # of the vocabulary that have it; with none, it adds nothing
    vector: Floats  # its part of the word's vector; the parts add up to it
    share: float  # of the word's vector, measured along it; the shares add up to 1


@dataclass(frozen=True, eq=False)
class Pieces:
    """What a fastText run has learned about spelling."""

    spelling: Spelling
    table: Floats

    def parts(self, word: str, own_row: int | None = None) -> list[Piece]:
        """A word of the vocabulary has a row of its own too, which comes first."""
        texts = ngrams(word)
        rows = self.spelling.rows_of(texts)
        if own_row is not None:
            texts, rows = [f"<{word}>", *texts], np.append(own_row, rows)
        seen = rows != UNSEEN
        parts = self.table[rows] * seen[:, None] / np.float32(max(seen.sum(), 1))
        whole = parts.sum(axis=0)
        shares = parts @ whole / (whole @ whole or 1)
        users = self.spelling.users[rows] * seen
        return list(map(Piece, texts, users.tolist(), parts, shares.tolist()))

    def vector(self, word: str) -> Floats | None:
        """The mean of the pieces that were seen in training, if any was."""
        rows = self.spelling.rows_of(ngrams(word))
        return self.table[rows[rows != UNSEEN]].mean(axis=0) if (rows != UNSEEN).any() else None


def _all_ngrams(words: Sequence[str]) -> tuple[Ints, Ints]:
    """`ngrams` for a whole vocabulary at once: each piece's hash, and the id of its word."""
    text = "".join(f"<{word}>" for word in words) + " " * LENGTHS[-1]
    letters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    lengths = np.array([len(word) + 2 for word in words])
    owners = np.repeat(np.arange(len(words), dtype=np.int32), lengths)
    left = lengths.cumsum()[owners] - np.arange(len(owners))  # letters from here to the word's end
    hashes: list[Ints] = [np.zeros(len(owners), np.uint64)]  # of 0, 1, 2, … letters from each place
    for place in range(LENGTHS[-1]):
        hashes.append(_mixed(hashes[-1], letters[place : place + len(owners)] + 1))
    fits = left[:, None] >= np.array(LENGTHS)
    return np.column_stack(hashes[LENGTHS[0] :])[fits], np.repeat(owners, fits.sum(axis=1))


def _mixed(hashes: Ints, more: Ints | int) -> Ints:
    mixed = (hashes + more) * MIXER
    return mixed ^ (mixed >> np.uint64(29))
