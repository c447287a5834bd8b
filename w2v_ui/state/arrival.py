"""Whose page is this? A new connection is a new visitor, until its tab shows an earlier key."""

from dataclasses import dataclass, field

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from w2v_core.project import Project
from w2v_ui.server import launch
from w2v_ui.state import link, visitors
from w2v_ui.state.visitor import Visitor, me
from w2v_ui.state.workspace import OWN_TEXT, Text

BROKEN_LINK = "Part of this link could not be used, so defaults stand in."
NO_TEXT = (
    "This run used an uploaded text, and links never carry text. "
    "Drop in the text or its project file to see the same picture. The settings are kept."
)


@dataclass
class Arrival:
    by_link: dict[str, str]
    page: str  # that the link leads to
    asking: bool = True  # the tab has not yet said whether it was here before
    notices: list[str] = field(default_factory=list)
    noticed_at: tuple[object, ...] = ()  # the notices go when this changes

    @property
    def waiting(self) -> bool:
        """Only a link to an upload is worth a wait. Any other is drawn at once."""
        return self.asking and self.lacks_text

    @property
    def lacks_text(self) -> bool:
        return self.by_link.get("corpus") == OWN_TEXT and me().workspace.source != OWN_TEXT

    def meet(self, key: str) -> None:
        """The tab holds this key from an earlier connection, or none."""
        if not self.asking:
            return
        self.asking, newcomer, known = False, me(), visitors.find(key)
        if known is None:
            freed = visitors.why_freed(key)
            self._tell([*[freed] * bool(freed), *self.notices, *[NO_TEXT] * self.lacks_text])
        elif known is not newcomer:
            visitors.free(newcomer)
            _become(known)
            self._tell([])
            if self.by_link and self.by_link != link.parameters(known):  # more than a reload
                # The last run must not turn the link's map, or start it playing.
                known.workspace.run, known.drawn = None, {}
                self.follow_link()

    def follow_link(self) -> None:
        problems = link.follow(me(), self.by_link, self.page) if self.by_link else []
        lost = self.lacks_text and not self.asking
        self._tell([*[BROKEN_LINK] * bool(problems), *problems, *[NO_TEXT] * lost])

    def due_notices(self) -> list[str]:
        return self.notices if self.notices and self.noticed_at == _situation() else []

    def _tell(self, notices: list[str]) -> None:
        self.notices, self.noticed_at = notices, _situation()


def greet(page: str) -> Arrival:
    """Make sure that this connection has a visitor of its own."""
    if "arrival" not in st.session_state:
        st.session_state["arrival"] = Arrival(link.address_bar(), page)
        _become(Visitor())
        if project := launch.OPTIONS.project:
            _offer(project)
        st.session_state["arrival"].follow_link()
    elif me().session != _session():  # a copy of this tab has taken the visitor over
        _become(me().duplicate())
        st.session_state["arrival"].asking = False
    else:
        _become(me())
    return st.session_state["arrival"]


def has_notices() -> bool:
    """Whether the page shows a notice, which must go when a setting changes."""
    return bool(st.session_state["arrival"].due_notices())


def _offer(project: Project) -> None:
    """The server's own project opens, unless the link names another corpus. It stays on offer."""
    text = Text.of(project)
    if link.address_bar().get("corpus", text.source) == text.source:
        link.open_project(me(), project)
    else:
        me().workspace.texts[text.source] = text


def _become(visitor: Visitor) -> None:
    st.session_state["visitor"] = visitor
    visitors.seen(visitor, _session())


def _session() -> str:
    context = get_script_run_ctx()
    return context.session_id if context else ""


def _situation() -> tuple[object, ...]:
    workspace = me().workspace
    return workspace.source, workspace.drops, workspace.settings
