"""Everything that belongs to one browser tab: its workspace, what it shows, and its jobs."""

import copy
import secrets
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st

from w2v_core.notes import Notes
from w2v_core.settings import Settings
from w2v_core.steps import Steps
from w2v_core.training.models import applies
from w2v_ui.jobs.pool import Job, Stepped
from w2v_ui.jobs.slots import EVERY_PAGES, Slots
from w2v_ui.state.view import PAGE, View
from w2v_ui.state.workspace import Text, Workspace

T = TypeVar("T")


class Visitor:
    def __init__(self) -> None:
        self.key = secrets.token_urlsafe(32)  # by which the tab finds all this again
        self.session = ""  # Streamlit's id for the connection that it was last seen on
        self.workspace = Workspace()
        self.jobs = Slots()
        self.view = View()
        self.page = ""
        self.choices: dict[str, str] = {}  # of the pages' own widgets, spelled as in a link
        self.on_screen: dict[str, str] = {}  # those that the link carries just now
        self.drawn: dict[Hashable, Any] = {}  # what only saves work in drawing, and can be remade
        self.this_rerun: dict[Hashable, Any] = {}
        self.own_work: Visitor | None = None  # as it was left, while a class follows its teacher

    @property
    def settings(self) -> Settings:
        return self.workspace.settings

    def change(self, **values: Any) -> None:
        """Set knobs of the settings or of the view."""
        seen = {name: values.pop(name) for name in View.knobs() if name in values}
        self.workspace.change(**values)
        self.view = self.view.replace(**seen)

    def value(self, name: str) -> Any:
        """A knob's value in force. For an automatic setting, that is the one in the last run."""
        if name in View.knobs():
            return getattr(self.view, name)
        chosen, run = getattr(self.settings, name), self.workspace.run
        return getattr(run.settings, name) if chosen is None and run else chosen

    def shows(self, *controls: str) -> bool:
        """Whether any of these controls is shown. A link can hide all but a few."""
        shown = self.view.controls
        of_use = {name for name in controls if applies(name, self.settings)}
        return bool(of_use if shown == "all" else of_use.intersection(shown.split(",")))

    def use_source(self, source: str) -> None:
        if source != self.workspace.source:
            self.view = self.view.for_another_text()
        self.workspace.use_source(source)

    def use_text(self, text: Text) -> None:
        """Take up a text that has just been read."""
        self.jobs.drop(*set(self.jobs.names()) - EVERY_PAGES)  # each could keep the last one alive
        last, is_fresh = self.workspace.own, not text.saved and text.notes == Notes()
        if last and last.notes.themes.edits and text.reading and is_fresh:
            from w2v_core.themes.edits import carried_over

            text.notes.themes = carried_over(last.notes.themes, text.reading)
        self.workspace.use(text)
        self.view = self.view.for_another_text()

    def job(self, slot: str, key: Hashable, make: Callable[[], Steps[T] | Stepped[T]]) -> Job[T]:
        """Work on this visitor's workspace. Others get its result unless that is private."""
        return self.jobs.start(slot, key, make, shared=not self.workspace.private)

    def turn_to(self, page: str) -> None:
        if page != self.page:
            self.page, self.on_screen = page, {}
            self.jobs.set_pages_aside()
            self.workspace.dismiss_problems()

    def put_work_aside(self) -> None:
        """Carry on in a spare workspace. The jobs of the visitor's own are paused."""
        own = self.own_work = copy.copy(self)
        own.jobs.present = False
        self.workspace, self.jobs = Workspace(), Slots()
        self.workspace.drops = own.workspace.drops
        self.workspace.take_textless_parts(own.workspace)
        self.view = View().replace(**own.view.values(PAGE))
        self.choices, self.on_screen, self.drawn = {}, {}, {}

    def take_work_back(self) -> None:
        if own := self.own_work:
            self.jobs.drop(*self.jobs.names())
            own.workspace.take_textless_parts(self.workspace)
            self.workspace, self.jobs, self.choices = own.workspace, own.jobs, own.choices
            self.view = own.view.replace(**self.view.values(PAGE))
            self.own_work, self.on_screen, self.drawn = None, {}, {}
            self.jobs.come_back()

    def forget_text(self) -> None:
        """Let go of every file, and of all that was made from one or may quote one."""
        self.workspace.forget_text()
        self.jobs.drop(*self.jobs.names())
        self.change(word="")
        self.choices, self.on_screen, self.drawn, self.this_rerun = {}, {}, {}, {}

    def leave(self) -> None:
        """Let go of everything now, without waiting for the garbage collector."""
        self.take_work_back()
        self.forget_text()
        self.session = ""

    def duplicate(self) -> "Visitor":
        twin = Visitor()
        twin.workspace, twin.jobs = self.workspace.duplicate(), self.jobs.duplicate()
        twin.view, twin.page, twin.choices = self.view, self.page, dict(self.choices)
        twin.own_work = self.own_work and self.own_work.duplicate()
        return twin


def me() -> Visitor:
    """The visitor whose page is being drawn."""
    return st.session_state["visitor"]
