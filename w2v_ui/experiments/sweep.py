"""The Sweep tab: choose what to sweep, start it, and redraw as its runs finish."""

import time

import streamlit as st

from w2v_core.analysis.effect import MIN_SEEDS
from w2v_core.analysis.sweep import CLUSTERS, Sweep
from w2v_core.analysis.sweep_plan import MOST_SEEDS, Plan, spell, sweepable, usual_values
from w2v_core.errors import InputError
from w2v_core.settings import MAIN, Settings
from w2v_core.training.cost import in_words
from w2v_ui import controls, current, own_text, plain
from w2v_ui.experiments import sweep_results
from w2v_ui.experiments.starting import groupings_key, may_start
from w2v_ui.pool import Job
from w2v_ui.visitor import me
from w2v_ui.waiting import REFRESH_SECONDS, show_error

SLOT = "sweep"
OPENING_SETTING = "window"
REDRAW_SECONDS = 0.5  # a chart blinks when it is redrawn, so not for every run
KEPT_SWEEPS = 12


def show() -> None:
    row = st.container(horizontal=True, vertical_alignment="bottom")
    with st.container():  # so that a passing progress bar does not shift what follows
        current.run()
    with row:
        setting, values, seeds = _choose()
        controls.run_button()
    try:
        found = _start(Plan.parse(setting, values, seeds))
    except InputError as error:
        show_error(error)
        return
    if found is None:
        return
    sweep, job = found
    drawn = len(sweep.points)
    status = sweep_results.show(sweep, final=job is None or job.done or me().stopped(SLOT))
    if job is not None:
        with status:
            _follow(job, drawn)


def _choose() -> tuple[str, str, int]:
    state, knobs, names = st.session_state, Settings.knobs(), sweepable(current.source())

    def forget_values() -> None:
        state["values"] = ""

    def use_shortcut() -> None:
        if state["sweep_shortcut"] not in (None, state["sweep"]):
            state["sweep"] = state["sweep_shortcut"]
            forget_values()

    shortcuts = st.container(width="content")
    setting = st.selectbox(
        "Or any other",
        sorted(names, key=lambda name: name != OPENING_SETTING),
        key="sweep",
        width=170,
        on_change=forget_values,
        bind="query-params",
        persist_state="session",
    )
    state["sweep_shortcut"] = setting if knobs[setting].section == MAIN else None
    shortcuts.segmented_control(
        "Sweep a setting",
        list(Settings().values(MAIN)),
        key="sweep_shortcut",
        on_change=use_shortcut,
        help="A sweep trains once for each value of a setting and each seed, and holds the other "
        f"settings still.\n\n**{setting}**: {knobs[setting].help}",
    )
    quotes_text = setting == "stop_words"  # links never carry a visitor's words
    values = st.text_input(
        "Values",
        placeholder=", ".join(map(spell, usual_values(setting))),
        key="stop_lists" if quotes_text else "values",
        width=260,
        max_chars=2000,
        help="Separate them with commas.",
        bind=None if quotes_text else "query-params",
        persist_state="session",
    )
    seeds = st.number_input(
        "Seeds",
        MIN_SEEDS,
        MOST_SEEDS,
        5,
        key="seeds",
        width=130,
        help="Each seed gives another random start, and another set of sentences if the corpus is "
        "made up. The spread between seeds shows how much of a difference is luck.",
        bind="query-params",
        persist_state="session",
    )
    return setting, values, seeds


def _start(plan: Plan) -> tuple[Sweep, Job[Sweep] | None] | None:
    """The sweep for this plan and its job, if it still has one. None if it has not been started."""
    visitor, source, corpus, run = me(), current.source(), current.corpus(), current.run()
    if visitor.jobs["corpus"].result is not corpus:
        return None  # the page has already said why the corpus is not ready
    known = own_text.groupings(run) if run.corpus.digest == corpus.digest else corpus.groupings
    groupings = {name: known[name] for name in sorted(known, reverse=True) if name != CLUSTERS}
    typed = groupings.keys() - corpus.groupings.keys()
    settings, clusters = visitor.settings, visitor.view.clusters
    key = (corpus.digest, groupings_key(groupings), settings, plan, clusters)

    finished = visitor.kept.setdefault("sweeps", {})  # a long sweep outlives a look at another
    if (last := visitor.jobs.get(SLOT)) and last.result:
        finished[last.key] = last.result
        if len(finished) > KEPT_SWEEPS:
            del finished[next(iter(finished))]
    if (SLOT, key) in finished:
        return finished[SLOT, key], None

    seconds = plan.estimate_seconds(settings, corpus)
    if not may_start(SLOT, key, seconds, f"These {plan.runs} runs"):
        return None
    job: Job[Sweep] = visitor.job(
        SLOT,
        key,
        lambda: Sweep(source, corpus, settings, plan, groupings, clusters),
        shared=not visitor.private and not typed,
    )
    return job.work, job


def _follow(job: Job[Sweep], drawn: int) -> None:
    """Show progress until there is something new to draw."""
    visitor, sweep = me(), job.work
    if job.error:
        show_error(job.error)
        return
    if visitor.stopped(SLOT):
        st.caption(f"Stopped after {drawn} of {sweep.plan.runs} runs.", width="content")
        st.button("Continue", key="resume_sweep", on_click=visitor.resume, args=(SLOT,))
        return
    bar = st.progress(*_progress(job))
    st.button("Stop", key="stop_sweep", on_click=visitor.stop, args=(SLOT,))
    redraw_at = time.monotonic() + REDRAW_SECONDS
    while not job.finished.wait(REFRESH_SECONDS) and visitor.jobs.get(SLOT) is job:
        bar.progress(*_progress(job))  # also where Streamlit interrupts for a click
        if len(sweep.points) > drawn and time.monotonic() > redraw_at:
            break
    st.rerun()


def _progress(job: Job[Sweep]) -> tuple[float, str]:
    fraction, label = job.progress
    if job.seconds > 3 and fraction > 0.02:
        label += f" · about {in_words(job.seconds * (1 - fraction) / fraction)} left"
    return min(fraction, 1.0), plain.markdown(label or "Starting")
