"""Words sorted into groups, such as by topic or by cluster."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from w2v_core.arrays import Ints

NO_GROUP = -1


@dataclass(frozen=True, eq=False)
class Grouping:
    """One way to sort words into groups, such as by topic. Training never sees it."""

    names: tuple[str, ...]
    labels: Ints  # for each word id, an index into `names`, or NO_GROUP

    @classmethod
    def from_lists(cls, words: Sequence[str], groups: Mapping[str, Sequence[str]]) -> "Grouping":
        label_of = {word: n for n, members in enumerate(groups.values()) for word in members}
        return cls(tuple(groups), np.array([label_of.get(w, NO_GROUP) for w in words], np.int32))

    def at_most(self, count: int) -> "Grouping":
        """So many groups or fewer: the last stands for all that follow it."""
        if len(self.names) <= count:
            return self
        others = f"{len(self.names) - count + 1:,} others"
        return Grouping((*self.names[: count - 1], others), np.minimum(self.labels, count - 1))


def groupings_key(groupings: Mapping[str, Grouping]) -> Hashable:
    """Two texts can train alike and still differ in their groups, so a digest is not enough."""
    return tuple((name, g.names, g.labels.tobytes()) for name, g in groupings.items())
