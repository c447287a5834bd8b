"""One visitor cannot take the server: `python -m benchmarks.loads [LARGE_TEXT]`.

A server with a budget of 1,500 MB meets each load in turn, while a bystander keeps moving a slider
on a made-up corpus. Memory is the resident size of the server and all its child processes, sampled
every 20 ms. Those who brought a load leave after it, and the server has to free what they held.
Then each file is read as the command line reads it. The large text is the first 50 MB of
LARGE_TEXT, or as many made-up words with the vocabulary of 8 million words of Wikipedia.
"""

import argparse
import asyncio
import contextlib
import lzma
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import psutil
import requests

from benchmarks import hostile_files
from benchmarks.classroom import LARGE_BYTES, Sliders, unused_settings
from benchmarks.live_app import Server, serving
from benchmarks.report import print_table
from benchmarks.student import Student
from w2v_ui.paths import ROOT

BUDGET_MB = 1500
HOSTILE = hostile_files.MUST_BE_READ | hostile_files.MAY_BE_REFUSED
READ = """
import sys
from w2v_core import InputError, project, steps
try:
    files = steps.finish(project.open_places(sys.argv[1], {}, to_train=True)).source.files
    print("read", sum(file.characters for file in files), "characters")
except InputError as error:
    print("refused:", error)
"""
READ_ONLY = "step=Files"  # a file with too few passages for themes has still been read

CLASS_SIZE = 30

Load = Callable[[Server], Awaitable[list[Student]]]


@contextlib.contextmanager
def watching_memory(process: psutil.Process) -> Iterator[list[int]]:
    """Gives a list that fills with samples, in MB."""
    samples, over = [0], threading.Event()

    def watch() -> None:
        while not over.wait(0.02):
            with contextlib.suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                samples.append(sum(member.memory_info().rss for member in family) // 10**6)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield samples
    finally:
        over.set()


async def visit(server: Server, link: str = "", page: str = "") -> Student:
    student = Student(server)
    student.link = link
    return await student.arrive(page)


async def upload(student: Student, name: str, content: bytes) -> Student:
    try:
        await student.upload(name, content)
        await student.until(lambda: student.idle)
    except requests.HTTPError as error:
        student.errors.append(getattr(error.response, "text", ""))
    return student


async def drop(name: str, content: bytes, server: Server, link: str = READ_ONLY) -> list[Student]:
    return [await upload(await visit(server, link, "your_text"), name, content)]


async def large_run(text: bytes, server: Server) -> list[Student]:
    (student,) = await drop("large.txt", text, server, f"{READ_ONLY}&dim=300&min_count=1")
    await student.open("")
    await asyncio.sleep(0 if student.errors else 15)
    return [student]


async def six_tabs(server: Server) -> list[Student]:
    """And then a short text, which must still be taken."""
    link = "corpus=speeches&dim=300&min_count=1&epochs=1000&workers=16&seed="
    tabs = await asyncio.gather(*(visit(server, f"{link}{seed}") for seed in range(6)))
    await asyncio.sleep(6)
    short = await drop("short.txt", hostile_files.SENTENCE.encode() * 3000, server)
    assert not short[0].errors, short[0].errors
    return [*tabs, *short]


async def vectors_tabs(content: bytes, server: Server) -> list[Student]:
    async def tab() -> Student:
        student = await visit(server, page="explore")
        await student.choose("explore_source", "vectors file")
        return await upload(student, "vectors.txt.gz", content)

    return await asyncio.gather(*(tab() for _ in range(3)))


async def whole_class(sliders: Sliders, server: Server) -> list[Student]:
    """All at once, and no two on the same settings. Nobody may be refused."""

    async def student() -> Student:
        one = await visit(server, "corpus=speeches&epochs=1")  # nine hold no more memory
        for _ in range(2):
            moving = asyncio.ensure_future(one.move(**next(sliders)))
            while not (moving.done() or one.errors):
                await asyncio.sleep(0.1)
            moving.cancel()
            await one.until(lambda: bool(one.errors) or one.player["state"] != "training")
        return one

    return await asyncio.gather(*(student() for _ in range(CLASS_SIZE)))


async def under(name: str, load: Load, server: Server, sliders: Sliders) -> list[object]:
    bystander, seconds, began = await visit(server), [], time.perf_counter()
    with watching_memory(server.process) as megabytes:
        loading = asyncio.ensure_future(load(server))
        while not loading.done():
            seconds.append(await bystander.move(**next(sliders)))
            await asyncio.wait([loading], timeout=0.3)
    took, visitors = time.perf_counter() - began, loading.result()
    for visitor in [bystander, *visitors]:
        await visitor.leave()
    refusals = [visitor.errors[0].replace("\\", "") for visitor in visitors if visitor.errors]
    said = f"{len(refusals)} of {len(visitors)}" + "".join(f": {r[:110]!r}" for r in refusals[:1])
    share = f"{max(megabytes) / BUDGET_MB:.2f}"
    return [name, f"{took:.0f}", share, f"{max(seconds):.2f}", said]


def serve(loads: dict[str, Load], sliders: Sliders) -> None:
    with serving("--classroom", env={"W2V_MEMORY_MB": str(BUDGET_MB)}) as server:
        asyncio.run(under("", lambda _: asyncio.sleep(10, []), server, sliders))  # its start-up
        print_table(
            ["Load", "Seconds", "Peak ÷ budget (1.2)", "Bystander's worst s (1)", "Refused"],
            (asyncio.run(under(name, load, server, sliders)) for name, load in loads.items()),
        )
        tracebacks = server.log.read_text().split("Traceback")[1:]
        print(f"\nTracebacks: {len(tracebacks)}", *tracebacks[:3], sep="\n")


def read_alone(name: str, content: bytes) -> list[object]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(content)
        command, began = [sys.executable, "-c", READ, Path(folder, name)], time.perf_counter()
        process = psutil.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
        with watching_memory(process) as megabytes:
            said = process.communicate()[0].strip()
    took = f"{time.perf_counter() - began:.1f}"
    return [name, f"{len(content) / 1e6:.2f}", took, max(megabytes), said[:130]]


def large_text(path: Path | None) -> bytes:
    if path:
        with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as file:
            return file.read(LARGE_BYTES).rpartition(b" ")[0]
    ranks = (250_000 ** np.random.default_rng(0).random((80_000, 100))).astype(int)  # Zipf's law
    words = np.array([b"w%x" % rank for rank in range(250_000)], object)
    return b"\n".join(map(b" ".join, words[ranks]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("large_text", type=Path, nargs="?")
    parser.add_argument("--only", choices=["server", "class", "files"])
    args, sliders = parser.parse_args(), unused_settings()
    files = {name: make() for name, make in HOSTILE.items()}
    if args.only in (None, "server"):
        loads: dict[str, Load] = {name: partial(drop, name, data) for name, data in files.items()}
        text = large_text(args.large_text)
        loads["50 MB at dimension 300, minimum count 1"] = partial(large_run, text)
        loads["The themes of 50 MB"] = partial(drop, "large.txt", text, link="")
        loads["Six long runs, then a short text"] = six_tabs
        loads["Gzipped vectors in three tabs"] = partial(
            vectors_tabs, hostile_files.packed_vectors()
        )
        serve(loads, sliders)
    if args.only in (None, "class"):
        serve({f"{CLASS_SIZE} move sliders on speeches": partial(whole_class, sliders)}, sliders)
    if args.only in (None, "files"):
        files |= {name: make() for name, make in hostile_files.HONEST.items()}
        print_table(
            ["File", "MB", "Seconds (15)", "Peak MB (1,000)", "Outcome"],
            (read_alone(name, content) for name, content in files.items()),
        )


if __name__ == "__main__":
    main()
