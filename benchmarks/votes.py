"""A class that votes: `python -m benchmarks.votes [--students N]`.

The real server is driven from this machine by a teacher and students without browsers. Each holds
both of a tab's websockets: Streamlit's and the class's. A question's time runs from the teacher's
click to its arrival at a student. All then vote at the same moment, and a vote's time runs until
the teacher's count includes it. Then "Follow me" takes everybody to the Playground, and a last
question is asked while their pages are still being drawn.
"""

import argparse
import asyncio
import json
import re
import time
from collections.abc import Callable

import numpy as np
import requests
from websockets.asyncio.client import connect

from benchmarks.live_app import Server, serving, teachers_link
from benchmarks.report import print_table
from benchmarks.student import Student

QUESTIONS = 5
START_UP_SECONDS, IDLE_SECONDS = 15, 20


class Browser(Student):
    parts: dict[str, str]
    cues: dict[str, str]

    async def enter(self, door: str) -> "Browser":
        with requests.Session() as http:
            http.trust_env = False
            cookies = http.get(door, allow_redirects=False).cookies
        cookie = "; ".join(f"{name}={value}" for name, value in cookies.items())
        return await self.open_tab({"Cookie": cookie}, "lessons")

    async def open_tab(self, headers: dict[str, str], page: str) -> "Browser":
        self.headers = headers
        await self.arrive(page)
        address = self.server.url.replace("http", "ws") + "/class"
        self.channel = await connect(address, additional_headers=self.headers, proxy=None)
        self.parts, self.cues = {}, {}
        self._hearing = asyncio.create_task(self._hear())
        return self

    async def leave(self) -> None:
        self._hearing.cancel()
        await asyncio.gather(self.channel.close(), super().leave())

    async def sees(self, part: str, wanted: Callable[[str], object]) -> float:
        """The time at which a part of the page is as wanted."""
        await self.until(lambda: bool(wanted(self.parts.get(part, ""))))
        return time.perf_counter()

    async def _hear(self) -> None:
        async for message in self.channel:
            news = json.loads(message)
            self.parts, self.cues = news["parts"], news["cues"] or {}
            self._heard.set()

    async def turn_on(self, key: str) -> None:
        self._state(key).bool_value = True
        await self._rerun()
        await self.until(lambda: self.idle)

    async def click(self, key: str) -> None:
        self._state(key).trigger_value = True
        await self._rerun()
        del self.states[key]
        await self.until(lambda: self.idle)


def found(pattern: str, html: str) -> str:
    return match[1] if (match := re.search(pattern, html)) else ""


async def one_round(
    teacher: Browser, students: list[Browser], button: str, moment: str
) -> tuple[list[float], list[float]]:
    """The seconds for the question to reach each student, and for each vote to be counted."""
    asked = time.perf_counter()
    click = asyncio.create_task(teacher.click(button))
    arrivals = await asyncio.gather(*(s.sees("overlay", lambda h: moment in h) for s in students))
    await teacher.sees("tally", lambda html: "<b>0 of" in html)
    voted = time.perf_counter()
    for n, student in enumerate(students):
        await student.channel.send(json.dumps({"do": "vote", "moment": moment, "choice": n % 2}))
    counted = [
        await teacher.sees("tally", lambda html, n=n: int(found(r"<b>(\d+) of", html)) > n)  # type: ignore[misc]
        for n in range(len(students))
    ]
    await click
    return [at - asked for at in arrivals], [at - voted for at in counted]


async def follow_me(teacher: Browser, students: list[Browser]) -> dict[str, list[float]]:
    """The teacher's second tab leads, so that the first can stay on Lessons."""
    leader = await Browser(teacher.server).open_tab(teacher.headers, "")
    await leader.turn_on("class")
    began = time.perf_counter()
    await leader.turn_on("class_lead")

    async def follow(student: Browser) -> float:
        await student.until(lambda: bool(student.cues.get("place")))
        await student.open("lessons")
        await student.until(lambda: bool(student.player))
        return time.perf_counter() - began

    following = asyncio.gather(*map(follow, students))
    await asyncio.sleep(1)
    questions, votes = await one_round(teacher, students, "class_ask", f"{QUESTIONS + 1}.1 voting")
    times = {"Follow me, to a student's picture": await following}
    await leader.leave()
    return times | {"Question, meanwhile": questions, "Vote, meanwhile": votes}


async def lecture(server: Server, size: int) -> list[str]:
    teacher = await Browser(server).enter(teachers_link(server))
    await teacher.click("lesson_start")
    await teacher.sees("overlay", bool)
    door = f"{server.url}/join/" + found(r"Class (\w+)", teacher.parts["overlay"])
    students = [await Browser(server).enter(door) for _ in range(size)]
    await asyncio.sleep(START_UP_SECONDS)

    times: dict[str, list[float]] = {"Question to a student": [], "Vote to the teacher": []}
    for question in range(1, QUESTIONS + 1):
        for number, button in enumerate(("class_ask", "class_voting"), 1):
            seconds = await one_round(teacher, students, button, f"{question}.{number} voting")
            for kept, new in zip(times.values(), seconds, strict=True):
                kept += new
        await teacher.click("class_revealed")
    times |= await follow_me(teacher, students)
    print_table(
        [f"{size} students", "Count", "Median s", "95% s", "Worst s"],
        (
            [name, len(seconds), *(f"{s:.3f}" for s in np.percentile(seconds, [50, 95, 100]))]
            for name, seconds in times.items()
        ),
    )

    before = sum(server.process.cpu_times()[:2])
    await asyncio.sleep(IDLE_SECONDS)
    share = (sum(server.process.cpu_times()[:2]) - before) / IDLE_SECONDS
    print(f"\nWhile the class is idle, the server uses {share:.1%} of a core.")
    for browser in [teacher, *students]:
        await browser.leave()
    return [error for browser in [teacher, *students] for error in browser.errors]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=100)
    size = parser.parse_args().students
    with serving("--classroom") as server:
        errors = asyncio.run(lecture(server, size))
        errors += server.log.read_text().split("Traceback")[1:]
    print(f"\nErrors: {len(errors)}", *errors[:3], sep="\n")


if __name__ == "__main__":
    main()
