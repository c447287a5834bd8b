"""The Lessons page, with files that a teacher added."""

import pytest
from streamlit.testing.v1 import AppTest

from w2v_core.lessons.lesson import PICTURES
from w2v_ui.cli import main
from w2v_ui.lessons import contents, pictures

LESSON = """+++
title = "Mine"
question = "Will it?"
choices = ["Yes", "No"]
answer = 1
pictures = ["loss", "scores", "noise", "keep", "neighbours"]
words = ["dog", "unicorn"]
claims = ["loss[1] > 100"]
runs = [{ k = 0 }, { dim = 2, architecture = "cbow" }]
+++
## Why
Because.
"""


def revealed():
    import streamlit as st

    from w2v_ui.lessons import contents, stages
    from w2v_ui.state.visitor import Visitor

    st.session_state.setdefault("visitor", Visitor())
    name, lesson = contents.choose()
    if lesson:
        contents.notebook().predictions[lesson] = 0
        stages.reveal(name, lesson)


@pytest.fixture
def page(tmp_path, monkeypatch):
    (tmp_path / "1-broken.md").write_text(LESSON.replace("k = 0", "k = 99"))
    (tmp_path / "2-mine.md").write_text(LESSON)
    monkeypatch.setattr(contents, "FOLDER", tmp_path)
    return AppTest.from_function(revealed, default_timeout=120).run()


def test_a_broken_file_is_explained_and_the_other_lessons_still_open(page):
    assert "k must be a whole number" in page.error[0].value
    page.selectbox[0].select("mine").run()
    assert not page.error and not page.exception
    assert [heading.value for heading in page.subheader] == ["Will it?", "Why"]


def test_a_run_that_contradicts_its_lesson_says_so(page):
    page.selectbox[0].select("mine").run()
    slip, claim = (warning.value for warning in page.warning)
    assert "unicorn" in slip and "did not go as the lesson expects" in claim


def test_every_picture_that_a_file_may_name_can_be_drawn():
    assert set(PICTURES) == {*pictures.FOR_EACH_RUN, *pictures.FOR_ALL_RUNS}


def test_the_app_does_not_start_with_a_broken_lesson(tmp_path, capsys):
    (tmp_path / "mine.md").write_text(LESSON.replace("answer = 1", "answer = true"))
    assert main(["app", "--lessons", str(tmp_path)]) == 2
    assert capsys.readouterr().err.startswith("w2v: mine.md: answer: Expected a whole number")
