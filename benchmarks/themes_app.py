"""From a dropped file to its themes on screen: `python -m benchmarks.themes_app FILE...`.

In Chromium, against one server that has finished starting. Each file is dropped by a new visitor,
and its time is the median of three such drops.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks.live_app import PROJECTOR, Server, chromium, serving, settle
from benchmarks.report import print_table

STARTING_SECONDS = 12
DROPS, LONG_SECONDS = 3, 15  # a drop that takes longer is not repeated
LISTED = ".theme-list tbody tr"


def seconds(action: Callable[[], object], page: Page, awaited: str) -> float:
    began = time.perf_counter()
    action()
    page.wait_for_selector(awaited)
    return time.perf_counter() - began


def arrive(browser: Browser, server: Server) -> tuple[Page, float]:
    page = browser.new_context(viewport=PROJECTOR).new_page()  # type: ignore[arg-type]
    page.set_default_timeout(300_000)
    waited = seconds(lambda: page.goto(f"{server.url}/your_text"), page, LISTED)
    settle(page)
    return page, waited


def drop(page: Page, server: Server, file: Path) -> tuple[float, float]:
    """Wall and CPU seconds. The sample's list stays up meanwhile, so it waits for another."""
    page.locator(".theme-list").evaluate("list => list.classList.add('old')")
    before, zone = cpu_seconds(server), page.locator("input[type=file]").first
    waited = seconds(lambda: zone.set_input_files(file), page, ".theme-list:not(.old)")
    return waited, cpu_seconds(server) - before


def cpu_seconds(server: Server) -> float:
    members = [server.process, *server.process.children(recursive=True)]
    return sum(sum(member.cpu_times()[:4]) for member in members)


def timed(browser: Browser, server: Server, file: Path) -> list[str]:
    drops: list[tuple[float, float]] = []
    while True:
        page, _ = arrive(browser, server)
        drops.append(drop(page, server, file))
        if len(drops) == DROPS or drops[0][0] > LONG_SECONDS:
            break
        page.context.close()
    settle(page)
    size = page.get_by_text(" themes in ").first.inner_text().split(" in ")[1].split(".")[0]
    times = [*map(statistics.median, zip(*drops, strict=True))]
    times.append(seconds(page.locator(LISTED).first.click, page, ".quotations blockquote"))
    split = page.get_by_role("button", name="Split")
    times.append(seconds(split.click, page, "text=Undo split"))
    settle(page)
    times.append(seconds(page.locator("p.words button").first.click, page, ".concordance p"))
    page.context.close()
    return [file.name, size, *(f"{each:.2f}" for each in times)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    files = parser.parse_args().files
    with serving() as server, chromium() as browser:
        page = browser.new_page()
        page.goto(server.url)
        page.wait_for_timeout(1000 * STARTING_SECONDS)
        page.close()
        for visitor in ("first", "second"):
            page, waited = arrive(browser, server)
            print(f"The sample, with loading the page, for the {visitor} visitor: {waited:.2f} s")
            page.context.close()
        header = ["File", "Size", "Drop to themes, s", "Server's CPU, s", "Open a theme, s"]
        header += ["Split it, s", "Concordance, s"]
        print_table(header, (timed(browser, server, file) for file in files))


if __name__ == "__main__":
    main()
