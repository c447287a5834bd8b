import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from w2v_core.settings import Settings
from w2v_ui.server import network
from w2v_ui.state import link
from w2v_ui.state.visitor import Visitor
from w2v_ui.state.workspace import Text


def arrive(address):
    visitor = Visitor()
    return visitor, link.follow(visitor, address)


def test_a_link_carries_corpus_settings_and_view():
    sender = Visitor()
    sender.use_source("topics")
    sender.change(k=0, exponent=-0.25, seed=9, ambiguous=True, axes=3, word="dog", controls="k")
    receiver, problems = arrive(link.parameters(sender))
    assert not problems
    assert (receiver.workspace.source, receiver.settings, receiver.view) == (
        "topics",
        sender.settings,
        sender.view,
    )


def test_a_link_never_quotes_an_upload():
    sender = Visitor()
    sender.use_text(Text(files=[("diary.txt", b"secret")]))
    sender.change(word="secret", stop_words="secret", k=3)
    assert link.parameters(sender) == {"corpus": "own", "k": "3"}
    sender.workspace.use_corpus(None, None)
    sender.use_source("grammar")
    sender.on_screen["near"] = "secret"
    assert "secret" not in str(link.parameters(sender))


def test_the_good_parts_of_a_mangled_link_are_kept():
    visitor, problems = arrive({"corpus": "gramm", "k": "999", "window": "4", "controls": "kk"})
    assert (visitor.workspace.source, visitor.settings) == ("grammar", Settings(window=4))
    assert visitor.shows("k")
    assert len(problems) == 3


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(some.dictionaries(some.sampled_from(sorted(link.PARAMETERS)), some.text(max_size=8)))
def test_any_link_opens_and_its_repair_is_clean(address):
    visitor, _ = arrive(address)
    again, problems = arrive(link.parameters(visitor))
    assert not problems and again.settings == visitor.settings


@pytest.mark.parametrize(
    ("listening_on", "opened_as", "shared_as"),
    [
        ("0.0.0.0", "http://localhost:8501/w2v/inside", "http://192.0.2.7:8501/w2v/inside"),
        ("0.0.0.0", "https://school.example/w2v/", "https://school.example/w2v/"),
        ("localhost", "http://localhost:8501/", "http://localhost:8501/"),
    ],
)
def test_share_uses_an_address_that_others_can_reach(
    monkeypatch, listening_on, opened_as, shared_as
):
    monkeypatch.setattr(network, "local_addresses", lambda: ["192.0.2.7"])
    monkeypatch.setattr(network.config, "is_manually_set", lambda option: False)
    monkeypatch.setattr(network.config, "get_option", {"server.address": listening_on}.get)
    assert network.for_others(opened_as) == shared_as


def test_a_lessons_settings_do_not_follow_the_student_to_their_own_text():
    student = Visitor()
    student.workspace.borrow(k=0, window=1)
    student.change(window=3)
    student.use_text(Text(files=[("mine.txt", b"some text")]))
    assert student.settings == Settings(window=3)


def test_a_released_link_to_a_moment_of_inside_still_opens_there():
    visitor, problems = arrive({"moment": "12.5%"})
    assert not problems and visitor.view.paused == 0.125
