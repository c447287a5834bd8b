import csv
import io

import pytest
from playwright.sync_api import expect

from benchmarks.live_app import settle
from w2v_core.corpus.builtin import samples
from w2v_core.settings import Settings
from w2v_core.steps import finish

KEEP_THE_STOP_CLICK = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (message) {
    send.call(this, message);
    if (new TextDecoder().decode(message).includes("stop_verdict"))
      window.sendStopAgain = () => send.call(this, message);
  };
}"""


@pytest.fixture(scope="module")
def sentences():
    corpus = finish(samples.speeches(Settings(first_year=2000, last_year=2020)))
    return [corpus.sentence_text(i) for i in range(corpus.sentence_count)]


def playground_with(visit, name, text):
    page = visit("/your_text?step=Files")
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode("utf-8-sig")}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text(name).first).to_be_visible()
    settle(page)
    page.get_by_role("link", name="Playground").first.click()
    return page


def test_a_text_gets_clusters_a_verdict_and_then_typed_groups(visit, sentences):
    page = playground_with(visit, "speeches.txt", "\n\n".join(sentences))
    cards = page.locator(".clusters > li")
    expect(cards).to_have_count(10)
    expect(cards.first.locator("blockquote b").first).to_be_visible()
    expect(cards.first.locator("cite").first).to_contain_text("speeches.txt, ")
    expect(page.get_by_text("You can trust this map")).to_be_visible()
    expect(page.get_by_text("with its words shuffled gives")).to_be_visible()
    expect(page.locator(".clusters .faded").first).to_be_visible()

    page.get_by_role("slider", name="Number of clusters").press("ArrowLeft")
    expect(cards).to_have_count(9)

    page.get_by_role("button", name="Type your own groups").click()
    page.get_by_label("One group a line").fill("war: Iraq troops [a](b)\nschool: teachers college")
    page.get_by_role("button", name="Use these groups").click()
    expect(page.get_by_text("not in the vocabulary: [a](b)")).to_be_visible()
    expect(page.locator("[data-grouping=typed]")).to_be_visible()
    expect(page.get_by_text("even in noise")).to_have_count(0)


def test_labels_come_first_and_clusters_on_request(visit, sentences):
    table = io.StringIO()
    rows = [(word, line) for word in ("tax", "Iraq") for line in sentences if word in line]
    csv.writer(table).writerows([("topic", "text"), *rows])
    page = playground_with(visit, "topics.csv", table.getvalue())
    expect(page.locator("[data-grouping=label]")).to_be_visible()
    expect(page.get_by_text("even in noise")).to_have_count(0)
    page.locator(".st-key-grouping").get_by_text("clusters", exact=True).click()
    expect(page.get_by_text("even in noise")).to_be_visible()


def test_the_check_can_be_stopped_and_continued(visit):
    page = visit("/?corpus=speeches&first_year=1900&epochs=40")
    page.evaluate(KEEP_THE_STOP_CLICK)
    verdict = page.locator(".st-key-verdict")
    verdict.get_by_role("button", name="Stop").click()
    expect(verdict).to_contain_text("can be trusted: stopped at")
    page.evaluate("sendStopAgain()")  # as happens now and then, when the click meets a poll
    settle(page)
    assert "can be trusted: stopped at" in verdict.inner_text()
    verdict.get_by_role("button", name="Continue").click()
    expect(verdict).to_contain_text("You can trust this map")


def test_a_tiny_text_is_called_too_short(visit):
    page = playground_with(visit, "tiny.txt", "The cat sat. The dog sat. The cat ran.")
    expect(page.get_by_text("too short for its clusters to mean anything")).to_be_visible()
    expect(page.get_by_text("Do not trust this map: the text is too short")).to_be_visible()
