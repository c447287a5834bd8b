"""A visitor without a browser: it speaks Streamlit's websocket protocol, as the page would.

A class of real browsers would need more CPU than the server that they are meant to measure.
"""

import asyncio
import base64
import json
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

from benchmarks.live_app import Server

PATIENCE_SECONDS = 120
BUSY_SECONDS = 0.2  # after a slower reply than this, a dragging browser rests


class Student:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.widgets: dict[str, str] = {}  # a widget's key, or its kind, to its id
        self.states: dict[str, WidgetState] = {}
        self.player: dict[str, Any] = {}
        self.errors: list[str] = []
        self.session = self.fragment = self.page = self.link = ""
        self.headers: dict[str, str] = {}
        self.idle = False
        self.upload_urls: Any = None
        self._requests = 0
        self._heard = asyncio.Event()
        self._asking: asyncio.Task[None] | None = None

    async def arrive(self, page: str = "") -> "Student":
        address = self.server.url.replace("http", "ws") + "/_stcore/stream"
        self._socket = await connect(
            address, additional_headers=self.headers, max_size=None, proxy=None, ping_interval=None
        )
        self._listening = asyncio.create_task(self._listen())
        await self.open(page)
        return self

    async def leave(self) -> None:
        for task in filter(None, (self._asking, self._listening)):
            task.cancel()
        await self._socket.close()

    async def open(self, page: str) -> None:
        self.page, self.states = page, {}
        await self._rerun()
        await self.until(lambda: self.idle)

    async def move(self, **sliders: float) -> float:
        """Release sliders, and return the seconds until a trained frame of the new run arrives."""
        started = time.perf_counter()
        await self._ask(sliders)
        await self.until(lambda: self._shows(sliders))
        return time.perf_counter() - started

    async def drag(
        self, values: Iterator[dict[str, float]], seconds: float, seconds_a_value: float
    ) -> list[float]:
        """Keep a thumb moving, asking as assets/player/server.js does. Returns the waits."""
        end, waits = time.perf_counter() + seconds, []
        while (asked := time.perf_counter()) < end:
            await self._ask(sliders := next(values), dragging=True)
            await self.until(partial(self._shows, sliders))
            now = time.perf_counter()
            waits.append(wait := now - asked)
            await asyncio.sleep(min(max(wait - BUSY_SECONDS, seconds_a_value - wait), end - now))
        return waits

    def _shows(self, sliders: dict[str, float]) -> bool:
        return sliders.items() <= self.player["settings"].items() and self.frames > 1

    async def choose(self, key: str, option: str) -> None:
        self._state(key).string_array_value.data[:] = [option]
        await self._rerun()
        await self.until(lambda: self.idle)

    async def upload(self, name: str, content: bytes) -> None:
        request = BackMsg()
        request.file_urls_request.session_id = self.session
        request.file_urls_request.file_names.append(name)
        await self._socket.send(request.SerializeToString())
        await self.until(lambda: self.upload_urls is not None)
        await asyncio.to_thread(self._put, name, content)
        file = self._state("file_uploader").file_uploader_state_value.uploaded_file_info.add()
        file.name, file.size, file.file_id = name, len(content), self.upload_urls.file_id
        file.file_urls.CopyFrom(self.upload_urls)
        await self._rerun()

    @property
    def frames(self) -> int:
        """How many frames of the run on screen have arrived."""
        return len(base64.b64decode(self.player["progress"]["bytes"])) // 8

    async def until(self, condition: Callable[[], bool]) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                self._heard.clear()
                await self._heard.wait()

    def _put(self, name: str, content: bytes) -> None:
        with requests.Session() as http:
            http.trust_env = False
            http.get(self.server.url + "/_stcore/health")
            http.put(
                self.server.url + self.upload_urls.upload_url,
                files={"file": (name, content)},
                headers={"X-Xsrftoken": http.cookies.get("_streamlit_xsrf") or ""},
            ).raise_for_status()

    def _state(self, key: str) -> WidgetState:
        return self.states.setdefault(key, WidgetState(id=self.widgets[key]))

    async def _rerun(self, fragment: str = "") -> None:
        if self._asking and not fragment:
            self._asking.cancel()
        message = BackMsg()
        rerun = message.rerun_script
        rerun.page_name, rerun.query_string, rerun.fragment_id = self.page, self.link, fragment
        rerun.widget_states.widgets.extend(self.states.values())
        self.idle = False
        await self._socket.send(message.SerializeToString())

    async def _ask(self, changes: dict[str, float], dragging: bool = False) -> None:
        if self._asking and changes:
            self._asking.cancel()
        self._requests += 1
        request = {"number": self._requests, "changes": changes, "dragging": dragging}
        request |= {"run": self.player["run"], "reel": self.player["id"], "have": self.frames}
        self._state("player").json_value = json.dumps({"request": request})
        await self._rerun(self.fragment)

    async def _ask_for_more(self) -> None:
        await asyncio.sleep(0.2 if self.frames < 30 else 0.5)  # as assets/player/player.js does
        await self._ask({})

    async def _listen(self) -> None:
        async for raw in self._socket:
            message = ForwardMsg.FromString(raw)
            match message.WhichOneof("type"):
                case "new_session":
                    self.session = message.new_session.initialize.session_id
                case "page_info_changed":
                    self.link = message.page_info_changed.query_string
                case "file_urls_response":
                    self.upload_urls = message.file_urls_response.file_urls[0]
                case "script_finished":
                    self.idle = message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
                case "delta" if message.delta.HasField("new_element"):
                    self._see(message.delta)
                case "delta" if identity := message.delta.add_block.id:  # such as a popover
                    self.widgets[identity.split("-", 2)[-1]] = identity
            self._heard.set()

    def _see(self, delta: Any) -> None:
        kind = delta.new_element.WhichOneof("type")
        element = getattr(delta.new_element, kind)
        if identity := getattr(element, "id", ""):
            self.widgets[kind] = self.widgets[identity.split("-", 2)[-1]] = identity
        if kind == "exception" or (kind == "alert" and element.format == element.ERROR):
            self.errors.append(getattr(element, "body", str(element)))
        if kind == "bidi_component" and element.component_name in ("player", "playground"):
            self.player, self.fragment = json.loads(element.bytes), delta.fragment_id
            if self._asking:
                self._asking.cancel()
            if self.player["more"]:
                self._asking = asyncio.create_task(self._ask_for_more())
