import csv
import gzip
import io
import re
import zipfile
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import numpy as np
from playwright.sync_api import expect

import w2v_core
from benchmarks import live_app
from w2v_ui.explore.tabs import TABS

AWKWARD = ["<b>x</b>", "$a$", "[a](b)", "null", "nan", "1984", "secret"]


def vectors_file(words):
    rows = np.random.default_rng(0).normal(size=(len(words), 5))
    return "".join(f"{w} {' '.join(map(str, row))}\n" for w, row in zip(words, rows, strict=True))


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    expect(page.get_by_role("tab", name=name)).to_have_attribute("aria-selected", "true")
    live_app.settle(page)


def open_tool(page, label):
    page.get_by_text(label, exact=True).click()
    live_app.settle(page)


def box(page, label):
    return page.get_by_role("textbox", name=label)


def enter(page, label, text):
    box(page, label).fill(text)
    box(page, label).press("Enter")


def upload(page, name, content, within=""):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator(f"{within} input[type=file]").set_input_files(file)


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return started.value.path()


def rows_of(page, chart):
    return page.locator(f".st-key-{chart} .bar-rows > *")


def run_snippet(page):
    names = {}
    exec(page.get_by_test_id("stCode").locator("code").text_content(), names)
    return names["run"]


def link(page):
    return {name: values[0] for name, values in parse_qs(urlsplit(page.url).query).items()}


def test_explore_opens_on_english_whose_map_reload_and_link_keep_the_word(visit):
    page = visit("/")
    live_app.settle(page)
    page.get_by_role("link", name="Explore").first.click()
    enter(page, "Words nearest to", "volcano")
    expect(rows_of(page, "neighbours").get_by_text("volcanic")).to_have_count(1)
    expect(page.locator(".st-key-neighbourhood .still")).to_have_attribute("data-labels", "41")
    live_app.settle(page)
    page.reload()
    for tab in (page, visit(page.url)):
        expect(box(tab, "Words nearest to")).to_have_value("volcano")
        expect(tab.get_by_text("General English")).to_be_visible()
    page.goto(page.url.split("?")[0] + "?corpus=grammar")
    expect(box(page, "Words nearest to")).to_have_value("dog")
    expect(rows_of(page, "neighbours").first).to_have_attribute("title", re.compile("10 of 10"))


def test_an_analogy_is_answered_and_its_link_opens_the_same_question(visit):
    page = visit("/explore?corpus=analogies")
    expect(page.get_by_role("heading", name="king − man + woman ≈ queen")).to_be_visible()
    expect(page.get_by_text("input words are left out")).to_be_visible()
    open_tab(page, "Neighbours")
    open_tab(page, "Analogies")
    expect(box(page, "Start from")).to_have_value("king")

    enter(page, "Start from", "Fahter")
    page.get_by_role("button", name="father", exact=True).click()
    expect(page.get_by_role("heading", name="father − man + woman ≈ mother")).to_be_visible()
    expect(rows_of(page, "analogy_answers").get_by_text("woman")).to_have_count(0)
    page.get_by_text("Put the three input words back").click()
    expect(rows_of(page, "analogy_answers").get_by_text("woman")).to_have_count(1)

    live_app.settle(page)
    other = visit(page.url)
    expect(other.get_by_role("heading", name="father − man + woman ≈ mother")).to_be_visible()
    expect(rows_of(other, "analogy_answers").get_by_text("woman")).to_have_count(1)


def test_clicking_a_neighbour_shows_why_and_the_chart_saves_as_svg(visit):
    page = visit("/explore?corpus=analogies&tool=neighbours&near=queen")
    third = rows_of(page, "neighbours").nth(2).text_content()
    rows_of(page, "neighbours").nth(2).click()
    expect(box(page, "Why is it near")).to_have_value(third)
    expect(page.locator("p[dir=auto] b", has_text=third).first).to_be_visible()

    live_app.settle(page)
    page.locator(".st-key-neighbours").hover()
    page.get_by_role("button", name="Save the chart").first.click()
    assert third in "".join(ElementTree.parse(download(page, "SVG")).getroot().itertext())


def test_the_downloads_and_the_snippet_hold_the_run_on_screen(visit):
    page = visit("/explore?corpus=grammar&k=3&topics=3&tool=export")
    run = run_snippet(page)
    assert (run.settings.k, len(run.corpus.groupings["topic"].names)) == (3, 3)
    for label in ("word2vec text", "word2vec binary"):
        saved = w2v_core.load_vectors(download(page, label))
        assert saved.words == run.vectors.words
        np.testing.assert_array_equal(saved.matrix, run.vectors.matrix)
    with zipfile.ZipFile(download(page, "Both TSV files")) as archive:
        numbers = np.loadtxt(archive.open("vectors.tsv"), np.float32)
    np.testing.assert_array_equal(numbers, run.vectors.matrix)
    table = csv.DictReader(io.StringIO(download(page, "The map's").read_text("utf-8-sig")))
    assert {row["word"]: row["cluster"] for row in table}["dog"] == "animals"
    assert "w2v/player.js" in download(page, "Animation").read_text("utf-8")


def test_uploaded_vectors_stay_text_stay_private_and_outlast_a_bad_file(visit):
    page = visit("/explore")
    page.get_by_text("vectors file").click()
    upload(page, "mine.txt.gz", gzip.compress(vectors_file(AWKWARD).encode()))
    expect(page.get_by_text("mine.txt.gz: 7 words of 5 numbers")).to_be_visible()
    expect(rows_of(page, "neighbours").get_by_text("secret")).to_have_count(1)
    enter(page, "Words nearest to", "secret")
    expect(rows_of(page, "neighbours").get_by_text("secret")).to_have_count(0)
    assert set(rows_of(page, "neighbours").all_text_contents()) == set(AWKWARD[:-1])
    live_app.settle(page)
    assert link(page) == {"corpus": "grammar"}

    open_tab(page, "More tools")
    open_tool(page, "Scores")
    upload(page, "pairs.tsv", b"null\tnan\t1\nsecret\t$a$\t2\n", "[class*=st-key-upload_questions]")
    expect(page.get_by_test_id("stMetric").filter(has_text="Coverage")).to_contain_text("100.0%")

    page.get_by_role("button", name="Open another").click()
    upload(page, "bad.txt", b"a 1 2\nb 3\n", "[class*=st-key-upload_vectors]")
    expect(page.get_by_text("line 2 should have a word and 2 numbers")).to_be_visible()
    expect(page.get_by_text("mine.txt.gz: 7 words")).to_be_visible()
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()  # it would cover the error


def test_an_uploaded_text_is_explained_reproduced_and_kept_out_of_the_link(
    visit, tmp_path, monkeypatch
):
    diary = b"The dog ate a bone. My cat ate a fish. " * 60 + b"A yak ate."
    page = visit("/your_text?min_count=3")
    upload(page, "diary.txt", diary)
    page.wait_for_url("**corpus=own**")
    live_app.settle(page)
    page.get_by_role("link", name="Explore").first.click()
    enter(page, "Words nearest to", "Yak")
    expect(page.get_by_text("under the minimum count of 3")).to_be_visible()
    live_app.settle(page)
    assert link(page) == {"corpus": "own", "min_count": "3", "tool": "neighbours"}

    open_tab(page, "Export")
    (tmp_path / "diary.txt").write_bytes(diary)
    monkeypatch.chdir(tmp_path)
    saved = w2v_core.load_vectors(download(page, "word2vec binary"))
    np.testing.assert_array_equal(saved.matrix, run_snippet(page).vectors.matrix)


def test_the_map_check_follows_umaps_settings(visit):
    page = visit("/explore?corpus=grammar&tool=map_check&projection=umap")
    kept = page.get_by_test_id("stMetric").filter(has_text="Neighbours kept")
    usual = kept.inner_text()
    page.get_by_role("slider", name="UMAP neighbours").press("Home")
    expect(kept).not_to_have_text(usual, use_inner_text=True)
    assert link(page)["umap_neighbours"] == "2"


def test_every_tab_copes_with_the_smallest_model(visit):
    page = visit("/explore?corpus=topics&topics=2&words_per_topic=3&dim=2&k=0&architecture=cbow")
    for title, tools in TABS.items():
        open_tab(page, title)
        for tool, label in tools.items():
            if tool != next(iter(tools)):
                open_tool(page, label)
            assert link(page)["tool"] == tool
            assert not page.get_by_test_id("stException").all_inner_texts()


def test_the_app_opens_on_the_first_words_of_a_file_given_to_it(visit, tmp_path):
    (tmp_path / "large.txt").write_text(vectors_file([f"w{i}" for i in range(50)]))
    with live_app.serving("--vectors", str(tmp_path / "large.txt"), "--limit", "20") as server:
        page = visit(server.url)
        expect(page.get_by_text("large.txt: 20 words of 5 numbers")).to_be_visible()
        expect(rows_of(page, "neighbours")).to_have_count(10)
