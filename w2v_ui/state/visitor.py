"""Everything that belongs to one browser tab: its choices, its text, and its jobs."""

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import streamlit as st

from w2v_core.corpus.corpus import Corpus
from w2v_core.reading.files import Reading, ReadingOptions
from w2v_core.settings import Settings
from w2v_core.steps import Steps
from w2v_ui.jobs.pool import POOL, Job, Stepped
from w2v_ui.state.view import View

if TYPE_CHECKING:
    from w2v_core.training.run import Run

T = TypeVar("T")

OPENING_CORPUS = "grammar"
OWN_TEXT = "own"
EVERY_PAGES_SLOTS = {"reading", "corpus", "run"}


class Visitor:
    def __init__(self) -> None:
        self.source = OPENING_CORPUS  # the name of a built-in corpus, or OWN_TEXT
        self.settings = Settings()
        self.view = View()
        # Settings that a link or a lesson made for its own corpus. They do not outlast it.
        self.borrowed: set[str] = set()

        self.files: Sequence[tuple[str, bytes]] = ()
        self.upload_number = 0
        self.reading_options = ReadingOptions()

        # The last of each that worked. They stay when the next attempt fails.
        self.reading: Reading | None = None
        self.corpus: Corpus | None = None
        self.corpus_is_own = False
        self.run: Run | None = None
        self.run_is_own = False

        self.previous_run: Run | None = None
        self.scrubbed: float | None = None  # where the scrubber rests, as a share of training
        self.kept: dict[str, Any] = {}  # what pages keep between reruns, such as a pinned run
        self.this_rerun: dict[Hashable, Any] = {}
        self.jobs: dict[str, Job[Any]] = {}
        self.page = ""
        self.present = True  # false while the connection is lost, which pauses every job
        self._set_aside: set[str] = set()  # slots that were paused, though not by the user

    def change(self, **values: Any) -> None:
        """Set knobs of the settings or of the view."""
        seen = {name: values.pop(name) for name in View.knobs() if name in values}
        self.settings = self.settings.replace(**values)
        self.view = self.view.replace(**seen)
        self.borrowed -= set(values)

    def borrow(self, **values: Any) -> None:
        self.change(**values)
        self.borrowed |= values.keys() & self.settings.changed().keys()

    def return_borrowed(self) -> None:
        self.change(**{name: Settings.knobs()[name].default for name in self.borrowed})

    def use_source(self, source: str) -> None:
        if source != self.source:
            self.change(word="")
            self.return_borrowed()
        self.source = source

    def use_files(self, files: Sequence[tuple[str, bytes]]) -> None:
        self.files, self.reading_options = files, ReadingOptions()
        self.upload_number += 1
        for slot in self.jobs.keys() - EVERY_PAGES_SLOTS:  # each could keep the last text alive
            self.drop(slot)
        self.use_source(OWN_TEXT)
        self.change(word="")

    @property
    def private(self) -> bool:
        """Whether what is on screen may come from this visitor's own text."""
        return self.source == OWN_TEXT or self.corpus_is_own or self.run_is_own

    def value(self, name: str) -> Any:
        """A knob's value in force. For an automatic setting, that is the one in the last run."""
        if name in View.knobs():
            return getattr(self.view, name)
        chosen = getattr(self.settings, name)
        return getattr(self.run.settings, name) if chosen is None and self.run else chosen

    def shows(self, *controls: str) -> bool:
        """Whether any of these controls is shown. A link can hide all but a few."""
        return self.view.controls == "all" or not set(self.view.controls.split(",")).isdisjoint(
            controls
        )

    def job(
        self,
        slot: str,
        key: Hashable,
        make: Callable[[], Steps[T] | Stepped[T]],
        shared: bool = False,
    ) -> Job[T]:
        """The job for `key`, started if it is new. It supersedes the slot's earlier job.

        A shared job is done once for everybody, so it must not come from an upload.
        """
        key = (slot, key)
        old = self.jobs.get(slot)
        if old is not None and old.key == key:
            if slot in self._set_aside:
                self.resume(slot)
            return old
        if shared:
            job = POOL.find(key) or POOL.share(Job(key, make(), shared=True))
        else:
            job = Job(key, make(), shared=False)
        self.stop(slot)
        self.jobs[slot] = job
        self.resume(slot)
        return job

    def stop(self, slot: str) -> None:
        if slot in self.jobs:
            POOL.look_away(self.jobs[slot], self)

    def resume(self, slot: str) -> None:
        self._set_aside.discard(slot)
        if slot in self.jobs:
            POOL.watch(self.jobs[slot], self)

    def turn_to(self, page: str) -> None:
        """A page's own jobs wait while the visitor is on another, where there is no Stop."""
        if page == self.page:
            return
        self.page = page
        for slot in self.jobs.keys() - EVERY_PAGES_SLOTS:
            if not self.stopped(slot):
                self.stop(slot)
                self._set_aside.add(slot)

    def stopped(self, slot: str) -> bool:
        job = self.jobs.get(slot)
        return job is not None and not job.done and self not in job.watchers

    def drop(self, slot: str) -> None:
        """Cancel a job and forget it, so that asking again starts afresh."""
        self.stop(slot)
        self.jobs.pop(slot, None)
        self._set_aside.discard(slot)

    def leave(self) -> None:
        """Let go of everything now, without waiting for the garbage collector."""
        for slot in list(self.jobs):
            self.drop(slot)
        vars(self).update(vars(Visitor()))


def me() -> Visitor:
    """The visitor whose page is being drawn."""
    return st.session_state["visitor"]
