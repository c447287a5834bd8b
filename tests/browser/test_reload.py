"""A reload loses nothing, and a project file brings everything back on another day."""

import re

import pytest
from playwright.sync_api import expect

import w2v_core
from benchmarks.live_app import serving, settle
from w2v_core.corpus.builtin.synthetic import grammar
from w2v_core.settings import Settings

STORED_KEY = "sessionStorage.getItem('word2vec-playground key')"


@pytest.fixture(scope="module")
def diary(tmp_path_factory):
    corpus = grammar(Settings(sentences=600))
    path = tmp_path_factory.mktemp("texts") / "diary.txt"
    path.write_text("\n".join(corpus.sentence_text(i) + "." for i in range(600)))
    return path


def player(page, corpus, k=5):
    found = page.locator(f'.player[data-state="done"][data-corpus="{corpus}"][data-k="{k}"]')
    expect(found).to_be_visible()
    settle(page)
    return found


def open_project_fold(page):
    page.get_by_role("button", name="Project").click()
    fold = page.get_by_test_id("stPopoverBody")
    expect(fold.get_by_text("Open a project")).to_be_visible()
    return fold


def drop(page, files):
    open_project_fold(page).locator("input[type=file]").set_input_files(files)


def last_loss(page):
    return page.locator(".player").evaluate("root => root.player.reel.data.loss.total.at(-1)")


def test_a_reload_and_back_keep_the_text_and_a_stranger_gets_nothing(visit, diary, server):
    page = visit("/?workers=2&stop_words=the")  # with two workers, a second run would differ
    drop(page, diary)
    player(page, "diary.txt")
    loss, key = last_loss(page), page.evaluate(STORED_KEY)
    assert len(key) >= 40 and key not in page.url and "stop_words" not in page.url

    page.reload()
    player(page, "diary.txt")
    page.goto(server.url + "/_stcore/health")
    page.go_back()
    player(page, "diary.txt")
    assert last_loss(page) == loss
    expect(page.get_by_text("stop list")).to_be_visible()

    stranger = page.context.new_page()
    stranger.goto(page.url)
    expect(stranger.get_by_text("links never carry text")).to_be_visible()
    player(stranger, "grammar")
    assert "diary" not in stranger.content()

    open_project_fold(page).get_by_role("button", name="Forget my text").click()
    player(page, "grammar")
    page.reload()
    player(page, "grammar")
    assert "diary" not in page.content() and "stop_words" not in page.url


def test_a_reload_keeps_a_pinned_run_and_a_file_of_vectors(visit, tmp_path):
    page = visit("/experiments?experiment=Compare&k=2")
    expect(page.get_by_text("This run is pinned")).to_be_visible()
    page.get_by_role("slider", name="Negatives").press("ArrowRight")
    expect(page.get_by_text("Whose neighbours changed most")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Whose neighbours changed most")).to_be_visible()

    w2v_core.save_vectors(w2v_core.train("topics").vectors, tmp_path / "mine.vec")
    page.get_by_role("link", name="Explore").first.click()
    page.get_by_text("vectors file").click()
    page.locator("input[type=file]").set_input_files(tmp_path / "mine.vec")
    expect(page.get_by_text("mine.vec:")).to_be_visible()
    page.reload()
    expect(page.get_by_text("mine.vec:")).to_be_visible()


def test_a_saved_project_opens_elsewhere_and_a_cut_one_costs_nothing(visit, diary, tmp_path):
    page = visit("/?k=3&workers=2&table=context")
    drop(page, diary)
    player(page, "diary.txt", k=3)
    with page.expect_download() as download:
        open_project_fold(page).get_by_role("button", name="with your text in it").click()
    assert download.value.suggested_filename == "diary.w2v"
    download.value.save_as(path := tmp_path / "diary.w2v")

    other = visit()
    drop(other, path)
    player(other, "diary.txt", k=3)
    other.wait_for_url(re.compile("table=context"))
    assert last_loss(other) == last_loss(page)

    drop(other, {"name": "cut.w2v", "mimeType": "x/y", "buffer": path.read_bytes()[:-99]})
    expect(other.get_by_text("cut.w2v is cut short")).to_be_visible()
    player(other, "diary.txt", k=3)
    assert last_loss(other) == last_loss(page)


def test_a_class_starts_from_the_teachers_project(visit, diary, tmp_path):
    w2v_core.open_project(diary, k=4).save(tmp_path / "class.w2v")
    with serving("--classroom", str(tmp_path / "class.w2v")) as classroom:
        pages = [visit(classroom.url), visit(classroom.url + "/?corpus=own&k=6")]
        player(pages[0], "diary.txt", k=4)
        player(pages[1], "diary.txt", k=6)
        assert "Every visitor gets class.w2v" in classroom.log.read_text()
        for page in pages:
            page.close()


def test_a_file_that_is_dropped_and_never_arrives_is_named(visit, diary):
    page = visit("/your_text")
    page.route(
        "**/upload_file/**",
        lambda route: (
            route.abort() if b"lost.txt" in route.request.post_data_buffer else route.continue_()
        ),
    )
    files = {"diary.txt": diary.read_bytes(), "lost.txt": b"Never seen."}
    page.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
    expect(page.get_by_text("Left out lost.txt: its upload failed")).to_be_visible()


def test_an_upload_that_there_is_no_room_for_says_so(visit, diary):
    page = visit("/your_text")
    reason = "This upload needs about 300 MB of memory"
    page.route("**/upload_file/**", lambda route: route.fulfill(status=507, body=reason))
    page.locator("input[type=file]").set_input_files(diary)
    expect(page.get_by_text(reason)).to_be_visible()
