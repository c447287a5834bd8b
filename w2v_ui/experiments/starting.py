"""Quick work starts by itself. Long work says how long it will take, and waits to be asked."""

from collections.abc import Hashable, Mapping

import streamlit as st

from w2v_core.corpus.corpus import Grouping
from w2v_core.training.cost import in_words
from w2v_ui.visitor import me

UNASKED_SECONDS = 8


def groupings_key(groupings: Mapping[str, Grouping]) -> Hashable:
    """Two texts can train alike and still differ in their groups, so a digest is not enough."""
    return tuple((name, g.names, g.labels.tobytes()) for name, g in groupings.items())


def may_start(slot: str, key: Hashable, seconds: float, work: str) -> bool:
    """`work` begins a sentence, as in "These 30 runs"."""
    job = me().jobs.get(slot)
    if seconds <= UNASKED_SECONDS or (job is not None and job.key == (slot, key)):
        return True
    me().stop(slot)  # what it replaces is out of sight, and so is its Stop button
    place = st.empty()
    with place.container(border=True, horizontal=True, vertical_alignment="center"):
        asked = st.button(
            "Start", key=f"start_{slot}", type="primary", icon=":material/play_arrow:"
        )
        st.markdown(f"{work} will take about **{in_words(seconds)}**. You can stop at any time.")
    if asked:
        place.empty()
    return asked
