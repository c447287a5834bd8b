"""The teacher's link and the students' link. Each sets a cookie, and leads on to a page.

The browser is redirected before any page loads. So the teacher's key is never a page's address,
and Back, Share and the QR code cannot come by it.
"""

import secrets

from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from w2v_ui.classroom import channel, school
from w2v_ui.server import launch, network

COOKIE_SECONDS = 24 * 3600
WRONG_KEY = "This is not the teacher's link. The server prints its link when it starts."
NO_CLASS = "No class has this code. It may have ended: look at the code on the teacher's screen."
TEACHING = "This browser is teaching a class. To join one as a student, use a private window."


def routes() -> list[BaseRoute]:
    if not launch.OPTIONS.classroom:
        return []
    return [
        Route(network.prefix() + "/teach/{key}", teach),
        Route(network.prefix() + "/join/{code}", join),
        WebSocketRoute(network.prefix() + "/class", channel.serve),
    ]


async def teach(request: Request) -> Response:
    given, key = request.path_params["key"].encode(), launch.OPTIONS.teacher_key.encode()
    if not secrets.compare_digest(given, key):
        return PlainTextResponse(WRONG_KEY, 403)
    member = school.recognise(request.cookies)
    # A student's cookie is never promoted, as somebody else may have put it there.
    token = None if member and member.may_teach else school.enrol(may_teach=True)[0]
    return _let_in(request, token, "lessons")


async def join(request: Request) -> Response:
    room = school.find(request.path_params["code"])
    if room is None:
        return PlainTextResponse(NO_CLASS, 404)
    token, member = None, school.recognise(request.cookies)
    if member is None:
        token, member = school.enrol(may_teach=False)
    if member.teaches:
        return PlainTextResponse(TEACHING, 409)
    member.move_to(room)
    return _let_in(request, token, "")  # on Lessons they would find the answers before the vote


def _let_in(request: Request, token: str | None, page: str) -> Response:
    onwards = RedirectResponse(f"{network.prefix()}/{page}", 303, {"Cache-Control": "no-store"})
    scheme = request.headers.get("x-forwarded-proto", request.url.scheme)
    onwards.set_cookie(
        school.cookie_name(),
        token or request.cookies[school.cookie_name()],
        max_age=COOKIE_SECONDS,
        path=network.prefix() or "/",
        secure=scheme == "https",
        httponly=True,
    )
    return onwards
