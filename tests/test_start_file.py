"""A file of vectors as a start is its visitor's alone, and no link or lesson can name one."""

import numpy as np
import pytest

from w2v_core import InputError, english, open_project, save_vectors
from w2v_core.lessons.lesson import parse_lesson
from w2v_core.start_file import StartFile
from w2v_ui.paths import ASSETS
from w2v_ui.state import link
from w2v_ui.state.visitor import Visitor


@pytest.fixture
def path(tmp_path):
    save_vectors(english.vectors().first(3000), tmp_path / "start.bin")
    return tmp_path / "start.bin"


def test_a_link_takes_english_and_no_path(path):
    visitor = Visitor()
    assert not link.follow(visitor, {"start": "english"})
    assert link.parameters(visitor)["start"] == "english" and not visitor.workspace.private
    (problem,) = link.follow(visitor, {"start": str(path)})
    assert "one of random, english" in problem and visitor.settings.start == "random"


def test_a_lesson_takes_english_and_no_path(path):
    def lesson_from(start):
        text = (ASSETS / "lessons" / "02-negatives.md").read_text(encoding="utf-8")
        return parse_lesson(text.replace("[[runs]]", f"[[runs]]\nstart = '{start}'"))

    assert {run.settings.start for run in lesson_from("english").runs} == {"english"}
    with pytest.raises(InputError, match="one of random, english"):
        lesson_from(path)


def test_an_upload_is_private_outlasts_a_reload_and_can_be_forgotten():
    visitor, file = Visitor(), StartFile("secret.vec", english.vectors().first(9))
    visitor.change(start=file)
    address = link.parameters(visitor, resolved=True)
    assert visitor.workspace.private and "secret" not in str(address)
    assert not link.follow(visitor, address) and visitor.settings.start is file
    visitor.forget_text()
    assert visitor.settings.start == "random" and not visitor.workspace.private


def test_a_project_trains_again_from_a_file_that_is_gone(path, tmp_path):
    project = open_project("grammar", start=path, epochs=1)
    project.save(tmp_path / "saved.w2v")
    path.unlink()
    again = open_project(tmp_path / "saved.w2v", epochs=2).run
    assert np.array_equal(again.snapshots[0].centre, project.run.snapshots[0].centre)
