import pytest
from playwright.sync_api import expect

from benchmarks.live_app import settle
from w2v_core.corpus.builtin import samples
from w2v_core.settings import Settings
from w2v_core.steps import finish


@pytest.fixture(scope="module")
def essay():
    corpus = finish(samples.speeches(Settings(first_year=1963, last_year=1963)))
    return "\n".join(map(corpus.sentence_text, range(corpus.sentence_count)))


def drop(page, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(file)


def playground_with(visit, text):
    page = visit("/")
    page.get_by_role("button", name="Upload a text").click()
    drop(page, "essay.txt", text)
    return page


def test_an_english_essay_gets_a_head_start_in_one_click(visit, essay):
    page = playground_with(visit, essay)
    page.get_by_role("button", name="Give it a head start").click()
    expect(page.get_by_text("borrowed from general English")).to_be_visible()
    expect(page.locator("table.moves tbody tr").first).to_be_visible()
    settle(page)
    assert "start=english" in page.url
    page.get_by_role("button", name="Start from random").click()
    expect(page.locator("table.moves")).to_have_count(0)


def test_another_language_takes_a_file_that_no_link_carries(visit, essay):
    backwards = " ".join(word[::-1] for word in essay.lower().replace(".", " .").split())
    page = playground_with(visit, backwards)
    page.get_by_role("button", name="Upload vectors").click()
    drop(page, "broken.vec", "no vectors here")
    expect(page.get_by_text("does not start like a file of vectors")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Upload vectors").click()
    drop(page, "mine.vec", "eht 1 0 0\nxat 0 1 0\ndlrow 0 1 1\n")
    expect(page.get_by_text("borrowed from mine.vec")).to_be_visible()
    settle(page)
    assert "start" not in page.url and "mine" not in page.url
    page.reload()
    expect(page.get_by_text("borrowed from mine.vec")).to_be_visible()
