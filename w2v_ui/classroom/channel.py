"""A websocket to each tab of a class, beside Streamlit's own.

A rerun for each question and vote would cost a class of a hundred seconds, and would have to wait
behind a student's long job. Here a tab sleeps until its member is woken.
"""

import asyncio
import contextlib
from typing import Literal

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect
from streamlit.web.server.starlette.starlette_websocket import _is_origin_allowed

from w2v_ui.classroom import school, screens
from w2v_ui.classroom.room import LOCK, Member

HEARTBEAT_SECONDS = 20  # a tab that hears nothing for twice as long connects again
GLIMPSE_SECONDS = 0.25  # between looks at where a leading teacher is
TURN_SECONDS = 0.02  # between two students' reruns
TEACHERS_SECONDS = 1.5  # the tab that made a change has been redrawn by then, and need not rerun
LONGEST_ACTION = 500
UNKNOWN_BROWSER = 4403  # a code for closing, after which the tab does not try again

_turns = asyncio.Lock()


class Action(msgspec.Struct):
    """All that a tab can ask for. The teacher's controls are on their page, and not here."""

    do: Literal["vote", "hide", "show", "experiment", "follow", "unfollow", "leave"]
    moment: str = ""
    choice: int = -1


def cues(member: Member) -> dict[str, str]:
    """A tab reruns its page when one of those that the page was drawn with changes."""
    room, lead = member.room, member.lead
    question = room.question if room else None
    if member.teaches:
        return {"controls": f"{question and question.moment} {room and bool(room.lead)}"}
    return {"place": str(lead.place.number) if lead else "", "held": member.held_lesson}


def act(member: Member, action: Action) -> None:
    room = member.room
    if room is None or member.teaches:
        return
    match action.do:
        case "vote":
            room.vote(member, action.moment, action.choice)
        case "hide" | "show" | "experiment":
            member.hid = action.moment
        case "follow" | "unfollow":
            member.left_lead = room.lead if action.do == "unfollow" else None
        case "leave":
            member.move_to(None)
    member.wake()


async def serve(socket: WebSocket) -> None:
    if not _is_origin_allowed(socket.headers.get("origin"), socket.headers.get("host")):
        return await socket.close()
    await socket.accept()
    member = school.recognise(socket.cookies)
    if member is None:
        return await socket.close(UNKNOWN_BROWSER)
    tab = Tab(socket, member)
    _note(member, tab, is_open=True)
    telling = asyncio.create_task(tab.tell())
    try:
        await tab.listen()
    finally:
        telling.cancel()
        _note(member, tab, is_open=False)


class Tab:
    def __init__(self, socket: WebSocket, member: Member) -> None:
        self.socket, self.member = socket, member
        self.heard = 0  # actions; the tab sends one again unless this says that it arrived
        self._loop, self._woken = asyncio.get_running_loop(), asyncio.Event()
        self._cues = cues(member)
        self._queueing: asyncio.Task[None] | None = None  # for its turn to rerun

    def wake(self) -> None:
        """From any thread."""
        self._loop.call_soon_threadsafe(self._woken.set)

    async def listen(self) -> None:
        while (message := await self.socket.receive())["type"] == "websocket.receive":
            text = (message.get("text") or "")[:LONGEST_ACTION]
            with contextlib.suppress(msgspec.DecodeError):
                act(self.member, msgspec.json.decode(text, type=Action, strict=False))
            self.heard += 1
            self._woken.set()

    async def tell(self) -> None:
        told, told_at = None, 0.0
        with contextlib.suppress(WebSocketDisconnect):
            while True:
                self._woken.clear()
                is_leading = self._pass_on_the_lead()
                with LOCK:
                    parts, due = screens.parts(self.member), self._due_cues()
                news = {"parts": parts, "cues": due, "heard": self.heard}
                if news != told or self._loop.time() - told_at >= HEARTBEAT_SECONDS:
                    told, told_at = news, self._loop.time()
                    await self.socket.send_json(news)
                beat_at = told_at + HEARTBEAT_SECONDS
                with contextlib.suppress(TimeoutError):
                    wake_at = self._loop.time() + GLIMPSE_SECONDS if is_leading else beat_at
                    async with asyncio.timeout_at(wake_at):
                        await self._woken.wait()

    def _due_cues(self) -> dict[str, str] | None:
        """None until it is this tab's turn."""
        before, self._cues = self._cues, cues(self.member)
        if self._cues != before and not self._queueing:
            self._queueing = asyncio.create_task(self._queue())
        return None if self._queueing else self._cues

    async def _queue(self) -> None:
        """Reruns slow the event loop, and so the queue. That leaves room for the teacher's own."""
        if self.member.teaches:
            await asyncio.sleep(TEACHERS_SECONDS)
        else:
            async with _turns:
                await asyncio.sleep(TURN_SECONDS)
        self._queueing = None
        self._woken.set()

    def _pass_on_the_lead(self) -> bool:
        with LOCK:
            room = self.member.room
            if not (room and self.member.teaches and (lead := room.lead)):
                return False
            if lead.catch_up():
                room.set_lead(lead)
        return True


def _note(member: Member, tab: Tab, is_open: bool) -> None:
    with LOCK:
        (member.tabs.add if is_open else member.tabs.discard)(tab.wake)
        if member.room:
            member.room.note_presence(member)
