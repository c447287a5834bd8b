"""Parts of pages, drawn for one visitor without a browser."""

import gc
import time
import weakref
from dataclasses import replace
from unittest.mock import Mock

import pytest
from streamlit.testing.v1 import AppTest

from w2v_core import memory
from w2v_core.corpus.builtin.synthetic import grammar
from w2v_core.settings import Settings
from w2v_core.steps import Progress, finish
from w2v_core.training.run import Run
from w2v_ui.experiments.compare import Pin
from w2v_ui.explore.figures import quotation
from w2v_ui.explore.subject import Subject
from w2v_ui.state import link
from w2v_ui.state.visitor import Visitor
from w2v_ui.widgets import waiting

QUICK = {"corpus": "topics", "values": "1,2", "seeds": "3"}
LONG = {"sweep": "epochs", "values": "999,1000", "seeds": "30"}


def draw():
    import importlib

    import streamlit as st

    from w2v_ui.state.visitor import me
    from w2v_ui.widgets import incoming

    me().this_rerun.clear()
    incoming.show()
    module, function = st.session_state["part"].rsplit(".", 1)
    getattr(importlib.import_module(f"w2v_ui.{module}"), function)(*st.session_state["arguments"])


def opened(part, address, text=None, arguments=()):
    visitor = Visitor()
    assert not link.follow(visitor, address)
    if text:
        visitor.workspace.bring([("mine.txt", text.encode())])
    page = AppTest.from_function(draw, default_timeout=120)
    page.session_state["visitor"], page.session_state["part"] = visitor, part
    page.session_state["arguments"] = arguments
    assert not page.run().exception
    return page, visitor


def endless():
    while True:
        time.sleep(0.001)
        yield Progress(0.0, "Never done")


def button(page, label):
    return next(button for button in page.button if button.label == label)


@pytest.fixture(scope="module")
def text():
    corpus = grammar(Settings(sentences=300))
    return "\n".join(corpus.sentence_text(i) + "." for i in range(corpus.sentence_count))


def test_a_link_hides_the_sweeps_widgets_and_keeps_their_values():
    page, visitor = opened("experiments.sweep.show", QUICK | {"controls": "none"})
    assert not [*page.selectbox, *page.text_input, *page.number_input, *page.button_group]
    plan = visitor.jobs["sweep"].work.plan
    assert (plan.values, plan.seeds) == ((1, 2), 3)


def test_a_link_hides_the_overfitting_sliders_and_keeps_their_values():
    address = {"controls": "none", "train_on": "20", "train_for": "2"}
    page, visitor = opened("experiments.held_out.show", address)
    assert not page.select_slider
    found = visitor.jobs["held_out"].result
    assert (found.training_sentences, found.epochs[-1]) == (20, 2)


def test_a_link_with_seeds_logs_no_warning(monkeypatch):
    from streamlit.elements.lib import policies

    monkeypatch.setattr(policies, "_shown_default_value_warning", False)
    page, _ = opened("experiments.sweep.show", QUICK | {"seed": "41"})
    assert page.number_input[0].value == 3
    assert not policies._shown_default_value_warning


def test_a_mangled_choice_falls_back_and_says_so():
    page, _ = opened("experiments.sweep.show", LONG | {"seeds": "many", "values": "1"})
    assert page.number_input[0].value == 5
    assert "seeds" in page.toast[0].value


@pytest.mark.parametrize("values", ["998,1000", "nonsense"])
def test_a_sweep_that_is_out_of_sight_stops(values):
    page, visitor = opened("experiments.sweep.show", LONG)
    visitor.job("sweep", "an earlier plan", endless)
    page.text_input[0].set_value(values).run()
    stopped = visitor.jobs.stopped("sweep")
    visitor.leave()
    assert stopped


def test_a_sweep_prepares_an_upload_again_only_if_there_is_room(text, monkeypatch):
    page, visitor = opened("experiments.sweep.show", {"sweep": "min_count", "values": "1,5"}, text)
    with monkeypatch.context() as full:
        full.setattr(memory.BUDGET, "limit", 0)
        full.setattr(memory, "TRIFLE", 0)
        page.number_input[0].set_value(3)
        page.text_input[0].set_value("1,2").run()
        assert "MB of memory" in page.error[0].value
    button(page, "Try again").click().run()
    assert not page.error and visitor.jobs["sweep"].result.done


def test_two_uploads_that_differ_only_in_rare_words_get_their_own_sweeps(text):
    address = {"sweep": "min_count", "values": "1,5", "seeds": "3", "min_count": "5"}
    page, visitor = opened("experiments.sweep.show", address, text + " Zebra yak.")
    first, digest = visitor.jobs["sweep"], visitor.workspace.corpus.digest
    visitor.workspace.bring([("mine.txt", f"{text} Quail newt.".encode())])
    page.run()
    assert visitor.workspace.corpus.digest == digest and visitor.jobs["sweep"] is not first


def test_a_text_that_was_refused_for_lack_of_room_can_be_brought_again(text, monkeypatch):
    def paste():
        page.session_state["part"] = "widgets.upload.text_picker"
        page.run().text_area[0].set_value(text)
        button(page, "Use this text").click().run()
        page.session_state["part"] = "widgets.current.corpus"
        return page.run()

    page, visitor = opened("widgets.current.corpus", {})
    paste()
    with monkeypatch.context() as full:
        full.setattr(memory.BUDGET, "limit", 0)
        full.setattr(memory, "TRIFLE", 0)
        visitor.change(min_count=2)
        assert "MB of memory" in page.run().error[0].value
    assert not paste().error


def test_compare_opens_on_the_last_change_though_the_corpus_was_built_twice():
    page, visitor = opened(
        "widgets.current.finished_run", {"corpus": "topics", "k": "3", "seed": "77"}
    )
    visitor.workspace.run = finish(Run(replace(visitor.workspace.corpus), visitor.settings).steps())
    visitor.change(k=4)
    page.session_state["part"] = "experiments.compare.show"
    assert not page.run().exception
    assert visitor.workspace.part(Pin).summary.settings.k == 3


def test_export_gives_the_code_for_a_run_that_holds_another_copy_of_the_corpus():
    page, visitor = opened("widgets.current.finished_run", {"corpus": "topics", "seed": "78"})
    visitor.workspace.corpus = visitor.jobs["corpus"].result = replace(visitor.workspace.corpus)
    assert visitor.workspace.run.corpus is not visitor.workspace.corpus
    page.session_state["part"] = "explore.export.show"
    page.session_state["arguments"] = [
        Subject("topics", visitor.workspace.run.vectors, {}, visitor.workspace.run)
    ]
    assert "seed=78" in page.run().code[0].value


def test_inside_drops_work_on_settings_that_have_changed():
    page, visitor = opened("inside.work.stop_all_but", {}, arguments=["breakage"])
    job = visitor.job("inside_breakage_3", "the earlier settings", endless)
    page.run()
    assert visitor.jobs in job.watchers
    visitor.change(k=9)
    page.run()
    watched = visitor.jobs in job.watchers
    visitor.leave()
    assert not watched


def test_a_quotation_marks_words_in_scripts_with_and_without_spaces():
    assert quotation("那行者道", ["行者"]) == "那<b>行者</b>道"
    assert quotation("<i>cat cat9 cats", ["cat"]) == "&lt;i&gt;<b>cat</b> cat9 cats"
    assert quotation("no words", []) == "no words"


def test_short_jobs_in_a_row_show_a_bar(monkeypatch):
    def short_job():
        time.sleep(waiting.SILENT_SECONDS / 3)
        yield Progress(1.0, "Short")

    def several():
        for n in range(8):
            waiting.result_of(f"short_{n}", n, short_job, "Short")

    bar = Mock()
    monkeypatch.setattr(waiting.st, "progress", bar)
    monkeypatch.setattr(waiting, "several", several, raising=False)
    opened("widgets.waiting.several", {})
    assert bar.called


@pytest.mark.parametrize("change", [{"sentences": 50}, {"objective": "softmax"}, {"topics": 2}])
def test_sender_and_receiver_of_a_shared_link_make_the_same_change_and_agree(change):
    sent, sender = opened("widgets.current.finished_run", {"window": "3"})
    sender.workspace.borrow(epochs=4)
    sent.run()
    received, receiver = opened("widgets.current.finished_run", link.parameters(sender, True))
    for page, visitor in ((sent, sender), (received, receiver)):
        visitor.change(**change)
        assert not page.run().error
    assert (receiver.settings, receiver.workspace.borrowed) == (sender.settings, {"epochs"})
    assert (receiver.workspace.run.latest.centre == sender.workspace.run.latest.centre).all()


def test_a_link_from_before_a_change_of_defaults_gives_its_own_run():
    _, visitor = opened("widgets.current.finished_run", {"dim": "7", "auto": "dim"})
    assert visitor.workspace.run.settings.dim == 7
    visitor.use_source("topics")
    assert visitor.settings.dim is None


def test_a_refused_upload_is_let_go_of_and_the_last_text_stays(text):
    page, visitor = opened("widgets.current.finished_run", {}, text)
    run = visitor.workspace.run
    visitor.workspace.bring([("empty.txt", b"")])
    refused = weakref.ref(visitor.workspace.incoming)
    assert "empty" in page.run().error[0].value
    gc.collect()
    assert refused() is None
    assert (visitor.workspace.text.name, visitor.workspace.run) == ("mine.txt", run)


def test_a_text_that_cannot_train_offers_the_way_back(text):
    page, visitor = opened("widgets.current.finished_run", {}, text)
    run = visitor.workspace.run
    visitor.workspace.bring([("list.txt", b"one\n\ntwo\n\nthree")])
    next(b for b in page.run().button if b.label.startswith("Carry on with mine")).click().run()
    assert not page.error and visitor.workspace.text.name == "mine.txt"
    assert (visitor.workspace.run.latest.centre == run.latest.centre).all()


def test_a_stand_in_for_a_refused_run_does_not_pass_for_it():
    too_slow = {"corpus": "speeches", "engine": "torch", "epochs": "1000"}
    page, visitor = opened("widgets.current.finished_run", too_slow)
    assert page.error[0].value.replace("\\", "").endswith("The run shown is on grammar.")
    assert visitor.workspace.run_text.name == visitor.workspace.run.corpus.name == "grammar"


def test_typed_groups_stay_with_their_text(text):
    page, visitor = opened("widgets.current.finished_run", {}, text)
    visitor.workspace.text.notes.groups = "pets: dog cat"
    visitor.workspace.bring([("other.txt", text.encode())])
    page.run()
    assert visitor.workspace.run_text.notes.groups == ""


def test_work_on_an_upload_or_a_stop_list_is_private(text):
    assert opened("widgets.current.run", {"seed": "901"})[1].jobs["run"].shared
    assert not opened("widgets.current.run", {}, text)[1].jobs["run"].shared
    assert (
        not opened("widgets.current.run", {"stop_words": "x", "seed": "902"})[1].jobs["run"].shared
    )
