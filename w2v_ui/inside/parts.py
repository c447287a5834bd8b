"""What several sections draw: the scrubber, and small maps that can be compared."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import streamlit as st

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.cosines import group_cosines
from w2v_core.grouping import Grouping
from w2v_core.maps.projection import flatten
from w2v_core.maps.still_map import StillMap
from w2v_core.training.run import Run, Snapshot
from w2v_ui.player.still import word_map
from w2v_ui.state.visitor import me
from w2v_ui.widgets import controls

GAP = (
    "The gap is the mean cosine of two words in one group, less that of two in different groups. "
    "A direction that all words share narrows it without mixing any groups up, so between "
    "methods a wider gap need not mean better vectors."
)


def scrubber(run: Run, key: str, otherwise: float) -> Snapshot:
    """The snapshot where the Playground's scrubber rests. Moving it here moves it there."""
    visitor = me()
    moments = {f"{100 * snapshot.progress:.3g}%": snapshot for snapshot in list(run.snapshots)}
    if any(snapshot.ids is not None for snapshot in moments.values()):
        st.caption(
            "This model is too large to keep every word's past, so there is no scrubber here. "
            f"These numbers are from {run.latest.progress:.0%} of training."
        )
        return run.latest
    if len(moments) == 1:
        return run.snapshots[0]

    def nearest(progress: float) -> str:
        return min(moments, key=lambda label: abs(moments[label].progress - progress))

    label = nearest(otherwise if visitor.view.paused is None else visitor.view.paused)
    st.select_slider(
        "Point of training, on a log scale",
        list(moments),
        help="The same point as the Playground's scrubber. Early moments lie closest together.",
        **controls.bound(
            key, label, lambda new: visitor.change(paused=float(f"{moments[new].progress:.3g}"))
        ),
    )
    return moments[label]


class Maps:
    """Maps of the same words. The first is a PCA, and the others are turned to lie like it.

    They turn in three dimensions, or a group could hide behind another in one map and not the next.
    """

    def __init__(self, corpus: Corpus, ids: Ints, groupings: Mapping[str, Grouping]) -> None:
        self.words = tuple(corpus.words[i] for i in ids)
        first = next(iter(groupings.values()), None)
        self.labels = first.labels[ids] if first else None
        self.names = first.names if first else ()
        self.first: StillMap | None = None
        # On real text the groups may be clusters of the visitor's run, which would flatter it.
        self.groups_are_known = corpus.synthetic

    def draw(
        self, name: str, rows: Floats, key: str, height: int, small: bool = False, **options: Any
    ) -> None:
        drawn = StillMap(self.words, flatten(rows, axes=3)[0])
        self.first = self.first or drawn
        word_map(
            self.words,
            drawn.turned_to(self.first).points[:, :2],
            self.labels,
            self.names,
            key=key,
            height=height,
            min_span=1.0,  # so that words which have collapsed to a point look it
            description=f"{name}: a map of {len(self.words)} words.",
            labels=not small,
            legend=not small and len(self.names) <= 4,
            **options,
        )

    def heading(self, title: str, rows: Floats) -> None:
        """The title, and how well these vectors separate the groups."""
        known = self.labels is not None and self.groups_are_known
        cosines = group_cosines(rows, np.asarray(self.labels)) if known else None
        if cosines is None:
            st.markdown(f"**{title}**")
        else:
            st.markdown(f"**{title}** &nbsp; :gray[gap {cosines.gap:+.2f}]", help=GAP)
