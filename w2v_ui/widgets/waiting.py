"""Wait for a background job, with a progress bar and a way to stop."""

import time
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st

from w2v_core.errors import InputError
from w2v_core.steps import Steps
from w2v_ui.jobs.pool import Job, Stepped
from w2v_ui.state.visitor import me
from w2v_ui.widgets import escaped

T = TypeVar("T")

SILENT_SECONDS = 0.3  # a bar that flashes up for less than this only distracts
REFRESH_SECONDS = 0.15


def result_of(
    slot: str,
    key: Hashable,
    make: Callable[[], Steps[T] | Stepped[T]],
    label: str,
    shared: bool = False,
) -> T | None:
    """Start a job (see `Visitor.job`) and wait for it. If it fails or is stopped, say so."""
    try:
        me().job(slot, key, make, shared)
    except InputError as error:
        show_error(error)
        return None
    return wait_for(slot, label)


def wait_for(slot: str, label: str, meanwhile: Callable[[], None] | None = None) -> Any:
    """The result of the job in a slot. `meanwhile` is called now and then, to draw its progress."""
    visitor = me()
    job = visitor.jobs[slot]
    place = st.empty()
    if not visitor.stopped(slot) and not _ends_in_silence(job):
        with place.container(horizontal=True, vertical_alignment="center"):
            bar = st.progress(*_progress(job, label))
            st.button("Stop", key=f"stop_{slot}", on_click=visitor.stop, args=(slot,))
        while not job.finished.wait(REFRESH_SECONDS) and visitor.jobs.get(slot) is job:
            bar.progress(*_progress(job, label))  # also where Streamlit interrupts for a rerun
            if meanwhile:
                meanwhile()
        place.empty()
    if visitor.stopped(slot):
        with place.container(horizontal=True, vertical_alignment="center"):
            st.caption(f"{label}: stopped at {job.progress.fraction:.0%}.", width="content")
            st.button("Continue", key=f"resume_{slot}", on_click=visitor.resume, args=(slot,))
    elif job.error:
        with place.container():
            show_error(job.error)
            if job.worth_retrying:
                st.button("Try again", key=f"retry_{slot}", on_click=visitor.drop, args=(slot,))
    return job.result


def show_error(error: InputError | str) -> None:
    st.error(escaped.markdown(str(error)), icon=":material/error:")


def _ends_in_silence(job: Job[Any]) -> bool:
    """A page's waits share one silence, or several short jobs in a row would show no bar."""
    left, began = me().this_rerun.get("silence", SILENT_SECONDS), time.monotonic()
    ended = job.finished.wait(max(left, 0))
    me().this_rerun["silence"] = left - (time.monotonic() - began)
    return ended


def _progress(job: Job[Any], label: str) -> tuple[float, str]:
    text = "Waiting for other people's work" if job.queued else job.progress.label or label
    return min(max(job.progress.fraction, 0.0), 1.0), escaped.markdown(text) + "…"
