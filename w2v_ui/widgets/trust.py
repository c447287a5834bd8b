"""The verdict and the shuffled control, worked out in the background while the map is in use."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from w2v_core.arrays import Ints
from w2v_core.cosines import GroupCosines, group_cosines
from w2v_core.measures.clusters import CLUSTERS
from w2v_core.measures.moves import MoveVerdict
from w2v_core.measures.retraining import MOST_TOKENS, shuffled_cosines, shuffled_run
from w2v_core.measures.verdict import NEIGHBOURS, Verdict, judge, suspects
from w2v_core.start_file import RANDOM
from w2v_core.steps import Steps
from w2v_core.training.run import Run, Snapshot
from w2v_ui.jobs.pool import Job
from w2v_ui.state.remembering import remembered
from w2v_ui.state.visitor import me
from w2v_ui.widgets import escaped, start_picker, waiting
from w2v_ui.widgets.word_groups import groupings

VERDICT, SHUFFLED = "verdict", "shuffled"
WORK: dict[str, Callable[[Run], Steps[Any]]] = {VERDICT: judge, SHUFFLED: shuffled_run}
POLL_SECONDS = 0.7
MARKS = {
    "good": ":green[:material/verified:]",
    "rough": ":orange[:material/warning:]",
    "poor": ":red[:material/block:]",
}


def verdict_on(run: Run) -> Verdict | MoveVerdict | None:
    job = _jobs(run).get(VERDICT)
    return job.result if job else None


def faded(run: Run) -> Ints:
    """The ids of the words whose neighbours do not hold. None are, until the verdict is in."""
    verdict = verdict_on(run)
    return verdict.faded if verdict else np.empty(0, np.int64)


def show_verdict(run: Run) -> None:
    """One sentence on how far to trust the map, and a warning if the cosines flatter it."""
    jobs = _jobs(run)
    if not jobs:
        st.caption("Once training ends, a check will say how far this map can be trusted.")
    else:
        # A fragment even when idle: were the layout to change, the lines would briefly show twice.
        busy = _busy(jobs)
        st.fragment(_watch, run_every=POLL_SECONDS if busy else None)(run, jobs, busy)


def _jobs(run: Run) -> dict[str, Job[Any]]:
    """Start the checks that the run needs. They wait for its end, so as not to slow it."""
    visitor = me()
    if run is not visitor.workspace.run:
        return {}
    slots = []
    if run.done and not run.corpus.synthetic:
        # After a head start, shuffled words would show the start's clusters, and not noise.
        has_control = next(iter(groupings(run))) == CLUSTERS and run.settings.start == RANDOM
        slots = [VERDICT, SHUFFLED] if has_control else [VERDICT]
        if not has_control:
            visitor.jobs.drop(SHUFFLED)
    else:
        visitor.jobs.drop(*WORK)
    key = (run.corpus.digest, run.chosen)
    return {slot: visitor.job(slot, key, partial(WORK[slot], run)) for slot in slots}


def _busy(jobs: dict[str, Job[Any]]) -> bool:
    return any(not job.done and not me().jobs.stopped(slot) for slot, job in jobs.items())


def _watch(run: Run, jobs: dict[str, Job[Any]], was_busy: bool) -> None:
    # The rest of the page is drawn first; only a later tick may redraw it, with the faded words.
    if was_busy != _busy(jobs) and me().this_rerun.get(_watch):
        st.rerun()
    me().this_rerun[_watch] = True
    _draw(run, jobs)


def _draw(run: Run, jobs: dict[str, Job[Any]]) -> None:
    with st.container(gap=None, key="verdict"):
        job = jobs[VERDICT]
        if job.result:
            verdict: Verdict | MoveVerdict = job.result
            unchecked = isinstance(verdict, MoveVerdict) and verdict.too_short
            mark = MARKS["rough" if unchecked else verdict.grade]
            sentence = f"{mark} {verdict.sentence}{_blame(run, verdict)}"
            st.markdown(sentence, help=_method(run, verdict))
            if verdict.grade != "good" and run.settings.start == RANDOM and me().shows("start"):
                start_picker.offer(run.corpus)
        elif job.error:
            st.caption("This map could not be checked. " + escaped.markdown(str(job.error)))
        else:
            waiting.show_state(VERDICT, "Checking how far this map can be trusted", SHUFFLED)
        if SHUFFLED in jobs:
            st.caption(
                "Clusters open a gap between the two cosines even in noise. "
                + _shuffled_figure(run, jobs[SHUFFLED])
            )


def _blame(run: Run, verdict: Verdict | MoveVerdict) -> str:
    if verdict.grade == "good" or not verdict.chance or not (found := suspects(run)):
        return ""
    return f" **Your settings may be the cause:** {'; '.join(found)}."


def _shuffled_figure(run: Run, job: Job[Snapshot]) -> str:
    control, view = job.result, me().view
    if control is None:
        return "" if job.done or me().jobs.stopped(SHUFFLED) else "Trying shuffled words…"
    key, ids = (view.clusters, view.table), run.corpus.map_words

    def measure() -> tuple[GroupCosines | None, GroupCosines | None]:
        rows, labels = run.latest.rows(ids, view.table), groupings(run)[CLUSTERS].labels[ids]
        return group_cosines(rows, labels), shuffled_cosines(run, control, *key)

    real, cosines = remembered(run, SHUFFLED, key, measure)
    if cosines is None or real is None:
        return ""
    text = "a sample of the text" if len(run.corpus.tokens) > MOST_TOKENS else "the text"
    return (
        f"Here it is **{real.shown_gap:z.2f}**; {text} with its words shuffled gives "
        f"**{cosines.gap:z.2f}**."
    )


def _method(run: Run, verdict: Verdict | MoveVerdict) -> str:
    text = "The text was split into two halves that share no sentence, and each was trained alone."
    if len(run.corpus.tokens) > MOST_TOKENS:
        text += f" They come from a sample of {MOST_TOKENS:,} words, so this errs towards caution."
    if isinstance(verdict, MoveVerdict):
        return text + _method_after_head_start(verdict)
    if verdict.chance:
        text += (
            f" Of a word's {NEIGHBOURS} nearest neighbours, the halves share "
            f"{verdict.shared:.1f} on average, where chance gives {verdict.chance:.2f}."
        )
    text += (
        f"\n\n{len(verdict.faded):,} of the map's {len(run.corpus.map_words):,} words are faded, "
        "because their neighbours in one half are not near them in the other."
    )
    if verdict.grade == "good" or _blame(run, verdict):
        return text
    return text + "\n\nMore text is the surest remedy."


def _method_after_head_start(verdict: MoveVerdict) -> str:
    text = (
        " They share the head start, so they would agree on neighbours whatever the text said. "
        "Each was therefore trained with its words shuffled too, and only the difference counts."
    )
    if verdict.tested:
        text += (
            f" The halves confirm the moves of {len(verdict.held):,} of the {verdict.tested:,} "
            f"words that could be tested, where chance gives {verdict.chance:.0f}."
        )
    return (
        f"{text}\n\nA borrowed word whose move is not confirmed may show only the start. "
        f"{len(verdict.faded):,} of the map's {len(verdict.words):,} words are faded."
    )
