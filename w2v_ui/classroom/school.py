"""Every class on this server, and which browser is in which."""

import secrets
from collections.abc import Mapping

import streamlit as st
from cachetools import TTLCache
from streamlit import config

from w2v_ui.classroom.room import LOCK, Member, Room
from w2v_ui.server import launch

IDLE_SECONDS = 12 * 3600  # after which a class, or a browser's place in it, is forgotten
MOST_BROWSERS, MOST_TEACHERS = 100_000, 1000
CODE_LETTERS, CODE_LENGTH = "ACDEFHJKMNPRTUVWXY3479", 5  # none looks like another

# Teachers are kept apart, so that no crowd of students can push one out.
_students: TTLCache[str, Member] = TTLCache(MOST_BROWSERS, IDLE_SECONDS)
_teachers: TTLCache[str, Member] = TTLCache(MOST_TEACHERS, IDLE_SECONDS)
_rooms: TTLCache[str, Room] = TTLCache(MOST_TEACHERS, IDLE_SECONDS)


def cookie_name() -> str:
    """A browser sends a host's cookies to all of its ports, and so to other servers there."""
    return f"w2v_class_{config.get_option('server.port')}"


def recognise(cookies: Mapping[str, str]) -> Member | None:
    token = cookies.get(cookie_name(), "")
    with LOCK:
        member = _teachers.get(token) or _students.get(token)
        if member:  # not idle
            (_teachers if member.may_teach else _students)[token] = member
            if member.room and member.teaches:
                _rooms[member.room.code] = member.room
        return member


def this_browser() -> Member | None:
    """The member whose page is being drawn."""
    return recognise(st.context.cookies) if launch.OPTIONS.classroom else None


def enrol(may_teach: bool) -> tuple[str, Member]:
    """A new member, and the value of its cookie."""
    token, member = secrets.token_urlsafe(32), Member(may_teach)
    with LOCK:
        (_teachers if may_teach else _students)[token] = member
    return token, member


def find(code: str) -> Room | None:
    with LOCK:
        room = _rooms.get(code.strip().upper())
    return None if room is None or room.ended else room


def start(teacher: Member) -> None:
    with LOCK:
        while teacher.may_teach and not teacher.teaches:
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            if code not in _rooms:
                _rooms[code] = Room(code)
                teach(teacher, _rooms[code])


def teach(teacher: Member, room: Room) -> None:
    with LOCK:
        if teacher.may_teach:
            room.teachers.add(teacher)
            teacher.move_to(room)
