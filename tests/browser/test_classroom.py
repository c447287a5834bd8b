"""Links, large type, and several visitors at once."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from benchmarks.live_app import settle
from benchmarks.student import Student
from w2v_ui.shell import PAGES


def finished_player(page, **attributes):
    wanted = "".join(f'[data-{name}="{value}"]' for name, value in attributes.items())
    player = page.locator(f'.player[data-state="done"][data-still="true"]{wanted}')
    expect(player).to_be_visible()
    return player


def picture(page, **attributes):
    canvas = finished_player(page, **attributes).locator("canvas").first
    return canvas.evaluate("canvas => canvas.toDataURL()")


def raise_k(page):
    page.get_by_role("slider", name="Negatives").press("ArrowRight")


def shared_link(page):
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_alt_text("QR code of the link")).to_be_visible()
    settle(page)
    return page.get_by_test_id("stPopoverBody").locator("code").first.inner_text()


def test_a_shared_link_opened_cold_gives_the_same_picture(visit):
    teacher = visit("/?corpus=topics&seed=4&table=average", reduced_motion="reduce")
    raise_k(teacher)
    shown = picture(teacher, k=6)
    link = shared_link(teacher)
    assert {"corpus", "k", "seed", "window", "dim", "table"} <= parse_qs(
        urlsplit(link).query
    ).keys()
    assert picture(visit(link, reduced_motion="reduce"), k=6) == shown


def test_a_shared_link_opens_at_the_paused_moment(visit):
    teacher = visit(reduced_motion="reduce")
    finished_player(teacher).get_by_label("Moment of training").fill("40")
    expect(teacher).to_have_url(re.compile("paused="))
    settle(teacher)
    finished_player(visit(shared_link(teacher)), frame=40)


def test_folded_settings_that_spoil_a_run_are_named_on_the_page(visit):
    page = visit("/?corpus=topics&subsample=0.00001")
    expect(page.get_by_text("Subsampling keeps about 1% of the words")).to_be_visible()


def test_settings_stay_in_the_link_on_every_page(visit):
    page = visit("/inside?window=7")
    for title, _ in [*PAGES.values(), PAGES["playground"]]:
        page.get_by_role("link", name=title).first.click()
        settle(page)
        assert parse_qs(urlsplit(page.url).query)["window"] == ["7"]
    finished_player(page, window=7)
    expect(page.get_by_role("slider", name="Window")).to_have_value("7")


def test_back_returns_to_the_last_page_not_the_last_slider_move(visit):
    page = visit("/inside")
    page.get_by_role("link", name="Playground").first.click()
    finished_player(page)
    raise_k(page)
    page.wait_for_url(re.compile("k=6"))
    page.go_back()
    page.wait_for_url(re.compile("inside.*k=6"))


def test_a_link_can_hide_all_controls_but_one(visit):
    page = visit("/?controls=window")
    expect(page.get_by_role("slider", name="Window")).to_be_visible()
    expect(page.locator("[data-slider=k], .st-key-knob_corpus, .st-key-more")).to_have_count(0)


def test_a_mangled_link_falls_back_and_says_so_in_plain_text(visit):
    page = visit("/?k=[a](b)&corpus=<b>x</b>&window=2")
    notice = page.get_by_test_id("stAlert")
    expect(notice).to_contain_text("[a](b)")
    expect(notice).to_contain_text("<b>x</b>")
    finished_player(page, corpus="grammar", k=5, window=2)


def test_large_type_enlarges_the_page(visit):
    page = visit()
    size = "parseFloat(getComputedStyle(document.documentElement).fontSize)"
    normal = page.evaluate(size)
    page.get_by_role("button", name="Large type").click()
    expect(page.get_by_role("button", name="Normal type")).to_be_visible()
    assert page.evaluate(size) > 1.25 * normal


def test_visitors_moving_sliders_together_each_get_their_own_run(server):
    async def lesson():
        students = [await Student(server).arrive() for _ in range(6)]
        await asyncio.gather(*(s.move(k=10 + n) for n, s in enumerate(students)))
        for student in students:
            await student.leave()
        return students

    with ThreadPoolExecutor() as thread:  # Playwright has this thread's event loop
        students = thread.submit(asyncio.run, lesson()).result()
    assert [student.player["settings"]["k"] for student in students] == list(range(10, 16))
    assert not any(student.errors for student in students)
