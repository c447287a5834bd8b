"""A student under "Follow me" looks at a spare workspace. Their own waits, whole, behind it."""

from dataclasses import dataclass

from w2v_ui.classroom.lead import TABS, Place
from w2v_ui.classroom.room import Member
from w2v_ui.server import launch
from w2v_ui.state import link
from w2v_ui.state.view import CAMERA
from w2v_ui.state.visitor import Visitor
from w2v_ui.state.workspace import OPENING_CORPUS, Text


@dataclass
class Followed:
    """A part of the spare workspace."""

    place: Place | None = None
    destination: str | None = None  # a page that the tab has still to turn to


def keep_up(visitor: Visitor, member: Member | None, place: Place | None) -> str | None:
    """Bring a tab to the teacher's place or, with none, back. Return the page to turn to."""
    if place and member and visitor.own_work and _has_brought_files(visitor):
        member.left_lead, place = member.lead, None
        member.wake()
    if place is None:
        return _go_back(visitor) if visitor.own_work else None
    if visitor.own_work is None:
        visitor.put_work_aside()
        if project := launch.OPTIONS.project:
            text = Text.of(project)
            visitor.workspace.texts[text.source] = text
    followed = visitor.workspace.part(Followed)
    if followed.place is not place:
        followed.place, followed.destination = place, place.page
        _go_to(visitor, place)
    if followed.destination == visitor.page:
        followed.destination = None
    return followed.destination


def _go_to(visitor: Visitor, place: Place) -> None:
    visitor.choices = {}  # a link leaves out the choices that are at their defaults
    screen = {name: link.spell(getattr(visitor.view, name)) for name in link.THIS_SCREEN}
    before = visitor.view.paused, visitor.view.values(CAMERA)
    link.follow(visitor, place.parameters | screen, place.page)
    if before != (visitor.view.paused, visitor.view.values(CAMERA)):
        visitor.workspace.run, visitor.drawn = None, {}  # a player takes those up only as it opens


def _go_back(visitor: Visitor) -> str | None:
    """Whoever has no work to go back to carries on from where the class is."""
    own, spare = visitor.own_work, visitor.workspace
    assert own
    brought, here = _has_brought_files(visitor), Place.of(visitor)
    is_blank = _is_blank(own)
    visitor.take_work_back()
    if brought:
        visitor.workspace.incoming = spare.incoming or visitor.workspace.incoming
        visitor.workspace.attachments |= spare.attachments
        visitor.workspace.drops = spare.drops
    elif is_blank:
        _go_to(visitor, here)
    return None if brought or is_blank else own.page


def _is_blank(visitor: Visitor) -> bool:
    """Whether they have only looked round, and brought, typed or set nothing."""
    workspace = visitor.workspace
    has_chosen = visitor.settings.changed() or visitor.choices.keys() - TABS
    has_work = workspace.holds_files or workspace.private or has_chosen
    return workspace.source == OPENING_CORPUS and not has_work


def _has_brought_files(visitor: Visitor) -> bool:
    """Those belong in the student's own workspace, so bringing one ends the following."""
    return bool(visitor.workspace.incoming or visitor.workspace.attachments)
