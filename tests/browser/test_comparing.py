"""Your text's Compare, as a visitor uses it."""

import random
from pathlib import Path

from playwright.sync_api import expect

from benchmarks.live_app import settle


def turn_to(page, part):
    page.get_by_role("radio", name=part).click()
    settle(page)


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).first.click()
    return Path(download.value.path()).read_bytes()


def test_the_speeches_open_on_energy_and_a_link_keeps_the_comparison(visit):
    page = visit("/your_text?step=Compare")
    figure = page.locator("figure[data-picture]").first
    expect(figure).to_contain_text("zeal")
    expect(page.locator(".sides cite").first).to_contain_text(", 18")
    assert saved(page, "PNG").startswith(b"\x89PNG")
    drawn = saved(page, "SVG").decode()
    assert "“energy”: 1790–1899 against 1934–2026" in drawn and "State of the Union" in drawn

    turn_to(page, "Used differently")
    expect(figure).to_contain_text("split at random")
    page.locator(".ranking").get_by_role("button", name="want", exact=True).click()
    expect(figure).to_contain_text("want, 1790–1899")
    page.get_by_role("slider").last.press("ArrowLeft")
    expect(figure).to_contain_text("want, 1934–2024")
    turn_to(page, "Over time")
    expect(visit(page.url).locator("figure[data-picture]").first).to_contain_text("uses of “want”")

    page.get_by_role("button", name="Project").click()
    project = {"name": "kept.w2v", "mimeType": "", "buffer": saved(page, "Save project")}
    later = visit("/your_text?step=Compare")
    later.locator("input[type=file]").set_input_files(project)
    expect(later.locator("figure[data-picture]").first).to_contain_text("uses of “want”")


def test_two_uploaded_files_are_compared_and_stay_out_of_the_link(visit):
    chance = random.Random(0)
    topics = [[first + vowel + "x" for vowel in "aeiou"] for first in ("br", "st")]

    def book(sense):
        lines = (
            [*chance.choices(topics[n % 2], k=6), "bank" * (n % 2 == sense)] for n in range(600)
        )
        return "\n".join(" ".join(chance.sample(line, 7)) + "." for line in lines).encode()

    page = visit("/your_text?step=Compare&part=Used+differently")
    page.locator("input[type=file]").set_input_files(
        [{"name": f"secret{n}.txt", "mimeType": "text/plain", "buffer": book(n)} for n in (0, 1)]
    )
    expect(page.locator(".ranking button").first).to_have_text("bank")
    expect(page.get_by_test_id("stAlert")).to_contain_text("blocks of about")
    turn_to(page, "One word")
    page.get_by_role("textbox", name="A word or phrase").fill("bnak")
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Did you mean bank")
    assert "secret" not in page.url and "bnak" not in page.url
    page.get_by_role("button", name="Download").click()
    assert b"secret0.txt against secret1.txt" in saved(page, "Report (HTML)")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Project").click()
    project = {"name": "kept.w2v", "mimeType": "", "buffer": saved(page, "Save project")}

    later = visit("/your_text")
    later.locator("input[type=file]").set_input_files(project)
    expect(later.get_by_text("secret0.txt and 1 more").first).to_be_visible()
    settle(later)
    later.get_by_role("tab", name="Themes").click()
    settle(later)
    later.get_by_role("button", name="Download").click()
    assert b"secret0.txt against secret1.txt" in saved(later, "Report (HTML)")


def test_experiments_point_here_when_the_pinned_run_is_of_another_text(visit):
    page = visit("/experiments?experiment=Compare")
    expect(page.locator("canvas").first).to_be_visible()
    settle(page)  # the tab must have stored who it is before it is left
    page.goto(page.url.replace("corpus=grammar", "corpus=topics"))
    page.get_by_role("button", name="Compare two texts").click()
    expect(page.get_by_role("combobox", name="Divide the text by")).to_be_visible()
