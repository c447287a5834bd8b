"""A student works through the lessons."""

import re

from playwright.sync_api import expect

from benchmarks.live_app import serving, settle
from w2v_core.lessons.lesson import lesson_files, read_lesson
from w2v_ui.paths import ASSETS

FILES = lesson_files(ASSETS / "lessons")
PICTURES = ".still[data-labels], .still .bar-rows > *, .js-plotly-plot, figure[data-picture] svg"


def button(page, name):
    return page.get_by_role("button", name=name)


def predict(page, choice):
    page.get_by_test_id("stRadio").get_by_text(choice).click()
    button(page, "Commit").click()
    expect(button(page, "Predict again")).to_be_visible()
    settle(page)


def test_the_answer_comes_only_after_a_prediction_and_the_link_names_the_lesson(visit):
    page = visit("/lessons?lesson=negatives")
    explanation = page.get_by_text("Without a push, everything collapses")
    expect(button(page, "Commit")).to_be_disabled()
    expect(explanation).to_have_count(0)

    predict(page, "The clusters get tighter")
    expect(page.get_by_text("Not quite")).to_be_visible()
    expect(page.get_by_text("The answer:")).to_be_visible()
    expect(explanation).to_be_visible()
    expect(page.locator(".still[data-labels]")).to_have_count(5)
    expect(page.locator(".lesson-number").first).to_contain_text("in the right topic")

    button(page, "Next lesson").click()
    expect(page).to_have_url(re.compile("lesson=window"))
    predict(page, "the same role")
    expect(page.get_by_text("You were right")).to_be_visible()

    button(page, "Previous").click()
    expect(page.get_by_text("You predicted: The clusters get tighter")).to_be_visible()
    button(page, "Open in the Playground").click()
    page.get_by_role("menuitem", name="k = 25").click()
    expect(page.locator(".player")).to_have_attribute("data-k", "25")


def test_every_lesson_draws_its_experiment(visit, transformer):
    names = list(FILES)
    page = visit("/lessons?lesson=no-such-lesson")
    expect(page.get_by_text("names a lesson that is not here")).to_be_visible()
    for name in names:
        lesson = read_lesson(FILES[name])
        predict(page, lesson.choices[lesson.answer])
        expect(page.get_by_text("You were right")).to_be_visible()
        expect(page.locator(PICTURES).first).to_be_visible()
        expect(page.get_by_test_id("stAlert")).to_have_count(0)
        expect(page.locator(".katex-error")).to_have_count(0)
        if name != names[-1]:
            button(page, "Next lesson").click()
            expect(button(page, "Predict again")).to_have_count(0)


def test_on_a_phone_the_next_lesson_opens_at_its_question(visit):
    page = visit("/lessons?lesson=window", viewport={"width": 390, "height": 700})
    predict(page, "the same role")
    expect(page.get_by_text("You were right")).to_be_in_viewport()
    button(page, "Next lesson").click()
    expect(page.get_by_text(read_lesson(FILES["exponent"]).question)).to_be_in_viewport(ratio=1)


def test_a_teacher_mends_a_lesson_of_their_own_and_stays_on_it(browser, tmp_path):
    path, text = tmp_path / "mine.md", FILES["window"].read_text("utf-8")
    path.write_text(text, "utf-8")
    with serving("--lessons", str(tmp_path)) as server, browser.new_page() as page:
        path.write_text(text.replace("answer = 2", "answer = true"), "utf-8")
        page.goto(f"{server.url}/lessons?lesson=mine")
        expect(page.get_by_text("answer: Expected a whole number")).to_be_visible()
        path.write_text(text, "utf-8")
        button(page, "Read the file again").click()
        predict(page, "the same role")
        expect(page).to_have_url(re.compile("lesson=mine"))
