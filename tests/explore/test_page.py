"""The Explore page, drawn without a browser."""

import json
import re
import time

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

import w2v_core
from w2v_core import slurs
from w2v_core.queries.rarity import least_uses, trusted_neighbours
from w2v_ui.explore import examples, figures, how_sure
from w2v_ui.explore.subject import Subject
from w2v_ui.player import component, still
from w2v_ui.state import link
from w2v_ui.state.visitor import Visitor

RELEASED = ("neighbours", "analogy", "axes", "odd_one", "raw", "sentences")
RELEASED += ("map_check", "scores", "export")


def draw():
    from w2v_ui.explore import source, tabs
    from w2v_ui.state.visitor import me
    from w2v_ui.widgets import choices, incoming

    me().this_rerun.clear()
    incoming.show()
    if subject := source.choose():
        tabs.show(subject)
    choices.forget_undrawn()


def opened(address=None, visitor=None, arrives_on="explore"):
    visitor = visitor or Visitor()
    if address:
        assert not link.follow(visitor, address, arrives_on)
    page = AppTest.from_function(draw, default_timeout=120)
    page.session_state["visitor"] = visitor
    assert not page.run().exception
    return page, visitor


def source_of(page):
    return page.session_state["explore_source"]


def resampled(page, visitor):
    assert visitor.jobs[how_sure.SLOT].finished.wait(60)
    assert not page.run().exception
    return page


def captions(page):
    return " ".join(caption.value for caption in page.caption)


@pytest.fixture(autouse=True)
def drawn(monkeypatch):
    """What each map and chart was last given, by its key."""
    charts = {}

    def mount(module, data, key, on_request=None):
        charts[key] = json.loads(component.encode(data))

    monkeypatch.setattr(figures, "mount", mount)
    monkeypatch.setattr(still, "mount", mount)
    return charts


def test_a_newcomer_gets_english_with_its_credit_and_nothing_is_trained(drawn):
    page, visitor = opened({"corpus": "grammar"}, arrives_on="")
    assert source_of(page) == "english" and "CC BY-SA" in captions(page)
    assert not visitor.jobs.names()
    page.text_input[0].set_value("Volcano").run()
    assert drawn["neighbourhood"]["words"][0] == "volcano"
    assert "lava" in drawn["neighbourhood"]["words"]
    page, _ = opened(link.parameters(visitor, resolved=True))
    assert (source_of(page), page.text_input[0].value) == ("english", "Volcano")


@pytest.mark.parametrize("has_looked", [False, True])
@pytest.mark.parametrize(
    ("act", "source"),
    [
        (lambda visitor: visitor.change(k=3), "grammar"),
        (lambda visitor: visitor.use_source("topics"), "topics"),
        (lambda visitor: visitor.workspace.bring([("a.txt", b"The dog ate a bone. " * 50)]), "own"),
    ],
)
def test_english_gives_way_to_the_visitors_own_choice(act, source, has_looked):
    visitor = opened()[1] if has_looked else Visitor()
    act(visitor)
    assert source_of(opened(visitor=visitor)[0]) == source


@pytest.mark.parametrize("address", [{"corpus": "grammar"}, {"tool": "neighbours", "near": "dog"}])
def test_a_link_that_names_no_vectors_shows_the_run(address):
    for visitor in (Visitor(), opened()[1]):
        page, _ = opened(address, visitor)
        assert (source_of(page), page.text_input[0].value) == ("grammar", "dog")
        assert "vectors" not in link.parameters(visitor)


@pytest.mark.parametrize("source", [{"vectors": "english"}, {"corpus": "grammar"}])
@pytest.mark.parametrize("tool", [*RELEASED, "bias"])
def test_every_tool_opens_on_an_answer(tool, source):
    page, visitor = opened(source | {"tool": tool, "projection": "pca"})
    assert len(page.tabs) == 6 and link.parameters(visitor)["tool"] == tool
    if (tool, source) != ("scores", {"corpus": "grammar"}):
        assert not [*page.info, *page.warning, *page.error]


def test_the_famous_analogy_is_one_click_from_a_corpus_without_it():
    page, _ = opened({"corpus": "grammar", "tool": "analogy"})
    next(button for button in page.button if "on english" in button.label).click().run()
    assert page.subheader[0].value.replace("\\", "") == "king − man + woman ≈ queen"


def test_answers_come_first_and_then_say_how_often_they_hold(drawn, monkeypatch):
    gate, real = [], how_sure.resampled_vectors

    def held_back(run):
        while not gate:
            time.sleep(0.01)
            yield w2v_core.steps.Progress(0, "")
        return (yield from real(run))

    monkeypatch.setattr(how_sure, "resampled_vectors", held_back)
    page, visitor = opened({"corpus": "grammar", "seed": "431"})
    assert [column["name"] for column in drawn["neighbours"]["columns"]] == ["uses"]
    next(button for button in page.button if button.label == "Stop").click().run()
    assert visitor.jobs.stopped(how_sure.SLOT)
    gate.append(True)
    next(button for button in page.button if button.label == "Continue").click().run()
    resampled(page, visitor)
    assert drawn["neighbours"]["columns"][1]["texts"][0] == "in 10 of 10"
    assert "head start" not in captions(page)
    opened({"corpus": "grammar", "seed": "431", "tool": "axes"}, visitor)
    assert np.shape(drawn["word_axes"]["errors"]) == (len(drawn["word_axes"]["words"]), 2)
    assert np.min(drawn["word_axes"]["errors"]) > 0


def test_long_resampling_waits_to_be_asked_and_a_head_start_is_owned_up_to(monkeypatch):
    monkeypatch.setattr(how_sure, "estimate_seconds", lambda run: 60)
    page, visitor = opened({"corpus": "grammar", "start": "english", "sentences": "200"})
    assert how_sure.SLOT not in visitor.jobs.names()
    next(button for button in page.button if "How sure" in button.label).click().run()
    assert "same head start" in captions(resampled(page, visitor))


def test_lists_that_are_half_filled_in_are_no_error():
    page, _ = opened({"vectors": "english", "tool": "bias"})
    page.text_area[1].set_value("").run()
    assert "two groups of words" in page.info[0].value and not [*page.error, *page.warning]


def test_edited_lists_are_tested_and_go_into_the_link():
    page, visitor = opened({"vectors": "english", "tool": "bias"})
    size, p = (metric.value for metric in page.metric)
    assert float(size) > 0.8 and float(p.strip("< ")) < 0.05
    first, second = (box.value for box in page.text_area[2:])
    page.text_area[2].set_value(second)
    page.text_area[3].set_value(first).run()
    assert page.metric[0].value == f"−{size}" and "does not show" in captions(page)
    assert opened(link.parameters(visitor))[0].metric[0].value == f"−{size}"


@pytest.mark.parametrize("tool", ["neighbours", "analogy", "axes", "raw", "sentences", "map_check"])
def test_no_opening_example_shows_a_slur_but_one_can_be_looked_up(tool, drawn, monkeypatch):
    corpus = w2v_core.train("grammar", sentences=400, epochs=1).corpus
    text = "\n".join(corpus.sentence_text(i) + "." for i in range(corpus.sentence_count))

    def shown():
        drawn.clear()
        visitor = Visitor()
        visitor.workspace.bring([("mine.txt", text.encode())])
        page, _ = opened({"tool": tool, "projection": "pca"}, visitor)
        words = [word for chart in drawn.values() for word in chart["words"]]
        words += [box.value for box in page.text_input] + [h.proto.body for h in page.get("html")]
        return page, " ".join(words)

    nouns = set(re.findall(r"\w+", shown()[1])) & {corpus.words[i] for i in corpus.map_words[:30]}
    banned = sorted(nouns)[::2]
    monkeypatch.setattr(slurs, "FINGERPRINTS", {slurs.fingerprint(word) for word in banned})
    page, words = shown()
    assert banned and not slurs.is_slur(words)
    if tool == "neighbours":
        page.text_input[0].set_value(banned[0]).run()
        assert drawn["neighbours"]["title"] == f"Nearest to “{banned[0]}”"


def test_freedom_leads_with_liberty_and_democracy_and_no_example_is_rare():
    run = w2v_core.train("speeches")
    vectors, subject = run.vectors, Subject("speeches", run.vectors, {}, run, built_in=True)
    near = trusted_neighbours(vectors, vectors.find(examples.word(subject)), 2).trusted
    assert {match.word for match in near} == {"liberty", "democracy"}
    ends, placed = examples.axes(subject)
    asked = [*ends, placed, examples.odd_ones(subject), examples.to_compare(subject)]
    asked += [word for words in examples.analogies(subject) for word in words]
    uses = [vectors.counts[vectors.find(word)] for word in " ".join(asked).split()]
    assert min(uses) >= least_uses(vectors) == 50


@pytest.mark.parametrize(
    "typed",
    [
        {"tool": "neighbours", "near": "Doggy"},
        {"tool": "analogy", "a": "doggy", "b": "dog", "c": "choirs"},
        {"tool": "axes", "left": "doggy", "placed": "choirs dog"},
        {
            "tool": "bias",
            "group_1": "doggy dogs",
            "group_2": "choirs choirr",
            "end_1": "dog",
            "end_2": "choir",
        },
        {"tool": "odd_one", "among": "doggy dog choirs"},
        {"tool": "raw", "strips": "doggy dog", "centred": "true"},
        {"tool": "sentences", "sentence": "the doggy"},
    ],
    ids=lambda typed: typed["tool"],
)
def test_fasttext_builds_an_unknown_word_and_says_so(typed, drawn):
    page, visitor = opened({"corpus": "grammar", "model": "fasttext", **typed})
    if typed["tool"] in ("neighbours", "analogy", "axes", "bias"):
        resampled(page, visitor)
    assert re.search(r"\*\*doggy\*\*.* fastText built \w+ from", captions(page))
    strips = [chart.proto.spec for chart in page.get("plotly_chart")]
    assert not page.warning and "doggy" in json.dumps([drawn, strips])
