"""The visitor's text, corpus and run, brought up to date with their choices.

Each shows its own progress and errors. When a step fails, the last result that worked stays.
"""

import functools
from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import Busy, InputError
from w2v_core.settings import Settings
from w2v_core.sources import Source, corpus_values, load_corpus
from w2v_core.steps import Steps, already, finish
from w2v_core.training.models import resolve
from w2v_core.training.run import Run
from w2v_ui.jobs.slots import CORPUS, RUN
from w2v_ui.state.visitor import me
from w2v_ui.state.workspace import OPENING_CORPUS, Text
from w2v_ui.widgets import escaped, start_picker
from w2v_ui.widgets.waiting import result_of, show_error, wait_for

T = TypeVar("T")


def _once_a_rerun(function: Callable[[], T]) -> Callable[[], T]:
    """Many parts of a page may ask, but a progress bar or an error is drawn only once."""

    @functools.wraps(function)
    def once() -> T:
        visitor = me()
        known = visitor.this_rerun.get(function)
        if known is None or known[1:] != (visitor.workspace.text, visitor.settings):
            known = function(), visitor.workspace.text, visitor.settings
            visitor.this_rerun[function] = known
        return known[0]

    return once


def source() -> Source:
    """What `load_corpus` takes: the visitor's text, or the name of a built-in corpus."""
    text = me().workspace.text
    return text.reading or text.source


@_once_a_rerun
def corpus() -> Corpus:
    workspace = me().workspace
    loaded = _load_corpus()
    if loaded is not None and workspace.linked_automatic:
        # A link's automatic settings stay automatic, unless the defaults have changed since.
        linked, workspace.linked_automatic = workspace.linked_automatic, {}
        if not linked.items() <= resolve(workspace.settings, loaded).values().items():
            workspace.borrow(**linked)
            loaded = _load_corpus()
    if loaded is None and workspace.corpus_text is not workspace.text:
        job = me().jobs.get(CORPUS)
        if job and isinstance(job.error, Busy) and workspace.text not in workspace.texts.values():
            workspace.go_back()  # an upload that there is no room for is let go of at once
            workspace.refusal = str(job.error)
            st.rerun()
        name = escaped.markdown(workspace.corpus_text.name)
        st.button(f"Carry on with {name}", on_click=workspace.go_back)
    if workspace.corpus is None:
        workspace.corpus = finish(load_corpus(OPENING_CORPUS, Settings()))
    return workspace.corpus


def _load_corpus() -> Corpus | None:
    workspace = me().workspace
    chosen, settings = source(), workspace.settings
    key = (workspace.text.saved or chosen, corpus_values(chosen, settings))

    def load() -> Steps[Corpus]:
        if workspace.corpus and key == workspace.corpus_key:  # back from a step that failed
            return already(workspace.corpus)
        if saved := workspace.text.saved:
            return saved.changed(**settings.values()).prepared()
        return load_corpus(chosen, settings)

    if loaded := result_of(CORPUS, key, load, "Preparing the text"):
        workspace.use_corpus(loaded, key)
    return loaded


@_once_a_rerun
def run() -> Run:
    """The run for the visitor's corpus and settings. It may still be training."""
    workspace = me().workspace
    start_picker.read_upload()
    text = corpus()
    place = st.empty()
    try:
        _start(text, workspace.settings)
    except InputError as error:
        if workspace.run is None:
            _start_stand_in()
        other = f" The run shown is on {workspace.run_text.name}."
        with place:
            show_error(f"{error}{other * (workspace.run_text is not workspace.corpus_text)}")
    assert workspace.run is not None
    return workspace.run


def _start_stand_in() -> None:
    """A page needs some run to draw. This one must not pass for a run on the chosen text."""
    visitor, workspace = me(), me().workspace
    opening = finish(load_corpus(OPENING_CORPUS, Settings()))
    workspace.use_run(visitor.job(RUN, OPENING_CORPUS, lambda: Run(opening, Settings())).work)
    if workspace.corpus_text.source != OPENING_CORPUS:
        workspace.run_text = Text(OPENING_CORPUS)


@_once_a_rerun
def finished_run() -> Run:
    """The run once it has ended. If it was stopped or it diverged, as far as it got."""
    started = run()
    wait_for(RUN, "Training")
    if not started.done:
        reached = started.latest.progress
        state = f"as they were {reached:.1%} of the way through" if reached else "not yet moved"
        st.warning(f"Training did not finish, so the vectors on this page are {state}.")
    return started


def retrained() -> Run:
    """`run` for when only training's settings have changed. It draws nothing, and may raise."""
    workspace = me().workspace
    assert workspace.corpus is not None
    _start(workspace.corpus, workspace.settings)
    assert workspace.run is not None
    return workspace.run


def _start(text: Corpus, settings: Settings) -> None:
    visitor = me()
    workspace = visitor.workspace
    # Two uploads can train alike and still differ in their labels, so identity keys those.
    key = (text if workspace.corpus_text.private else text.digest, resolve(settings, text))
    saved = workspace.corpus_text.saved
    run = saved.run if saved and saved.settings == settings else None
    started = visitor.job(RUN, run or key, lambda: run or Run(text, settings)).work
    if started is not workspace.run:
        if workspace.run is not None:  # the first run opens where a link paused it
            visitor.change(paused=None)
        workspace.use_run(started)
