"""What "Follow me" hands to the class: the teacher's page and link, less all that is private."""

import itertools
from dataclasses import dataclass, field

from w2v_core.settings import Settings
from w2v_ui.server import launch
from w2v_ui.state import link
from w2v_ui.state.visitor import Visitor

TABS = {"step", "experiment", "section", "tool", "chapter", "lesson"}  # the open tab of each page

_numbers = itertools.count(1)


@dataclass(frozen=True)
class Place:
    page: str
    parameters: dict[str, str]
    withheld: bool  # the teacher is using files of their own
    number: int = field(default_factory=lambda: next(_numbers), compare=False)

    @property
    def lesson(self) -> str:
        return self.parameters.get("lesson", "") if self.page == "lessons" else ""

    @classmethod
    def of(cls, visitor: Visitor) -> "Place":
        workspace, served = visitor.workspace, launch.OPTIONS.project
        parameters = link.parameters(visitor)
        everybodys = served and workspace.text.files is served.files and not workspace.incoming
        own_text = bool(workspace.incoming or workspace.text.files) and not everybodys
        withheld = bool(own_text or workspace.attachments or workspace.uses_start_file)
        carried = parameters.keys() - link.THIS_SCREEN
        if withheld:  # a page's other choices may name a file's columns or groups
            carried &= {"corpus", *TABS, *Settings.knobs()} - link.QUOTE_THE_TEXT
        if own_text:
            carried -= {"corpus"}
        return cls(visitor.page, {name: parameters[name] for name in carried}, withheld)


class Lead:
    """From "Follow me" until the teacher lets go."""

    def __init__(self, leader: Visitor) -> None:
        self.leader = leader
        self.place = self._glimpsed = Place.of(leader)

    @property
    def is_lost(self) -> bool:
        """The leading tab has gone, so another of the teacher's may take over."""
        return not (self.leader.session and self.leader.jobs.present)

    def catch_up(self) -> bool:
        """True if the leader has come to rest somewhere new. A drag is not passed on midway."""
        if self.is_lost:
            return False
        before, self._glimpsed = self._glimpsed, Place.of(self.leader)
        has_moved = before == self._glimpsed != self.place
        if has_moved:
            self.place = self._glimpsed
        return has_moved
