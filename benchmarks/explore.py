"""How quickly the Explore tools answer at 70,000 words, beside gensim where it has the same tool.

    python -m benchmarks.explore [--text FILE]

The vectors are 70,000 random rows of 100 numbers: an exact search costs the same whatever they
hold. Library rows are CPU time, as the median of several calls where a call is quick. Page rows
run in Chromium against `w2v app --vectors`, from pressing Enter until the frame in which the chart
shows the right first answer; each question is new. With --text, the page rows are measured again
after uploading that text and training on it, which adds the shared contexts to each answer.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from playwright.sync_api import Page

import w2v_core
from benchmarks import live_app
from benchmarks.report import print_table
from w2v_core.formats import load_vectors, save_vectors
from w2v_core.formats.questions import load_questions
from w2v_core.maps.faithfulness import faithfulness
from w2v_core.measures.evaluate import evaluate
from w2v_core.steps import finish
from w2v_core.vectors import Vectors
from w2v_ui.jobs.umap_worker import WORKER

WORDS, DIM, QUESTIONS, ANALOGIES, MAP_WORDS = 70_000, 100, 15, 2000, 2000

TIME_TO_ANSWER = """([chart, word]) => {
  window.took = new Promise((resolve) => addEventListener("keydown", (event) => {
    const first = () => [...document.querySelectorAll(`.st-key-${chart} *`)]
      .map((element) => element.shadowRoot?.querySelector(".bar-rows > *")).find(Boolean);
    const done = () => resolve(performance.now() - event.timeStamp);
    const look = () =>
      first()?.textContent === word ? setTimeout(done) : requestAnimationFrame(look);
    look();
  }, { once: true, capture: true }));
}"""


def cpu_ms(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        started = time.process_time()
        work()
        times.append(1000 * (time.process_time() - started))
    return statistics.median(times)


def library_rows(vectors: Vectors, folder: Path) -> Iterator[list[str]]:
    from gensim.models import KeyedVectors

    theirs = KeyedVectors(DIM)
    theirs.add_vectors(list(vectors.words), vectors.matrix)
    text, binary, other, asked = (folder / name for name in ("v.txt", "v.bin", "other", "q.txt"))
    rows = np.random.default_rng(1).integers(0, WORDS, (ANALOGIES, 4))
    asked.write_text(": all\n" + "".join("w{} w{} w{} w{}\n".format(*row) for row in rows))
    save_vectors(Vectors(vectors.words[:2], vectors.matrix[:2]), text)  # imports, untimed
    tasks: dict[str, tuple[Callable[[], object], Callable[[], object], int]] = {
        "Ten neighbours": (lambda: vectors.neighbours("w7"), lambda: theirs.most_similar("w7"), 21),
        "Write text": (
            lambda: save_vectors(vectors, text),
            lambda: theirs.save_word2vec_format(str(other)),
            1,
        ),
        "Write binary": (
            lambda: save_vectors(vectors, binary),
            lambda: theirs.save_word2vec_format(str(other), binary=True),
            3,
        ),
        "Read text": (lambda: load_vectors(text), lambda: theirs.load_word2vec_format(text), 1),
        "Read binary": (
            lambda: load_vectors(binary),
            lambda: theirs.load_word2vec_format(binary, binary=True),
            3,
        ),
        f"Score {ANALOGIES:,} analogies": (
            lambda: finish(evaluate(vectors, load_questions(asked))),
            lambda: theirs.evaluate_word_analogies(asked),
            1,
        ),
    }
    for name, (ours, gensims, repeats) in tasks.items():
        own = cpu_ms(ours, repeats)
        other_ms = cpu_ms(gensims, repeats)
        yield [name, f"{own:,.1f}", f"{other_ms:,.1f}", f"{other_ms / own:.1f}×"]


def page_rows(page: Page, vectors: Vectors, source: str) -> Iterator[list[str]]:
    words = vectors.words[100 :: len(vectors) // 200]
    b, c = vectors.words[50], vectors.words[60]
    for tab, label, chart, answer in [
        ("Neighbours", "Words nearest to", "neighbours", lambda w: vectors.neighbours(w)),
        ("Analogies", "Start from", "analogy_answers", lambda w: vectors.analogy(w, b, c)),
    ]:
        page.get_by_role("tab", name=tab).click()
        for box, word in [("take away", b), ("add", c)] * (tab == "Analogies"):
            page.get_by_role("textbox", name=box).fill(word)
            page.keyboard.press("Enter")
            live_app.settle(page)
        times = []
        # Keyed by answer, so that each question changes the chart.
        for first, word in list({answer(w)[0].word: w for w in words}.items())[: QUESTIONS + 1]:
            page.get_by_role("textbox", name=label).fill(word)
            live_app.settle(page)
            page.evaluate(TIME_TO_ANSWER, [chart, first])
            page.keyboard.press("Enter")
            times.append(page.evaluate("window.took"))
        yield summary(f"{tab} on the page: {source}, {len(vectors):,} words", times[1:], 200)


def summary(name: str, times: list[float], target: int) -> list[str]:
    return [name, f"{statistics.median(times):,.0f}", f"{max(times):,.0f}", f"{target:,}"]


def waits(vectors: Vectors, file: Path, text: Path | None) -> Iterator[list[str]]:
    with live_app.serving("--vectors", str(file)) as server, live_app.chromium() as browser:
        page = browser.new_page(viewport=live_app.PROJECTOR)  # type: ignore[arg-type]
        page.set_default_timeout(300_000)
        page.goto(server.url + "/explore")
        live_app.settle(page)
        page.wait_for_timeout(8000)  # the server's start-up imports
        yield from page_rows(page, vectors, "a file")
        if text:
            trained = w2v_core.train(text, min_count=5).vectors
            page.goto(server.url + "/your_text?min_count=5")
            page.locator("input[type=file]").set_input_files(text)
            page.wait_for_url("**corpus=own**")
            page.get_by_role("link", name="Explore").first.click()
            page.get_by_text("your text", exact=True).click()
            page.get_by_role("textbox", name="Why is it near").wait_for()
            yield from page_rows(page, trained, text.name)

    rows, times = vectors.matrix[:MAP_WORDS], []
    for neighbours in (15, 16, 17, 18):
        started = time.perf_counter()
        faithfulness(rows, WORKER.submit(rows, 2, neighbours, 0.3).result())
        times.append(1000 * (time.perf_counter() - started))
    WORKER.close()
    yield summary(f"Warm UMAP of {MAP_WORDS:,} words, with its faithfulness", times[1:], 2000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--text", type=Path, help="a large text, to time the page on a real run")
    args = parser.parse_args()
    matrix = np.random.default_rng(0).normal(size=(WORDS, DIM)).astype(np.float32)
    vectors = Vectors(tuple(f"w{i}" for i in range(WORDS)), matrix)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        header = ["Task", "CPU ms", "gensim's CPU ms", "Times as fast"]
        print_table(header, library_rows(vectors, folder))
        header = ["Wait", "Median ms", "Slowest ms", "Target ms"]
        print_table(header, waits(vectors, folder / "v.bin", args.text))


if __name__ == "__main__":
    main()
