"""Every page, tab and command, timed: `python -m benchmarks.actions [FILE...]`.

Each is timed on `grammar` and on each FILE, in Chromium against one server that has finished
starting. A time runs from the click until the page's script has ended; each page and tab is opened
for the first time with that text. A * marks a wait during which a progress bar or spinner showed.
Work that goes on past PATIENCE is left. Commands are timed as whole processes.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page

from benchmarks.live_app import PROJECTOR, chromium, serving, settle
from benchmarks.report import print_table
from w2v_ui.shell import PAGES

PATIENCE_SECONDS = 12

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


def pages(browser: Browser, url: str, file: Path | None) -> Times:
    page = browser.new_context(viewport=PROJECTOR, reduced_motion="reduce").new_page()  # type: ignore[arg-type]
    page.set_default_timeout(300_000)
    page.goto(url)
    if file:
        page.get_by_role("button", name="Upload a text").click()
        began = time.perf_counter()
        page.locator("input[type=file]").set_input_files(file)
        page.wait_for_selector('.player[data-corpus]:not([data-corpus="grammar"])')
        yield "Upload to first frame", f"{time.perf_counter() - began:.2f}*"
        page.wait_for_selector(".st-key-verdict:not(:has(button:has-text('Stop')))")
    else:
        page.wait_for_timeout(10_000)  # the server's imports
    settle(page)
    titles = [title for title, _ in PAGES.values()]
    for title in titles[1:] + titles[:1]:
        yield title, click(page, page.get_by_role("link", name=title).first)
        tabs = page.get_by_role("tablist").first.get_by_role("tab")
        for n, name in list(enumerate(tabs.all_inner_texts()))[1:]:
            yield f"{title}: {name.strip()}", click(page, tabs.nth(n))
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    files = [None, *parser.parse_args().files]
    with serving() as server, chromium() as browser:
        columns = [dict(pages(browser, server.url, file)) for file in files]
    for column, file in zip(columns, files, strict=True):
        column.update(commands(str(file or "grammar")))
    actions = dict.fromkeys(action for column in reversed(columns) for action in column)
    print_table(
        ["Seconds", *(file.name if file else "`grammar`" for file in files)],
        ([action, *(column.get(action, "") for column in columns)] for action in actions),
    )


if __name__ == "__main__":
    main()
