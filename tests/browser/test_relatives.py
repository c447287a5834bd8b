"""The Relatives page, as a lecturer goes through it."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.live_app import settle


def test_sentences_fill_the_table_and_a_cell_is_worked_out(visit):
    page = visit("/relatives")
    numbers = page.locator(".shaded tbody td:not(.zero)")
    expect(numbers.first).to_have_text("1")
    page.locator(".st-key-count_sentence_1 button").click()
    expect(page.locator(".shaded td.fresh").filter(has_text="2").first).to_be_visible()
    page.get_by_role("radio", name="PPMI").click()
    cell = page.get_by_role("button", name=re.compile("^team, strong: "))
    cell.click()
    expect(page.locator(".working")).to_contain_text("“team” meets “strong”")
    expect(page.locator(".working th").last).to_have_text(cell.inner_text())
    settle(page)
    page.reload()
    expect(page.locator(".working")).to_contain_text("“team” meets “strong”")


def test_a_released_link_to_the_svd_in_inside_leads_to_it(visit):
    page = visit("/inside?section=Convergence&shift=2")
    expect(page.get_by_role("radio", name="k = 2")).to_be_checked()
    expect(page.get_by_text("of each word's nearest neighbours")).to_be_visible()
    assert "/relatives" in page.url
    page.get_by_role("link", name="Inside").click()
    expect(page.get_by_text("Every pair has a best score")).to_be_visible()


def test_the_slider_goes_back_to_the_table_and_the_link_follows(visit, transformer):
    page = visit("/relatives?chapter=4+Read+the+context")
    caption = page.locator(".depth-caption")
    expect(caption).to_contain_text("within a colour")
    within, between = map(float, re.findall(r"\d\.\d\d", caption.inner_text()))
    assert within > between + 0.15
    page.get_by_role("slider", name="Layer").press("Home")
    expect(caption).to_contain_text("the same row of a table")
    expect(page).to_have_url(re.compile("layer=0"))


@pytest.mark.parametrize("large", ["false", "true"])
def test_the_top_bar_names_every_page(visit, large):
    page = visit(f"/relatives?large={large}")
    for width in (1920, 1366, 1280, 1024):
        page.set_viewport_size({"width": width, "height": 768})
        page.wait_for_timeout(400)
        assert page.get_by_test_id("stHeader").get_by_role("link", name="Lessons").is_visible(), (
            width
        )


def test_only_fasttext_places_an_invented_word(visit):
    page = visit("/relatives?chapter=3+Spell")
    box = page.get_by_role("textbox", name="Word")
    box.fill("drumming")
    box.press("Enter")
    expect(page.get_by_text("“drumming” is not among them")).to_be_visible()
    expect(page.get_by_role("img", name=re.compile("ing>.*from getting"))).to_be_visible()
    expect(page.locator(".st-key-spell_fasttext")).to_contain_text("drummer")
    box.fill("qqq")
    box.press("Enter")
    expect(page.get_by_text("nothing to build on")).to_be_visible()
