"""Every lesson in assets/lessons says something, and what it says holds on several seeds."""

import pytest

from w2v_core.lessons.experiment import run_experiment
from w2v_core.lessons.lesson import lesson_files, read_lesson
from w2v_core.steps import finish
from w2v_ui.paths import ASSETS

FILES = lesson_files(ASSETS / "lessons")


@pytest.mark.parametrize("repeat", range(3))
@pytest.mark.parametrize("name", FILES)
def test_a_lessons_claims_hold(name, repeat):
    lesson = read_lesson(FILES[name])
    assert lesson.claims, "a lesson needs a claim for this test to check"
    outcome = finish(run_experiment(lesson, repeat))
    broken = {c.text: [outcome.values[n] for n in c.numbers] for c in outcome.broken_claims}
    assert not broken
    for section in (lesson.explanation, *lesson.further):
        assert "{{" not in outcome.fill_in(section.text)
