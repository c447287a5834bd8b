"""How long the Playground keeps its users waiting, in Chromium against the real server.

    python -m benchmarks.playground [TEXT_FILE...]

Every wait ends when the player has painted, which it reports in attributes of its root element.

- Launch: from starting `w2v app` to the first picture, in an open tab with an empty cache. The
  first launch gets an empty numba cache, as after an install; the second reuses it.
- UMAP: from a click on UMAP, made as soon as the first picture shows, to the UMAP picture.
- Slider: from a press on the track to the first frame of the new run, and to the arrival of its
  last frame. No two moves give the same settings, so no run comes from the cache.
- Drag: each slider is swept from end to end in a second, on settings not used before. Each value's
  lag runs from its input event to the first paint of its finished run, or of a later value's.
- Upload: from choosing the file to the first frame, and to the last one with its clusters named.
- Project: from choosing the file saved after that upload, in a new tab, to its last frame.
- 2,000 words: one call of the warm UMAP worker on random clusters in 100 dimensions.
"""

import argparse
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.live_app import PROJECTOR, Server, chromium, serving, settle
from benchmarks.report import print_table
from w2v_core.settings import Settings
from w2v_ui.jobs.umap_worker import UmapWorker

Row = tuple[str, str, str]

# Notes the time of each event that the benchmark waits for, in the page's own clock.
STOPWATCH = """root => {
  const restart = () => (window.times = { start: performance.now(), old: root.dataset.run });
  addEventListener("pointerdown", restart, true);
  addEventListener("change", (event) => event.target.type === "file" && restart(), true);
  new MutationObserver(() => {
    const { times } = window, { run, state, frame, frames, projection } = root.dataset;
    if (!times) return;
    const now = performance.now() - times.start;
    if (state === "done") times.trained ??= now;
    if (projection === "umap") times.umap ??= now;
    if (run === times.old) return;
    times.first ??= now;
    if (state === "done") times.whole ??= now;
    if (frame == frames - 1 && root.player.reel.data.named) times.clusters ??= now;
  }).observe(root, { attributes: true });
}"""


DRAG_WATCH = """root => {
  const waiting = [];
  window.drag = { lags: [], waiting };
  root.addEventListener("input", ({ target, timeStamp }) => {
    const name = target.closest("[data-slider]").dataset.slider;
    waiting.push({ name, value: target.valueAsNumber, timeStamp });
  });
  new MutationObserver(() => {
    const { state, frame, frames } = root.dataset;
    if (state !== "done" || frame != frames - 1) return;
    const shown = waiting.findLastIndex(({ name, value }) => root.dataset[name] == value);
    for (const { timeStamp } of waiting.splice(0, shown + 1))
      window.drag.lags.push(performance.now() - timeStamp);
  }).observe(root, { attributes: true });
}"""
SWEEP_SECONDS, POINTER_EVENTS = 1.0, 60
START_UP_SECONDS = 15  # of the server's own work, after its first picture


def new_tab(browser: Browser) -> Page:
    page = browser.new_context(viewport=PROJECTOR).new_page()  # type: ignore[arg-type]
    page.set_default_timeout(180_000)
    return page


def open_player(page: Page, url: str) -> Page:
    page.goto(url)
    page.wait_for_function(
        """() => [...document.querySelectorAll(".stBidiComponent *")]
          .some((host) => host.shadowRoot?.querySelector(".player[data-run]"))"""
    )
    page.locator(".player").evaluate(STOPWATCH)
    return page


def milliseconds_until(page: Page, event: str) -> float:
    return page.wait_for_function(f"window.times?.{event}", polling=50).json_value()


def launch(page: Page, url: str, began: float, which: str, limit: str) -> Iterator[Row]:
    open_player(page, url)
    yield f"Launch to first picture, {which}", f"{time.perf_counter() - began:.1f} s", limit
    page.get_by_role("button", name="UMAP", exact=True).click()
    umap = milliseconds_until(page, "umap") / 1000
    trained = page.evaluate("window.times.trained ?? 0") / 1000
    result = f"{umap:.1f} s, of which {trained:.1f} s waiting for the run"
    yield f"UMAP of `grammar`, {which}", result, "5 s"
    page.context.close()


def sliders(browser: Browser, url: str, corpus: str) -> Iterator[Row]:
    page = open_player(new_tab(browser), f"{url}/?corpus={corpus}")
    settle(page)
    first, whole = [], []
    for move in range(12):
        slider = page.locator(".slider input").nth(move % 3)
        box = slider.bounding_box()
        assert box
        share = (0.8, 0.3, 0.6, 0.15)[move // 3] + 0.05 * (move % 3)
        slider.click(position={"x": share * box["width"], "y": box["height"] / 2})
        first.append(milliseconds_until(page, "first"))
        whole.append(milliseconds_until(page, "whole"))
        page.wait_for_timeout(500)
    for name, times, limit in (("first frame", first, "300 ms"), ("whole run", whole, "")):
        result = f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"
        yield f"Slider to {name}, `{corpus}`", result, limit
    page.context.close()


def drags(browser: Browser, url: str, model: str = "word2vec") -> Row:
    lags = []
    for seed in (1, 2, 3):
        page = open_player(new_tab(browser), f"{url}/?model={model}&corpus_seed={seed}&paused=1")
        page.wait_for_selector(".player[data-state=done][data-still=true]")
        page.locator(".player").evaluate(DRAG_WATCH)
        for slider in page.locator(".slider input").all():
            box = slider.bounding_box()
            assert box
            # From the top down, since k = 0 would leave the exponent nothing to do.
            path = np.linspace(0.99, 0.1, POINTER_EVENTS) * box["width"] + box["x"]
            page.mouse.move(path[0], y := box["y"] + box["height"] / 2)
            page.mouse.down()
            began = time.perf_counter()
            for step, x in enumerate(path):
                time.sleep(max(began + step * SWEEP_SECONDS / len(path) - time.perf_counter(), 0))
                page.mouse.move(x, y)
            page.wait_for_function("!window.drag.waiting.length")
            page.mouse.up()
            settle(page)
        lags += page.evaluate("window.drag.lags")
        page.context.close()
    median, most, worst = np.percentile(lags, [50, 95, 100])
    result = f"median {median:.0f} ms, 95% {most:.0f} ms, slowest {worst:.0f} ms"
    return f"Picture behind a dragged thumb, `grammar`, {model}", result, "100 ms"


def upload(browser: Browser, server: Server, path: Path) -> Iterator[Row]:
    page = open_player(new_tab(browser), server.url)
    memory = [0]

    def watch_memory() -> None:
        while not page.is_closed():
            memory.append(server.process.memory_info().rss)
            time.sleep(0.02)

    threading.Thread(target=watch_memory, daemon=True).start()
    page.get_by_text("Upload a text").click()
    page.wait_for_selector(".player[data-still=true]")
    page.locator("input[type=file]").set_input_files(path)
    for name, event in (("first frame", "first"), ("finished map with clusters", "clusters")):
        yield f"{path.name} to {name}", f"{milliseconds_until(page, event) / 1000:.1f} s", ""
    yield f"{path.name}: the server's peak memory", f"{max(memory) / 1e9:.2f} GB", ""
    page.get_by_role("button", name="Project").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save project").click()
    with tempfile.TemporaryDirectory() as folder:
        download.value.save_as(saved := Path(folder, "saved.w2v"))
        page.context.close()
        yield reopen(browser, server, saved, path.name)


def reopen(browser: Browser, server: Server, saved: Path, name: str) -> Row:
    page = open_player(new_tab(browser), server.url)
    page.get_by_role("button", name="Project").click()
    page.wait_for_selector(".player[data-still=true]")
    page.locator("input[type=file]").set_input_files(saved)
    seconds = milliseconds_until(page, "clusters") / 1000
    page.context.close()
    return (
        f"{name}'s project ({saved.stat().st_size / 1e6:.0f} MB) to its map",
        f"{seconds:.1f} s",
        "1.5 s",
    )


def large_umap() -> Row:
    random = np.random.default_rng(0)
    rows = random.normal(size=(2000, 100)) + random.normal(size=(10, 100)).repeat(200, axis=0)
    worker = UmapWorker()
    worker.submit(rows[:50]).result()
    began = time.perf_counter()
    worker.submit(rows).result()
    seconds = time.perf_counter() - began
    worker.close()
    return "Warm UMAP of 2,000 words", f"{seconds:.1f} s", "2 s"


def measure(texts: list[Path]) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as cache, chromium() as browser:
        tab, began = new_tab(browser), time.perf_counter()
        with serving(env={"NUMBA_CACHE_DIR": cache}) as server:
            yield from launch(tab, server.url, began, "first launch", "15 s")
        tab, began = new_tab(browser), time.perf_counter()
        with serving(env={"NUMBA_CACHE_DIR": cache}) as server:
            yield from launch(tab, server.url, began, "later launch", "4 s")
            for corpus in ("grammar", "topics"):
                yield from sliders(browser, server.url, corpus)
            yield drags(browser, server.url)
            for text in texts:
                yield from upload(browser, server, text)
    yield large_umap()


def only_drags() -> Iterator[Row]:
    with serving() as server, chromium() as browser:
        open_player(new_tab(browser), server.url).context.close()
        time.sleep(START_UP_SECONDS)
        for model in Settings.knobs()["model"].choices:
            yield drags(browser, server.url, model)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("texts", nargs="*", type=Path, help="a file to upload, such as a novel")
    parser.add_argument("--only", choices=["drag"])
    args = parser.parse_args()
    print_table(("Wait", "Measured", "Target"), only_drags() if args.only else measure(args.texts))
