"""What the tests of a class do with a page."""

import re

from playwright.sync_api import expect

from benchmarks.live_app import settle

PHONE = {"viewport": {"width": 390, "height": 700}, "reduced_motion": "reduce"}


def press(page, name):
    """The name ends the button's, which may begin with its icon's."""
    page.get_by_role("button", name=re.compile(f"(^| ){name}$")).click()


def shows(page, text):
    expect(page.get_by_text(text).filter(visible=True).first).to_be_visible()


def start_class(teacher):
    """Returns the address that the QR code holds."""
    press(teacher, "Start a class")
    return teacher.get_by_text("/join/").inner_text()


def in_class_menu(teacher, text):
    teacher.locator(".st-key-class button").first.click()
    teacher.get_by_test_id("stPopoverBody").get_by_text(text, exact=True).click()
    settle(teacher)
    teacher.keyboard.press("Escape")
    settle(teacher)


def vote(student, letter, round_name="First vote"):
    shows(student, re.compile(f"{round_name}: tap|Your vote is in"))
    choice = student.get_by_role("dialog").get_by_role("button", name=re.compile(f"^{letter} "))
    choice.click()
    expect(choice).to_have_attribute("aria-pressed", "true")


def counts(page):
    """The tally's numbers of votes, row by row."""
    return page.locator(".tally .count small")


def turn_to(page, title):
    page.get_by_role("link", name=title).first.click()
    settle(page)


def upload(page, name, words):
    """On the Your text page."""
    first, second = " ".join(words[:3]), " ".join(words[3:])
    text = f"{first}. {second}. {first}.\n".encode() * 200
    file = {"name": name, "mimeType": "text/plain", "buffer": text}
    page.locator("input[type=file]").first.set_input_files(file)
    page.wait_for_url(re.compile("corpus=own"))
    settle(page)
