"""A teacher at a projector, and students with phones."""

import csv
import re

import segno
from playwright.sync_api import expect

from benchmarks.live_app import settle, teachers_link
from tests.browser.classroom import (
    PHONE,
    counts,
    in_class_menu,
    press,
    shows,
    start_class,
    turn_to,
    upload,
    vote,
)
from tests.browser.test_classroom import finished_player, shared_link


def test_one_browser_has_one_vote_and_only_the_teacher_has_the_controls(visit, classroom):
    door = teachers_link(classroom)
    teacher, colleague = visit(door), visit(door)
    invitation, elsewhere = start_class(teacher), start_class(colleague)
    expect(teacher.get_by_alt_text("QR code to join")).to_have_attribute(
        "src", segno.make(invitation, error="l").png_data_uri(scale=10, border=3)
    )
    student, outsider = visit(invitation, **PHONE), visit(elsewhere, **PHONE)
    press(teacher, "Ask the class")
    vote(student, "A")
    student.reload()
    shows(student, "Your vote is in")
    second_tab = student.context.new_page()
    second_tab.goto(invitation)
    vote(second_tab, "C")
    expect(student.locator("dialog [aria-pressed=true]")).to_contain_text("random words")
    shows(teacher, "1 of 1")
    expect(counts(teacher)).to_have_count(0)
    expect(outsider.get_by_role("dialog")).to_have_count(0)

    press(second_tab, "Back to the app")
    second_tab.goto(teacher.url)
    shows(second_tab, "Your class votes on this one")
    expect(second_tab.locator(".st-key-class, .st-key-prediction")).to_have_count(0)
    second_tab.close()

    outsider.goto(invitation)  # late, and from the other class
    vote(outsider, "B")
    shows(colleague, "0 here")

    key = door.rpartition("/")[2]
    history = teacher.context.new_cdp_session(teacher).send("Page.getNavigationHistory")
    assert not any(key in entry["url"] for entry in history["entries"])
    assert key not in shared_link(teacher) + teacher.content() + teacher.evaluate("document.cookie")

    context, address = teacher.context, teacher.url
    teacher.close()
    teacher = context.new_page()
    teacher.goto(address)
    shows(teacher, "2 of 2")
    press(teacher, "Show the tally")
    expect(counts(teacher)).to_have_text(["(0)", "(1)", "(1)"])
    expect(counts(student)).to_have_text(["(0)", "(1)", "(1)"])
    with teacher.expect_download() as download:
        in_class_menu(teacher, "Download the tallies")
    with download.value.path().open(encoding="utf-8-sig") as file:
        assert [row["votes"] for row in csv.DictReader(file)] == ["0", "1", "1"]


def test_follow_me_carries_no_upload_and_costs_no_work(visit, classroom):
    teacher = visit(teachers_link(classroom), reduced_motion="reduce")
    student = visit(start_class(teacher), reduced_motion="reduce")
    received = []
    student.on("websocket", lambda socket: socket.on("framereceived", lambda f: received.append(f)))
    for page, name, words in (
        (teacher, "exam.txt", "quokka numbat dingo teal mauve ochre"),
        (student, "diary.txt", "red green blue cat dog fox"),
    ):
        page.goto(f"{classroom.url}/w2v/1/your_text?step=Files")
        upload(page, name, words.split())
        turn_to(page, "Playground")
    student.get_by_role("slider", name="Negatives").fill("9")
    finished_player(student, corpus="diary.txt", k=9)
    turn_to(student, "Lessons")

    teacher.get_by_placeholder("Find a word").fill("quokka")
    teacher.get_by_placeholder("Find a word").press("Enter")
    teacher.get_by_role("slider", name="Negatives").fill("2")
    in_class_menu(teacher, "Follow me")
    finished_player(student, corpus="grammar", k=2)
    shows(student, "but not their file")

    student.reload()
    teacher.reload()
    finished_player(teacher, corpus="exam.txt")
    teacher.get_by_role("slider", name="Negatives").fill("3")
    finished_player(student, corpus="grammar", k=3)
    assert received and not re.search("quokka|exam.txt", str(received))

    in_class_menu(teacher, "Follow me")
    student.wait_for_url(re.compile("lessons.*corpus=own"))
    settle(student)
    turn_to(student, "Playground")
    finished_player(student, corpus="diary.txt", k=9)


def test_a_small_projector_in_large_type_shows_the_class_button_and_the_whole_vote(
    visit, classroom
):
    teacher = visit(teachers_link(classroom), viewport={"width": 1024, "height": 768})
    student = visit(start_class(teacher), **PHONE)
    press(teacher, "Large type")
    press(teacher, "Ask the class")
    vote(student, "A")
    press(teacher, "Vote again")
    vote(student, "B", "Second vote")
    press(teacher, "Show the tally")
    expect(counts(teacher)).to_have_count(6)
    settle(teacher)
    assert "large=true" in teacher.url
    name = teacher.locator(".st-key-class [data-testid=stMarkdownContainer]").first
    expect(name).to_have_css("clip-path", "none")
    last_page = teacher.get_by_role("link", name="Lessons").first.bounding_box()
    assert (
        last_page["x"] + last_page["width"] < teacher.locator(".st-key-class").bounding_box()["x"]
    )
    assert teacher.locator(".tally").bounding_box()["width"] > 1024 / 2
    expect(teacher.get_by_role("button", name="Reveal")).to_be_in_viewport(ratio=1)
