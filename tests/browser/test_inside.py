import re

import pytest
from playwright.sync_api import expect

from benchmarks.live_app import PROJECTOR, settle

SMALL = "sentences=300&epochs=3"


def choose(page, label):
    page.get_by_role("radio", name=label).click()
    settle(page)


def loss_formula(page):
    return page.locator(".formula").inner_text()


def test_one_update_in_two_beats_fits_a_projector(visit):
    page = visit("/inside")
    expect(page.locator(".scores tr")).to_have_count(1 + 6)
    *terms, total = map(float, re.findall(r"\d+\.\d+", loss_formula(page)))
    assert sum(terms) == pytest.approx(total)
    words = set(page.locator(".scores tbody bdi").all_inner_texts())
    arrows = page.locator(".annotation-arrow-g")
    expect(page.locator(".scatterlayer .point")).to_have_count(len(words) + 1)
    expect(arrows).to_have_count(0)
    question = page.get_by_text("Ask first").bounding_box()
    assert question["y"] + question["height"] < PROJECTOR["height"]

    choose(page, "2. Move the vectors")
    expect(page.get_by_text(f"{len(words) + 1} of")).to_be_in_viewport(ratio=1)
    expect(page.get_by_text(f"went from {total:.3f}")).to_be_in_viewport(ratio=1)
    expect(arrows).to_have_count(len(words) + 1)
    assert set(page.locator(".tables section:last-child bdi").all_inner_texts()) == words


def test_the_pair_and_the_point_of_training_travel_in_the_link(visit):
    page = visit("/inside?beat=2.+Move+the+vectors")
    page.get_by_role("button", name="Another pair").click()
    expect(page.get_by_text("Ask first")).to_be_visible()  # the answer is hidden again
    before = loss_formula(page)
    page.get_by_role("slider", name="Point of training").press("ArrowLeft")
    expect(page.locator(".formula")).not_to_have_text(before, use_inner_text=True)
    settle(page)
    assert loss_formula(visit(page.url)) == loss_formula(page)


def test_one_update_starts_where_the_playground_was_scrubbed_to(visit):
    page = visit("/", reduced_motion="reduce")
    scrubber = page.get_by_role("slider", name="Moment of training")
    expect(scrubber).not_to_have_value("0")
    scrubber.fill("0")
    settle(page)
    page.get_by_role("link", name="Inside").first.click()
    expect(page.locator(".formula")).to_contain_text(re.compile(r"= 4\.1\d\d"))  # 6 ln 2


def test_the_sections_share_one_scrubber(visit):
    page = visit("/inside")
    page.get_by_role("slider", name="Point of training").press("Home")
    expect(page.locator(".formula")).to_contain_text(re.compile(r"= 4\.1\d\d"))  # 6 ln 2
    page.get_by_role("tab", name="Convergence").click()
    settle(page)
    expect(page.get_by_text(re.compile(r"slope -?0\.00"))).to_be_visible()
    page.get_by_role("slider", name="Point of training").press("End")
    expect(page.get_by_text(re.compile(r"Correlation 0\.9"))).to_be_visible()
    expect(page.get_by_text("lowered by")).to_be_visible()
    assert "section=Convergence" in page.url


@pytest.mark.parametrize(
    ("section", "ending"),
    [
        ("Noise", "The commonest word"),
        ("Why not softmax", "Scores k + 1 words"),
        ("Skip-gram or CBOW", "Bars are means"),
        ("Break it", "All five have the same start"),
        ("Six checks", "A cross means"),
    ],
)
def test_each_section_opens_from_a_link_and_alone(visit, section, ending):
    page = visit(f"/inside?{SMALL}&section={section}")
    expect(page.get_by_text(ending)).to_be_visible()
    expect(page.locator(".sentence")).to_have_count(0)
    expect(page.get_by_test_id("stAlert")).to_have_count(0)


def test_a_broken_model_shows_its_own_source_and_the_check_that_catches_it(visit):
    page = visit(f"/inside?{SMALL}&section=Six+checks")
    choose(page, "Minus sign forgotten")
    expect(page.get_by_test_id("stCode").first).to_contain_text("class NoMinus")
    expect(page.locator(".checks tr:has(.fails.chosen)")).to_contain_text("+1.00 between topics")


def test_another_model_gets_a_standard_run_and_is_told_so(visit):
    page = visit("/inside?architecture=cbow&k=0")
    expect(page.get_by_text("plain skip-gram with negative sampling")).to_be_visible()
    expect(page.locator(".scores tr")).to_have_count(1 + 1)


def test_long_work_gives_an_estimate_waits_for_a_click_and_can_be_stopped(visit):
    long = "/inside?sentences=20000&epochs=1000&dim=300&k=25"
    page = visit(f"{long}&section=Skip-gram+or+CBOW")
    page.get_by_role("button", name=re.compile(r"Train both.*about \d+")).click()
    page.get_by_role("button", name="Stop", exact=True).last.click()
    expect(page.get_by_text("stopped at")).to_be_visible()


def test_the_true_word_and_the_loss_stay_in_sight_among_ten_negatives(visit):
    page = visit("/inside?k=10")
    expect(page.locator(".formula")).to_be_in_viewport(ratio=1)
    choose(page, "2. Move the vectors")
    expect(page.locator(".moves bdi.true")).to_be_in_viewport(ratio=1)


def test_the_checks_table_says_that_a_run_blew_up(visit):
    page = visit(f"/inside?{SMALL}&learning_rate=10&section=Six+checks")
    expect(page.locator(".checks .fails.chosen")).to_have_count(2)
    expect(page.locator(".checks")).to_contain_text("training blew up")
