"""How long the server keeps the work of a visitor who has left."""

import gc
import weakref

import pytest

from w2v_ui.server import launch
from w2v_ui.state import visitors
from w2v_ui.state.visitor import Visitor
from w2v_ui.state.workspace import Attachment, Text


@pytest.fixture
def arrive(monkeypatch):
    monkeypatch.setattr(visitors, "_visitors", {})
    monkeypatch.setattr(visitors, "_left_at", {})

    def with_a_text(session):
        visitor = Visitor()
        visitor.use_text(Text(files=[(f"{session}.txt", b"words")]))
        visitors.seen(visitor, session)
        return visitor

    return with_a_text


@pytest.mark.parametrize(("serves_others", "is_kept"), [(False, True), (True, False)])
def test_work_is_kept_for_an_hour_in_a_class_and_for_good_at_home(
    arrive, monkeypatch, serves_others, is_kept
):
    monkeypatch.setattr(launch, "serves_others", lambda: serves_others)
    visitor = arrive("gone")
    for now in (0, 3599):
        visitors.clear_up(set(), now)
        assert visitors.find(visitor.key).workspace.text.name == "gone.txt"
    assert not visitor.jobs.present
    visitors.clear_up(set(), 3601)
    assert (visitors.find(visitor.key) is visitor) == is_kept
    assert bool(visitors.why_freed(visitor.key)) != is_kept


def test_those_who_left_longest_ago_go_first_and_are_told(arrive):
    late, early, here = map(arrive, ["late", "early", "here"])
    visitors.clear_up({"late", "here"}, 0)
    visitors.clear_up({"here"}, 10)
    text = weakref.ref(early.workspace.text)
    assert visitors.free_longest_gone()
    gc.collect()
    assert text() is None and "short of memory" in visitors.why_freed(early.key)
    assert visitors.find(late.key) is late
    assert visitors.free_longest_gone() and not visitors.free_longest_gone()
    assert visitors.find(here.key).workspace.text.name == "here.txt"


def test_forgetting_leaves_the_settings_and_nothing_that_quotes_the_text(arrive):
    visitor = arrive("diary")
    visitor.change(k=9, stop_words="secret", word="secret")
    visitor.workspace.attachments["vectors"] = Attachment("mine.vec", b"")
    text = weakref.ref(visitor.workspace.text)
    visitor.forget_text()
    assert text() is None and not visitor.workspace.holds_files
    assert (visitor.settings.changed(), visitor.view.word) == ({"k": 9}, "")


def test_a_copied_tab_goes_its_own_way(arrive):
    first = arrive("diary")
    second = first.duplicate()
    second.workspace.text.notes.groups = "pets: dog"
    second.change(k=9)
    assert second.key != first.key and second.workspace.text.name == "diary.txt"
    assert (first.workspace.text.notes.groups, first.settings.k) == ("", 5)
    second.forget_text()
    assert first.workspace.text.name == "diary.txt"
