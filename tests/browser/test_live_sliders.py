"""The Playground's first screen, and its sliders under a thumb."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.live_app import settle
from tests.browser.playground import at_rest, button, cosines, on_map

CALM = {"reduced_motion": "reduce"}


def slider(page, name):
    return page.get_by_role("slider", name=name, exact=True)


def place_of(page, name, share):
    box = slider(page, name).bounding_box()
    return box["x"] + 8 + share * (box["width"] - 16), box["y"] + box["height"] / 2


def hold_window(page, *shares):
    page.mouse.move(*place_of(page, "Window", 0.5))
    page.mouse.down()
    for share in shares:
        page.mouse.move(*place_of(page, "Window", share), steps=4)


def gap(page, grouping):
    same, different = cosines(page, grouping)
    return f"{same - different:z.2f}".replace("-", "−")


def test_a_drag_shows_finished_runs_and_is_compared_with_where_it_began(visit):
    page, sent = visit("/?paused=1"), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda data: sent.append(data)))
    page.reload()
    last = at_rest(page).get_attribute("data-frame")
    settle(page)
    began = gap(page, "topic")
    sent.clear()

    hold_window(page, 1)
    at_rest(page, f"[data-window='15'][data-frame='{last}']")
    page.mouse.move(*place_of(page, "Window", 0), steps=6)
    at_rest(page, f"[data-window='1'][data-frame='{last}']")
    assert "window" not in page.url
    page.mouse.up()
    expect(page).to_have_url(re.compile("window=1&"))
    assert at_rest(page).get_attribute("data-frame") == last
    assert sent and b"How to read this page" not in b"".join(sent)  # no rerun of the whole page

    news = page.locator(".news")
    expect(news).to_contain_text("Window 8 → 1: topics blur and roles sharpen.")
    expect(news).to_contain_text(f"topic {began} → {gap(page, 'topic')}")
    old = page.locator(".player").evaluate(
        "root => root.player.reel.data.cosines[0].before.map((curve) => curve.at(-1))"
    )
    assert old[0] - old[1] == pytest.approx(float(began), abs=0.011)

    button(page, "Play (space)").click()
    page.wait_for_selector(f".player:not([data-frame='{last}'])")
    page.reload()
    expect(slider(page, "Window")).to_have_value("1")


def test_a_slow_server_is_asked_for_the_newest_value_only(visit):
    page = visit(**CALM)
    at_rest(page)
    slider(page, "Window").dispatch_event("pointerdown")
    asked = slider(page, "Window").evaluate(
        """input => {
          const { server } = input.closest(".player").player;
          const first = server.number;
          for (const value of [7, 6, 5, 4, 3]) {
            input.value = value;
            input.dispatchEvent(new Event("input"));
          }
          return [first, server.number];
        }"""
    )
    assert asked[1] - asked[0] == 1
    player = at_rest(page, "[data-window='3']")
    assert player.evaluate("root => root.player.server.number") - asked[0] == 2


def test_umap_waits_for_the_thumb_to_rest(visit):
    page = visit("/?projection=umap", **CALM)
    at_rest(page, "[data-projection=umap]")
    before = on_map(page, "scene.points")
    page.locator(".player").evaluate(
        """root => new MutationObserver(() => (window.flashed ||= root.dataset.projection == "pca"))
          .observe(root, { attributes: true })"""
    )
    hold_window(page, 0)
    at_rest(page, "[data-window='1']")
    expect(page.locator(".caption")).to_contain_text("UMAP of the centre vectors. ")
    assert on_map(page, "scene.points") != before
    assert not page.evaluate("window.flashed")


def test_a_long_run_waits_for_the_release(visit):
    page = visit("/?epochs=200", **CALM)
    run = at_rest(page).get_attribute("data-run")
    hold_window(page, 0)
    expect(page.locator("[data-slider=window] .heading b")).to_have_text("1")
    page.wait_for_timeout(400)
    assert page.locator(".player").get_attribute("data-run") == run
    page.mouse.up()
    at_rest(page, "[data-window='1']")


def test_a_finger_drags_too(visit):
    page = visit(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True, **CALM)
    at_rest(page)
    finger = page.context.new_cdp_session(page)
    for kind, share in [("Start", 0.5), ("Move", 0.4), ("Move", 0.2), ("Move", 0)]:
        point = dict(zip("xy", place_of(page, "Window", share), strict=True))
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [point]})
    at_rest(page, "[data-window='1']")
    assert "window" not in page.url
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page).to_have_url(re.compile("window=1"))


def test_the_first_screen_fits_and_its_tour_comes_only_when_asked(visit):
    page = visit(**CALM)
    at_rest(page)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollHeight <= main.clientHeight")
    expect(page.locator(".news")).to_contain_text("Try this: drag Window")
    expect(button(page, "context")).to_be_hidden()
    tour = page.get_by_role("group", name="Tour")
    expect(tour).to_be_hidden()

    button(page, "Take the tour").click()
    guesses = {}
    for title in ("A sentence", "Its window", "A pull", "A push", "The map"):
        expect(tour).to_contain_text(f"of 5. {title}.")
        guesses[title] = [float(share) for share in re.findall(r"([\d.]+)%", tour.inner_text())]
        page.keyboard.press("Enter")
    assert guesses["A pull"][0] < guesses["A pull"][1]
    assert guesses["A push"][0] > guesses["A push"][1]
    expect(tour).to_be_hidden()

    button(page, "Take the tour").click()
    button(page, "Skip").click()
    slider(page, "Negatives (k)").press("ArrowRight")
    at_rest(page, "[data-k='6']")
    expect(tour).to_be_hidden()


def test_compare_opens_on_the_run_from_before_the_drag(visit):
    page = visit(**CALM)
    at_rest(page)
    hold_window(page, 1)
    at_rest(page, "[data-window='15']")
    page.mouse.move(*place_of(page, "Window", 0))
    page.mouse.up()
    expect(page).to_have_url(re.compile("window=1&"))
    page.get_by_role("link", name="Experiments").first.click()
    page.get_by_role("tab", name="Compare").click()
    expect(page.get_by_text("window 8").first).to_be_visible()
