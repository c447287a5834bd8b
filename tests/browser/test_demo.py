"""The demo in docs/teaching.md, to the letter: each step is read from its table, and done."""

import re

from playwright.sync_api import expect

from benchmarks.live_app import settle, teachers_link
from tests.browser import playground
from tests.browser.classroom import PHONE, in_class_menu, shows, turn_to, vote
from w2v_ui.paths import ROOT

GUIDE = (ROOT / "docs" / "teaching.md").read_text("utf-8")
DEMO = GUIDE.split("## A 10-minute demo")[1].split("\n## ")[0]
ROWS = [line.split("|")[2:4] for line in DEMO.splitlines() if re.match(r"\| \d", line)]


class Teacher:
    """A method's docstring is the sentence that it obeys."""

    def __init__(self, visit, server):
        self.visit, self.server = visit, server

    def obey(self, sentence):
        for name, step in vars(Teacher).items():
            if name.startswith("step_") and (found := re.fullmatch(step.__doc__, sentence)):
                step(self, *found.groups())
                return settle(self.page)
        raise AssertionError(f"The demo has a step that this test cannot take: {sentence}")

    def step_arrive(self):
        """Open the teacher's link"""
        self.page = self.visit(teachers_link(self.server))

    def step_invite(self):
        """Let students scan the QR code"""
        self.phone = self.visit(self.page.get_by_text("/join/").inner_text(), **PHONE)

    def step_press(self, name):
        """Press <(.+)>"""
        label = re.compile(rf"(^| ){re.escape(name)}( \(.*\))?$")  # an icon before, a key after
        self.page.get_by_role("button", name=label).click()

    def step_escape(self):
        """Press the Esc key"""
        self.page.keyboard.press("Escape")
        expect(self.page.get_by_placeholder("Find a word")).to_have_value("")

    def step_go(self, title):
        """Go to <(.+)>"""
        turn_to(self.page, title)

    def step_class(self, name):
        """Under <Class>, (?:turn on|turn off|press) <(.+)>"""
        in_class_menu(self.page, name)

    def step_word(self, word):
        """Click <(.+)> on the map"""
        playground.at_rest(self.page)
        playground.click_word(self.page, word)

    def step_choose(self, lesson):
        """Choose <(.+)>"""
        self.page.get_by_role("combobox", name="Lesson").click()
        self.page.get_by_role("option", name=lesson).click()

    def step_drag(self, name, value):
        """Drag <(.+)> to (.+)"""
        self.page.get_by_role("slider", name=name).fill(value)
        playground.at_rest(self.page)

    def step_tab(self, name):
        """Open the <(.+)> tab"""
        self.page.get_by_role("tab", name=name).click()


def test_the_demo_goes_as_the_guide_says(visit, classroom):
    assert len(ROWS) > 10
    teacher = Teacher(visit, classroom)
    for steps, sights in ROWS:
        for sentence in re.split(r"(?<!\*\*\d)\. ", steps.strip()):
            teacher.obey(re.sub(r"\*\*(.+?)\*\*", r"<\1>", sentence))
        on_projector, _, on_phones = sights.partition("Phones:")
        for page, seen in (teacher.page, on_projector), (teacher.phone, on_phones):
            for words in re.findall("“(.+?)”", seen):
                shows(page, re.compile(rf"(^|\W){words}\b"))
        if asked := re.search(r"\w+ vote", on_phones):
            vote(teacher.phone, "B", asked[0])
        if dragged := re.fullmatch(r"Drag \*\*(\w+)\*\* to (\d+)", steps.split(". ")[-1].strip()):
            expect(teacher.phone.get_by_role("slider", name=dragged[1])).to_have_value(dragged[2])
            expect(teacher.phone.get_by_role("dialog")).to_have_count(0)
