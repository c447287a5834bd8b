"""The resamples behind "in 9 of 10". They train in the background, and no answer waits for them."""

from collections.abc import Hashable, Sequence

import numpy as np
import streamlit as st

from w2v_core.measures.resampling import RESAMPLES, estimate_seconds
from w2v_core.queries.stability import Resamples, resampled_vectors
from w2v_core.start_file import RANDOM
from w2v_core.training.run import Run
from w2v_core.vectors import Match
from w2v_ui.explore.subject import Subject
from w2v_ui.state.visitor import me
from w2v_ui.widgets import asking, escaped, waiting

SLOT = "resamples"
POLL_SECONDS = 0.5
SHARED_START = (
    " Every resample begins from the same head start, so a high figure may be borrowed from there: "
    "it shows that this text does not upset the answer, not that this text teaches it."
)


def show_state(subject: Subject, is_wanted: bool) -> None:
    """Start resampling if a tool wants it, and draw one line on how that is going."""
    jobs, run = me().jobs, subject.run
    if run is None or not run.done:
        if (job := jobs.get(SLOT)) and not job.done:
            jobs.drop(SLOT)  # it would go on where there is no Stop
        return
    if (job := jobs.get(SLOT)) is None or job.key != (SLOT, _key(run)):
        jobs.drop(SLOT)
        if not is_wanted or not asking.may_start("How sure?", _key(run), estimate_seconds(run)):
            return
    job = me().job(SLOT, _key(run), lambda: resampled_vectors(run))
    if is_wanted or not job.done:
        busy = _is_busy()
        st.fragment(_watch, run_every=POLL_SECONDS if busy else None)(busy)


def resamples(subject: Subject, ids: Sequence[int]) -> Resamples | None:
    """The subject's resamples, once they are in, if they hold these words."""
    job = me().jobs.get(SLOT)
    if not subject.run or not job or job.key != (SLOT, _key(subject.run)) or not job.result:
        return None
    return job.result if job.result.covers(ids) else None


def times_among(
    subject: Subject,
    matches: Sequence[Match],
    plus: Sequence[int],
    minus: Sequence[int],
    among: np.ndarray,
    count: int,
) -> list[int | None]:
    """How often each match is one of the `count` nearest to a sum. Empty without resamples."""
    if (found := resamples(subject, [*plus, *minus])) is None:
        return []
    times = found.times_nearest(plus, minus, among, count)
    ids = [subject.vectors.ids[match.word] for match in matches]
    return [int(times[i]) if i < len(times) else None for i in ids]


def caveat(subject: Subject) -> str:
    return SHARED_START if subject.run and subject.run.settings.start != RANDOM else ""


def _key(run: Run) -> Hashable:
    return run.corpus.digest, run.settings


def _is_busy() -> bool:
    jobs = me().jobs
    return SLOT in jobs.names() and not jobs[SLOT].done and not jobs.stopped(SLOT)


def _watch(was_busy: bool) -> None:
    # The rest of the page is drawn first; only a later tick may redraw it, with the figures.
    if was_busy != _is_busy() and me().this_rerun.get(_watch):
        st.rerun()
    me().this_rerun[_watch] = True
    if (job := me().jobs.get(SLOT)) is None:
        return
    with st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
        if job.result:
            st.caption(
                f":material/verified: Checked on {RESAMPLES} resamples of the text",
                width="content",
                help=f"A resample draws the text's {job.result.kind} at random, so that some come "
                "twice and about a third not at all. The model was trained again on each, from "
                "another seed. An answer that seldom comes back rests on luck.",
            )
        elif job.error:
            st.caption("Resampling failed", help=escaped.markdown(str(job.error)), width="content")
            st.button("Try again", type="tertiary", on_click=me().jobs.drop, args=(SLOT,))
        else:
            with st.container(width="content"):
                waiting.show_state(SLOT, f"How sure? Training on {RESAMPLES} resamples")
