"""Panels, buttons and saved charts that several pages share."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from benchmarks.live_app import settle
from tests.browser.playground import overlap


@pytest.mark.parametrize("path", ["/explore?vectors=run", "/experiments?experiment=Compare"])
def test_the_settings_panel_stays_open_through_changes(visit, path):
    page = visit(path)
    page.locator(".st-key-run_button button").first.click()
    panel = page.get_by_role("dialog", name="Settings")
    for k in (4, 3):
        panel.get_by_role("slider", name="Negatives").press("ArrowLeft")
        expect(page.locator(".st-key-run_summary")).to_contain_text(f"k {k}")
        settle(page)
    expect(panel.get_by_role("slider", name="Window · automatic")).to_be_visible()


@pytest.mark.parametrize("large", ["false", "true"])
def test_the_toolbar_never_covers_the_menu(visit, large):
    page = visit(f"/?large={large}")
    for width in (1920, 1366, 1280, 1024, 800, 390):
        page.set_viewport_size({"width": width, "height": 768})
        page.wait_for_timeout(400)
        toolbar = page.locator(".st-key-toolbar").bounding_box()
        menu = page.get_by_test_id("stHeader").locator("a, button").filter(visible=True).all()
        shown = [
            item for item in menu if not item.evaluate("e => !!e.closest('[aria-hidden=true]')")
        ]
        assert shown and not any(overlap(toolbar, item.bounding_box()) for item in shown), width


def test_share_shows_every_chip_whole(visit):
    page = visit()
    page.get_by_role("button", name="Share").click()
    page.get_by_text("Hide all controls but a few").click()
    chip = page.get_by_test_id("stMultiSelect").get_by_text("Noise exponent")
    expect(chip).to_be_in_viewport(ratio=0.99)


def test_a_vectors_files_name_is_no_link_and_its_error_is_not_covered(visit):
    def drop(name, content):
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        page.locator("input[type=file]").set_input_files(file)

    page = visit("/explore")
    page.get_by_text("vectors file").click()
    drop("WWW.example.org and www.example.com.txt", b"a 1 2\nb 2 1\nc 1 1\nd 3 1\n")
    expect(page.get_by_text("4 words of 2 numbers")).to_be_visible()
    assert page.locator("a[href*=example]").count() == 0
    settle(page)
    page.get_by_text("Open another").click()
    drop("bad.txt", b"these are not vectors\nat all\n")
    expect(page.get_by_role("alert").filter(has_text="bad.txt")).to_be_visible()
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()


def test_a_saved_plotly_chart_has_a_title_and_a_key(visit):
    page = visit("/experiments?experiment=Compare&pictures=svg")
    chart = page.locator(".st-key-compare-gap .js-plotly-plot")  # on the page it has neither
    chart.hover()
    with page.expect_download() as download:
        chart.locator(".modebar-btn").first.click()
    saved = " ".join(ElementTree.parse(download.value.path()).getroot().itertext())
    title = page.locator(".st-key-compare-gap [role=figure]").get_attribute("aria-label")
    names = chart.evaluate("chart => chart.data.map(trace => trace.name)")
    assert len(names) == 2 and all(text in saved for text in [title[:40], *names])
