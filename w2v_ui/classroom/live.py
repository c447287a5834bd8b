"""The class in a tab: what the shell does for it on every page, and the parts that stay live."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from w2v_ui.classroom import channel, following, school
from w2v_ui.classroom.room import LOCK
from w2v_ui.paths import ASSETS
from w2v_ui.server import network
from w2v_ui.state.visitor import me

SCRIPT, STYLE = ((ASSETS / f"classroom.{kind}").read_text("utf-8") for kind in ("js", "css"))
KEY = "class_overlay"


def attend(turn_to: Callable[[str], None]) -> None:
    """Follow the teacher or come back, and draw whatever lies over the page."""
    visitor, member = me(), school.this_browser()
    with LOCK:
        cues = channel.cues(member) if member else {}
        lead = member.lead if member else None
        place = lead.place if lead else None
    page = following.keep_up(visitor, member, place)
    wants_experiment = st.session_state.pop("class_experiment", False)
    if member and member.room and (question := member.room.question):
        visitor.choices.setdefault("lesson", question.name)  # as in a teacher's new tab
        if wants_experiment:
            page, visitor.choices["lesson"] = "lessons", question.name
    if page not in (None, visitor.page):
        turn_to(page or "")
    if member is None or member.room is None:
        return
    if member.teaches and member.room.lead and member.room.lead.is_lost:
        member.room.lead.leader = visitor
    if (visitor.page, visitor.choices.get("lesson")) != ("lessons", cues.get("held")):
        cues.pop("held", None)  # nothing on this page is held back
    _mount(
        KEY,
        {"part": "overlay", "cues": cues},
        width="content",
        on_stale_change=lambda: None,
        on_experiment_change=lambda: st.session_state.update(class_experiment=True),
    )


def part(name: str, place: str = "") -> None:
    """One of `screens.parts`. `place` tells two on one page apart."""
    _mount(f"class_{place}{name}", {"part": name})


def still(html: str, key: str) -> None:
    """HTML of screens.py that no longer changes."""
    _mount(key, {"html": html})


def _mount(key: str, data: dict[str, Any], **options: Any) -> None:
    component = st.components.v2.component("classroom", js=SCRIPT, css=STYLE)
    component(key=key, data={**data, "path": network.prefix() + "/class"}, **options)
