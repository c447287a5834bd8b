"""The steps of Relatives, drawn without a browser."""

import re
import threading
import time

import pytest

from tests.test_pages import button, opened
from w2v_core.context import stored
from w2v_ui.relatives import STEPS, getting
from w2v_ui.server import launch
from w2v_ui.state import link

HOSTILE = "<b>cats</b> chase *mice* and [dogs](x) chase cats. " * 30


def step(name, text=None, **address):
    return opened(f"relatives.{name}.show", address, text)


@pytest.mark.parametrize("model", ["word2vec", "glove"])
@pytest.mark.parametrize("text", [None, HOSTILE], ids=["grammar", "own"])
@pytest.mark.parametrize("name", STEPS.values())
def test_every_step_opens_offline_whatever_the_text_and_the_model(downloads, name, text, model):
    page, _ = step(name, text, model=model, stage="svd", cell="99,99", read="9x")
    assert not (page.error or page.warning or downloads)


def test_only_a_click_on_the_stated_size_starts_the_download(downloads, monkeypatch):
    monkeypatch.setattr(launch, "serves_others", lambda: False)
    page, _ = step("context", layer="3")
    assert not page.run().exception and not downloads
    button(page, "Download 268 MB").click().run()
    assert len(downloads) == 1 and "Could not download" in page.error[0].value


def test_on_a_classroom_server_no_visitor_can_start_it(downloads, monkeypatch):
    monkeypatch.setattr(launch.OPTIONS, "classroom", True)
    page, _ = step("context")
    assert not any("Download" in each.label for each in page.button)
    assert any("`w2v transformer`" in each.value for each in page.markdown)


def test_new_sentences_choose_their_word_and_are_shared_with_nobody(transformer):
    page, visitor = step("context")
    page.text_area[0].set_value("The bat flew.\nA bat squeaked.\n\nHe swung the bat.")
    assert not button(page, "Read them").click().run().exception
    job = visitor.jobs["inside_uses"]
    assert [(use.word, use.group) for use in job.result.uses] == [("bat", 0)] * 2 + [("bat", 1)]
    assert not job.shared


def test_a_link_quotes_no_word_of_an_upload(downloads):
    _, visitor = step("fit", HOSTILE, focus="chase")
    assert visitor.on_screen["focus"] == "chase" and "focus" not in link.parameters(visitor)


def test_stop_ends_the_download(downloads, monkeypatch):
    begun, ended = threading.Event(), threading.Event()

    def endless(*_, tqdm_class, **__):
        meter = tqdm_class(total=1)
        begun.set()
        try:
            while True:
                meter.update(1)
                time.sleep(0.01)
        finally:
            ended.set()

    monkeypatch.setattr(launch, "serves_others", lambda: False)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", endless)
    page, visitor = step("context")
    visitor.jobs.start(getting.SLOT, stored.REVISION, stored.download)
    assert begun.wait(30)
    visitor.jobs.stop(getting.SLOT)
    assert button(page.run(), "Download 268 MB") and ended.wait(10)


def test_each_models_scores_stand_under_its_own_name(downloads):
    """On a phone the columns stack, and a row of scores apart would lose its names."""
    page, _ = step("fit")
    for column, title in zip(page.columns, ["Counting", "GloVe", "word2vec"], strict=True):
        assert title in column.markdown[0].value
        assert "to make" in column.get("html")[-1].proto.body


def test_the_nearest_words_leave_out_those_too_rare_to_trust(downloads):
    text = "cats chase mice. dogs chase cats. " * 9000 + "ocelots chase mice. " * 5
    page, visitor = step("fit", text, focus="cats")
    assert "ocelots" in visitor.workspace.run.corpus.ids
    nearest = [each.proto.body for each in page.get("html") if "is nearest to" in each.proto.body]
    assert len(nearest) == 3 and not any("ocelots" in line for line in nearest)


def test_the_share_of_a_word_is_worked_out_too(downloads):
    page, _ = step("count", stage="ppmi")
    working = next(each.proto.body for each in page.get("html") if "PMI = " in each.proto.body)
    own, meetings, share = re.search(r"([\d,]+) ÷ ([\d,]+)</td><th>([\d.]+)", working).groups()
    own, meetings = (int(number.replace(",", "")) for number in (own, meetings))
    assert own / meetings == pytest.approx(float(share), rel=1e-3)
    assert meetings == 2000 * 9 * 8  # in each sentence of 9 words, all meet all the others
