"""Every page, tab and command, timed: `python -m benchmarks.actions [FILE...]`.

Each is timed on `grammar`, `topics` and each FILE, in Chromium against one server that has finished
starting. A time runs from the click until the page's script has ended; each page and tab is opened
for the first time with that text. A * marks a wait during which a progress bar or spinner showed.
Work that goes on past PATIENCE is left. A lesson brings its own corpus, so it is timed once, from
Commit. Commands are timed as whole processes.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page

from benchmarks.live_app import PROJECTOR, Server, chromium, serving, settle
from benchmarks.report import print_table
from w2v_ui.lessons.contents import files as lesson_files
from w2v_ui.shell import PAGES, WARM_AFTER_SECONDS

PATIENCE_SECONDS = 12
MADE_UP = ("grammar", "topics")

Times = Iterator[tuple[str, str]]

STOPWATCH = """patience => {
  window.timing = new Promise((resolve) => addEventListener("pointerup", () => {
    const start = performance.now();
    let [lastBusy, progress] = [start, false];
    const changes = new MutationObserver(() => (lastBusy = performance.now()));
    changes.observe(document.body, { subtree: true, attributeFilter: ["data-test-script-state"] });
    const timer = setInterval(() => {
      const now = performance.now();
      if (!document.querySelector('[data-test-script-state="notRunning"]')) lastBusy = now;
      progress ||= !!document.querySelector(".stProgress, .stSpinner");
      if (now - lastBusy < 600 && now - start < patience) return;
      clearInterval(timer);
      changes.disconnect();
      resolve([lastBusy - start, progress]);
    }, 10);
  }, { once: true, capture: true }));
}"""


def click(page: Page, target: Locator) -> str:
    page.evaluate(STOPWATCH, 1000 * PATIENCE_SECONDS)
    target.click()
    milliseconds, progress = page.evaluate("window.timing")
    unfinished = milliseconds > 1000 * PATIENCE_SECONDS - 100
    return (f">{PATIENCE_SECONDS}" if unfinished else f"{milliseconds / 1000:.2f}") + "*" * progress


def open_page(browser: Browser, url: str) -> Page:
    page = browser.new_context(viewport=PROJECTOR, reduced_motion="reduce").new_page()  # type: ignore[arg-type]
    page.set_default_timeout(300_000)
    page.goto(url)
    settle(page)
    return page


def let_it_start(browser: Browser, server: Server) -> None:
    """The first visit sets off the server's imports. They are over when it has rested a while."""
    open_page(browser, server.url).context.close()
    while server.process.cpu_percent(WARM_AFTER_SECONDS + 1) > 2:
        pass


def pages(browser: Browser, url: str, source: str) -> Times:
    page = open_page(browser, f"{url}/?corpus={source}" if source in MADE_UP else url)
    if source not in MADE_UP:
        page.get_by_role("button", name="Upload a text").click()
        began = time.perf_counter()
        page.locator("input[type=file]").set_input_files(source)
        page.wait_for_selector('.player[data-corpus]:not([data-corpus="grammar"])')
        yield "Upload to first frame", f"{time.perf_counter() - began:.2f}*"
        page.wait_for_selector(".st-key-verdict:not(:has(button:has-text('Stop')))")
        settle(page)
    titles = [title for title, _ in PAGES.values()]
    for title in titles[1:] + titles[:1]:
        yield title, click(page, page.get_by_role("link", name=title).first)
        tabs = page.get_by_role("tablist").first.get_by_role("tab")
        for n, name in list(enumerate(tabs.all_inner_texts()))[1:]:
            yield f"{title}: {name.strip()}", click(page, tabs.nth(n))
    page.context.close()


def lessons(browser: Browser, url: str) -> Times:
    page = open_page(browser, f"{url}/lessons")
    for n, name in enumerate(lesson_files()):
        if n:
            page.get_by_role("button", name=re.compile("Next$")).click()
            settle(page)
        page.get_by_test_id("stRadio").locator("label:has(input)").first.click()
        settle(page)
        yield name, click(page, page.get_by_role("button", name="Commit"))
    page.context.close()


def commands(source: str) -> Times:
    def seconds(*arguments: str) -> str:
        began = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        return f"{time.perf_counter() - began:.2f}"

    w2v = ("-m", "w2v_ui.cli")
    yield "`import w2v_core`", seconds("-c", "import w2v_core")
    yield "`w2v --help`", seconds(*w2v, "--help")
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "vectors.txt")
        yield "`w2v train --out`", seconds(*w2v, "train", source, "--out", str(out)) + "*"
        with out.open(encoding="utf-8") as lines:
            words = [next(lines).split()[0] for _ in range(4)][1:]
        yield "`w2v neighbours`", seconds(*w2v, "neighbours", str(out), words[0])
        yield "`w2v analogy`", seconds(*w2v, "analogy", str(out), *words)
    if source not in MADE_UP:  # which have no passages
        yield "`w2v themes`", seconds(*w2v, "themes", source) + "*"
        yield "`w2v compare`, with `speeches`", seconds(*w2v, "compare", source, "speeches") + "*"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*")
    sources = [*MADE_UP, *parser.parse_args().files]
    with serving() as server, chromium() as browser:
        let_it_start(browser, server)
        columns = [dict(pages(browser, server.url, source)) for source in sources]
        print_table(["Lesson", "Seconds"], list(lessons(browser, server.url)))
    for column, source in zip(columns, sources, strict=True):
        column.update(commands(source))
    actions = dict.fromkeys(action for column in reversed(columns) for action in column)
    print_table(
        ["Seconds", *(Path(source).name for source in sources)],
        ([action, *(column.get(action, "") for column in columns)] for action in actions),
    )


if __name__ == "__main__":
    main()
