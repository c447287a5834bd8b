"""What stands between the network and Streamlit, and what is set up before the first request."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from starlette.datastructures import Headers
from starlette.formparsers import MultiPartParser
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import cli_util, config
from streamlit.web import skills
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed

from w2v_core import machine
from w2v_core.errors import Busy
from w2v_core.memory import BUDGET, Reservation
from w2v_core.reading import guard
from w2v_ui.server import network

WRONG_HOST = (
    "This server does not answer to that name. Open it as localhost, "
    "or start it with --browser.serverAddress NAME."
)
UPLOAD_COPIES = 2  # as it arrives, and as Streamlit keeps it
WARM_READER_AFTER_SECONDS = 3  # the first picture comes first


def only_own_names(app: ASGIApp) -> ASGIApp:
    """Or any web page could point its own name at 127.0.0.1, and use the app (DNS rebinding).

    Streamlit checks `server.allowedHosts` for the websocket alone.
    """

    async def check(scope: Scope, receive: Receive, send: Send) -> None:
        is_wrong = scope["type"] == "http" and not is_host_allowed(Headers(scope=scope).get("host"))
        await (PlainTextResponse(WRONG_HOST, 403) if is_wrong else app)(scope, receive, send)

    return check


def with_room_for_uploads(app: ASGIApp) -> ASGIApp:
    async def check(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "PUT":
            return await app(scope, receive, send)
        largest = config.get_option("server.maxUploadSize") * 2**20
        size = min(int(Headers(scope=scope).get("content-length", largest)), largest)
        try:
            room = Reservation(UPLOAD_COPIES * size, "This upload", "Use a smaller file.")
        except Busy as error:
            return await PlainTextResponse(str(error), 507)(scope, receive, send)
        try:
            await app(scope, receive, send)
        finally:
            room.release()

    return check


MIDDLEWARE = [Middleware(only_own_names), Middleware(with_room_for_uploads)]


@contextlib.asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    if not config.get_option("server.allowedHosts"):
        config.set_option("server.allowedHosts", network.own_names())
    MultiPartParser.spool_max_size = 0  # no limit; past one, an upload goes to a temporary file
    # Streamlit's advert for its coding aids. The option that hides it hides the app's URL too.
    skills.nudge_suppression_reason = lambda app_dir=None: "dismissed"
    BUDGET.limit = machine.server_limit()
    asyncio.get_running_loop().call_later(WARM_READER_AFTER_SECONDS, guard.warm_up)
    if not config.get_option("server.headless"):
        cli_util.open_browser(network.url_to_open())  # which Streamlit leaves undone for an st.App
    yield
