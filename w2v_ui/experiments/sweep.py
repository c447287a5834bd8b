"""The Sweep tab: start the chosen sweep, and redraw as its runs finish."""

import time
from collections.abc import Hashable

import streamlit as st

from w2v_core.errors import InputError
from w2v_core.experiments.sweep import Sweep
from w2v_core.experiments.sweep_plan import Plan, SwitchedOff
from w2v_core.grouping import groupings_key
from w2v_core.measures.clusters import CLUSTERS
from w2v_ui.experiments import sweep_controls, sweep_results
from w2v_ui.jobs.pool import Job
from w2v_ui.state.visitor import me
from w2v_ui.widgets import current, escaped, word_groups
from w2v_ui.widgets.asking import may_start
from w2v_ui.widgets.waiting import show_error, wait_for

SLOT = "sweep"
REDRAW_SECONDS = 0.5  # a chart blinks when it is redrawn, so not for every run
KEPT_SWEEPS = 12


class Finished:
    """A long sweep outlives a look at another."""

    def __init__(self) -> None:
        self.sweeps: dict[Hashable, Sweep] = {}


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        setting, values, seeds = sweep_controls.choose()
    try:
        found = _start(Plan.parse(setting, values, seeds))
    except SwitchedOff as off:
        st.info(escaped.markdown(str(off)), icon=":material/toggle_off:")
        st.button("Do that, and sweep", type="primary", on_click=me().change, kwargs=off.switch)
        found = None
    except InputError as error:
        show_error(error)
        found = None
    if found is None or found[1] is None:
        me().jobs.stop(SLOT)  # an earlier plan's sweep, which is now out of sight
    if found is None:
        return
    sweep, job = found
    drawn = len(sweep.points)
    final = job is None or job.done or (me().jobs.stopped(SLOT) and drawn > 0)
    status = sweep_results.show(sweep, final)
    redraw_at = time.monotonic() + REDRAW_SECONDS

    def has_news() -> bool:
        return len(sweep.points) > drawn and time.monotonic() > redraw_at

    if job is not None and job.result is None:
        with status:
            wait_for(SLOT, "Sweeping", redraw=has_news)
    if job is not None and job.done and not final:
        st.rerun()


def _start(plan: Plan) -> tuple[Sweep, Job[Sweep] | None] | None:
    """The sweep for this plan and its job, if it still has one. None if it has not been started."""
    visitor, source, corpus, run = me(), current.source(), current.corpus(), current.run()
    if visitor.jobs["corpus"].result is not corpus:
        return None  # the page has already said why the corpus is not ready
    known = word_groups.groupings(run) if run.corpus.digest == corpus.digest else corpus.groupings
    groupings = {name: known[name] for name in sorted(known, reverse=True) if name != CLUSTERS}
    settings, clusters = visitor.settings, visitor.view.clusters
    # Two uploads can give one corpus, and still differ in the words that other settings keep.
    origin = source if isinstance(source, str) else source.digest
    key = (origin, corpus.digest, groupings_key(groupings), settings, plan, clusters)

    finished = visitor.workspace.part(Finished).sweeps
    if (last := visitor.jobs.get(SLOT)) and last.result:
        finished[last.key] = last.result
        if len(finished) > KEPT_SWEEPS:
            del finished[next(iter(finished))]
    if (SLOT, key) in finished:
        return finished[SLOT, key], None

    seconds = plan.estimate_seconds(settings, corpus)
    if not may_start("Start the sweep", key, seconds):
        st.caption(
            f"It trains {plan.runs} times. You get a map for each value, a curve through them, and "
            "a verdict on whether the setting matters. Fewer values or seeds are quicker, and you "
            "can stop at any time."
        )
        return None
    job: Job[Sweep] = visitor.job(
        SLOT,
        key,
        lambda: Sweep(source, corpus, settings, plan, groupings, clusters),
    )
    return job.work, job
