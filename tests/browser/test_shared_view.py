"""Whoever opens a link sees what its sender saw."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.live_app import settle
from tests.browser.playground import at_rest, button, on_map

CALM = {"reduced_motion": "reduce"}
LAPTOP = {"viewport": {"width": 1100, "height": 900}, **CALM}


def link_with(page, part):
    page.wait_for_function("part => location.search.includes(part)", arg=part)
    return page.evaluate("location.href")


def frame(page):
    return int(page.locator(".player").get_attribute("data-frame"))


def as_seen(page):
    """Where each word lies from the middle of the map, in widths and heights of the whole."""
    dots = np.array(on_map(page, "dots"))[:, :2]
    return (dots - on_map(page, "camera.middle")) / on_map(page, "camera.size")


def drag(page, dx, dy):
    box = page.locator(".stage canvas").first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + dx, y + dy, steps=3)
    page.mouse.up()


def test_a_pause_survives_a_reload_and_moves_the_link_under_share(visit):
    page = visit(**CALM)
    at_rest(page)
    last = frame(page)
    page.keyboard.press("ArrowLeft")
    link_with(page, "paused=")
    sent = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda data: sent.append(data)))
    page.reload()
    at_rest(page, f"[data-frame='{last - 1}']")

    page.get_by_role("button", name="Share").click()
    link = page.get_by_test_id("stCode")
    expect(link).to_contain_text("paused=")
    settle(page)
    before, of_the_whole_page = link.inner_text(), b"How to read this page"
    assert of_the_whole_page in b"".join(sent)
    sent.clear()
    page.keyboard.press("ArrowLeft")
    expect(link).not_to_have_text(before)
    settle(page)
    assert of_the_whole_page not in b"".join(sent)
    receiver = visit(link.inner_text(), **CALM)
    at_rest(receiver)
    assert frame(receiver) == frame(page) == last - 2


def test_a_link_pasted_into_a_used_tab_opens_as_in_a_new_one(visit, server):
    link = f"{server.url}/?window=1&paused=0.2&turn=007f7f00&zoom=2&pan_x=0.1"
    used, new = visit(**CALM), visit(link, **CALM)
    at_rest(used)
    used.goto(link)
    settle(used)
    for page in (used, new):
        at_rest(page, "[data-window='1']")
    assert frame(used) == frame(new) < 59
    assert as_seen(used) == pytest.approx(as_seen(new), abs=0.01)


def test_a_stopped_runs_link_opens_where_it_stopped(visit):
    page = visit("/?sentences=20000&epochs=500&k=20&dim=100", **CALM)
    page.wait_for_selector(".player[data-state=training]:not([data-frame='0'])")
    button(page, "Stop").click()
    link = link_with(page, "paused=")
    stopped_at, points = frame(page), on_map(page, "scene.points")
    receiver = visit(link, **CALM)
    receiver.wait_for_selector(f".player[data-frame='{stopped_at}'][data-still=true]")
    assert np.allclose(on_map(receiver, "scene.points"), points, atol=0.02)
    receiver.close()

    button(page, "Continue").click()
    expect(page).not_to_have_url(re.compile("paused"))
    button(page, "Stop").click()


@pytest.mark.parametrize("frames_back", [7, 20])
def test_a_paused_umap_opens_the_same_way_up(visit, frames_back):
    page = visit("/?projection=umap&turn=007f7f00", **CALM)
    at_rest(page, "[data-projection=umap]")
    for _ in range(frames_back):
        page.keyboard.press("ArrowLeft")
    receiver = visit(link_with(page, "paused="), **CALM)
    for each in (page, receiver):
        expect(each.locator(".caption")).to_contain_text("UMAP of the centre vectors. ")
        at_rest(each)
    assert as_seen(receiver) == pytest.approx(as_seen(page), abs=0.01)


@pytest.mark.parametrize(("axes", "knob"), [(2, "pan_x="), (3, "yaw=")])
def test_the_camera_and_the_curves_reach_another_screen_a_reload_and_back(visit, axes, knob):
    page = visit(f"/?axes={axes}", **CALM)
    at_rest(page)
    if axes == 2:  # a link to 3-D has unfolded them
        button(page, "More views").click()
    page.get_by_label("above floor").check()
    page.get_by_label("log time").uncheck()
    button(page, "Zoom in").click()
    drag(page, 60, -40)
    page.wait_for_timeout(600)
    link, sent = link_with(page, knob), as_seen(page)

    def shows_the_same(other):
        at_rest(other)
        assert as_seen(other) == pytest.approx(sent, abs=0.01)
        expect(other.get_by_label("above floor")).to_be_checked()
        expect(other.get_by_label("log time")).not_to_be_checked()

    shows_the_same(visit(link, **LAPTOP))
    page.reload()
    shows_the_same(page)
    page.get_by_role("link", name="Lessons").click()
    settle(page)
    page.go_back()
    settle(page)
    shows_the_same(page)

    page.get_by_role("combobox", name="Corpus").click()
    page.get_by_role("option", name="topics").click()
    at_rest(page, "[data-corpus=topics]")
    assert on_map(page, "camera.zoom") == 1
