"""The visitor's text, corpus and run, brought up to date with their choices.

Each shows its own progress and errors. When a step fails, the last result that worked stays.
"""

import functools
from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from w2v_core.corpus.corpus import Corpus
from w2v_core.defaults import resolve
from w2v_core.errors import InputError
from w2v_core.reading.files import Reading, read_files
from w2v_core.settings import Settings
from w2v_core.sources import Source, corpus_values, load_corpus
from w2v_core.steps import finish
from w2v_core.training.run import Run
from w2v_ui.jobs import memory
from w2v_ui.state.visitor import OPENING_CORPUS, OWN_TEXT, me
from w2v_ui.widgets.waiting import result_of, show_error, wait_for

T = TypeVar("T")

RUN = "run"  # the slot of the training job


def _once_a_rerun(function: Callable[[], T]) -> Callable[[], T]:
    """Many parts of a page may ask, but a progress bar or an error is drawn only once."""

    @functools.wraps(function)
    def once() -> T:
        visitor = me()
        asked = (visitor.source, visitor.settings, visitor.upload_number, visitor.reading_options)
        known = visitor.this_rerun.get(function)
        if known is None or known[0] != asked:
            known = visitor.this_rerun[function] = (asked, function())
        return known[1]

    return once


@_once_a_rerun
def reading() -> Reading | None:
    """What was read from the visitor's own files, if there are any."""
    visitor = me()
    files, options = visitor.files, visitor.reading_options
    if files:
        size = sum(len(content) for _, content in files)
        visitor.reading = (
            result_of(
                "reading",
                (visitor.upload_number, options),
                lambda: memory.with_room_for(size, read_files(files, options)),
                "Reading",
            )
            or visitor.reading
        )
    return visitor.reading


def source() -> Source:
    """What `load_corpus` takes: the visitor's text, or the name of a built-in corpus."""
    visitor = me()
    if visitor.source != OWN_TEXT:
        return visitor.source
    return reading() or (visitor.corpus.name if visitor.corpus else OPENING_CORPUS)


@_once_a_rerun
def corpus() -> Corpus:
    visitor = me()
    chosen, settings = source(), visitor.settings
    name = chosen if isinstance(chosen, str) else chosen.digest
    own = not isinstance(chosen, str)
    loaded = result_of(
        "corpus",
        (name, corpus_values(chosen, settings)),
        lambda: memory.with_room_for(memory.text_bytes(chosen), load_corpus(chosen, settings)),
        "Preparing the text",
        shared=not own and not settings.stop_words,  # a stop list may quote an upload
    )
    if loaded is not None:
        visitor.corpus, visitor.corpus_is_own = loaded, own
    elif visitor.corpus is None:
        visitor.corpus = finish(load_corpus(OPENING_CORPUS, Settings()))
    return visitor.corpus


@_once_a_rerun
def run() -> Run:
    """The run for the visitor's corpus and settings. It may still be training."""
    visitor = me()
    text = corpus()
    place = st.empty()
    try:
        _start(text, visitor.settings)
    except InputError as error:
        with place:
            show_error(error)
        if visitor.run is None:
            _start(finish(load_corpus(OPENING_CORPUS, Settings())), Settings())
    assert visitor.run is not None
    return visitor.run


@_once_a_rerun
def finished_run() -> Run:
    """The run once it has ended. If it was stopped or it diverged, as far as it got."""
    started = run()
    wait_for(RUN, "Training")
    if not started.done:
        reached = started.latest.progress
        state = f"as they were {reached:.1%} of the way through" if reached else "still random"
        st.warning(f"Training did not finish, so the vectors on this page are {state}.")
    return started


def _start(text: Corpus, settings: Settings) -> None:
    visitor = me()
    own = visitor.corpus_is_own and text is visitor.corpus
    # Two uploads can train alike and still differ in their labels, so identity keys those.
    key = (id(text) if own else text.digest, resolve(settings, text))
    started = visitor.job(RUN, key, lambda: Run(text, settings), shared=not own).work
    if started is not visitor.run:
        if visitor.run is not None and visitor.run.done:
            visitor.previous_run = visitor.run
        if visitor.run is not None:  # the first run opens where a link paused it
            visitor.scrubbed = None
        visitor.run, visitor.run_is_own = started, own
