"""A background job on the page: its progress, Stop and Continue, and its error."""

import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st

from w2v_core.errors import Busy, InputError
from w2v_core.steps import Steps
from w2v_core.training.cost import in_words
from w2v_ui.jobs.pool import Job, Stepped
from w2v_ui.state import link
from w2v_ui.state.visitor import me
from w2v_ui.widgets import escaped

T = TypeVar("T")

SILENT_SECONDS = 0.3  # a bar that flashes up for less than this only distracts
REFRESH_SECONDS = 0.15
ESTIMATE_AFTER_SECONDS = 3


def result_of(
    slot: str, key: Hashable, make: Callable[[], Steps[T] | Stepped[T]], label: str
) -> T | None:
    """Start a job (see `Visitor.job`) and wait for it. If it fails or is stopped, say so."""
    try:
        me().job(slot, key, make)
    except InputError as error:
        show_error(error)
        return None
    return wait_for(slot, label)


def wait_for(slot: str, label: str, redraw: Callable[[], bool] | None = None) -> Any:
    """The result of the job in a slot. The page is rerun whenever `redraw` says so."""
    place = st.empty()
    with place:
        follow(slot, label, redraw)
    job = me().jobs[slot]
    if job.error or not job.done:
        with place:
            show_state(slot, label)
    return job.result


def follow(slot: str, label: str, redraw: Callable[[], bool] | None = None) -> None:
    """Show a bar and Stop until the job ends. Call it inside `st.empty()`, which it clears."""
    jobs = me().jobs
    job = jobs[slot]
    if jobs.stopped(slot) or _ends_in_silence(job):
        return
    link.write_address_bar()  # a reload during the wait must come back to this
    with st.container(horizontal=True, vertical_alignment="center"):
        bar = st.progress(*_progress(job, label))
        st.button("Stop", key=f"stop_{slot}", on_click=jobs.stop, args=(slot,))
    while not job.finished.wait(REFRESH_SECONDS) and jobs.get(slot) is job:
        bar.progress(*_progress(job, label))  # also where Streamlit interrupts for a rerun
        if redraw and redraw():
            st.rerun()
    st.empty()


def show_state(slot: str, label: str, *others: str) -> None:
    """One line on a job that has no result, without waiting. Its button acts on `others` too."""
    jobs = me().jobs
    job = jobs[slot]
    if job.error:
        with st.container():
            show_error(job.error)
            if isinstance(job.error, Busy):
                st.button("Try again", key=f"retry_{slot}", on_click=jobs.drop, args=(slot,))
        return
    stopped = jobs.stopped(slot)
    # Each has its own key: a click that meets a poll can arrive twice, and would undo itself.
    action, act = ("Continue", jobs.resume) if stopped else ("Stop", jobs.stop)
    with st.container(horizontal=True, vertical_alignment="center"):
        state = f"{'stopped at ' * stopped}{job.progress.fraction:.0%}"
        st.caption(f"{label}: {state}", width="content")
        key = f"{action.lower()}_{slot}_later"
        st.button(action, key=key, type="tertiary", on_click=act, args=(slot, *others))


def show_error(error: Exception | str) -> None:
    st.error(escaped.markdown(str(error)), icon=":material/error:")


def _ends_in_silence(job: Job[Any]) -> bool:
    """A page's waits share one silence, or several short jobs in a row would show no bar."""
    left, began = me().this_rerun.get("silence", SILENT_SECONDS), time.monotonic()
    ended = job.finished.wait(max(left, 0))
    me().this_rerun["silence"] = left - (time.monotonic() - began)
    return ended


def _progress(job: Job[Any], label: str) -> tuple[float, str]:
    fraction = min(max(job.progress.fraction, 0.0), 1.0)
    text = "Waiting for other people's work" if job.queued else job.progress.label or label
    text = escaped.markdown(text) + "…"
    if job.seconds > ESTIMATE_AFTER_SECONDS and fraction > 0.02:
        text += f" about {in_words(job.seconds * (1 - fraction) / fraction)} left"
    return fraction, text
