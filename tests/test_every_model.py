"""The model is an ordinary setting: in links, sweeps, commands and on the pages."""

import ast
import csv

import pytest

import w2v_core
from tests.test_pages import button, opened
from w2v_core.corpus.builtin.synthetic import grammar
from w2v_core.experiments import sweep_report
from w2v_core.experiments.sweep import Sweep
from w2v_core.experiments.sweep_plan import Plan, SwitchedOff
from w2v_core.formats.snippet import snippet
from w2v_core.measures.retraining import halves, retrain
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.training.models import from_counts
from w2v_ui.cli import main
from w2v_ui.state import link
from w2v_ui.state.visitor import Visitor

FROM_COUNTS = pytest.mark.parametrize("model", ["counts", "glove"])


def swept(plan, **chosen):
    settings = Settings(sentences=300, **chosen)
    return finish(Sweep("grammar", grammar(settings), settings, plan).steps())


def test_a_setting_is_shown_only_where_it_applies_and_comes_back_unchanged():
    visitor = Visitor()
    assert not link.follow(visitor, {"model": "glove", "k": "9"})
    assert visitor.shows("x_max") and not visitor.shows("k", "start", "smoothing")
    visitor.change(model="word2vec")
    assert visitor.shows("k") and visitor.value("k") == 9 and not visitor.shows("x_max")


def test_a_released_link_to_a_broken_model_of_six_checks_still_opens_it():
    visitor = Visitor()
    assert not link.follow(visitor, {"model": "No negatives"})
    assert (visitor.choices["checked"], visitor.settings.model) == ("No negatives", "word2vec")


@FROM_COUNTS
def test_a_sweep_over_models_leaves_each_its_own_automatic_settings(model):
    sweep = swept(Plan("model", ("word2vec", model), seeds=2), model=model, k=9)
    rows = list(csv.DictReader(sweep_report.to_csv(sweep).splitlines()))
    assert [(row["model"], row["k"]) for row in rows[1:3]] == [("word2vec", "9"), (model, "")]
    assert ("x_max" in rows[0]) == (model == "glove")
    for point in sweep.points:
        alone = Settings(model=point.value, k=9, sentences=300)
        alone = w2v_core.train("grammar", **alone.changed()).settings
        assert point.measures and point.settings.replace(seed=0, corpus_seed=0) == alone
    assert sweep_report.OTHER_LOSSES in sweep_report.caveats(
        sweep, sweep_report.loss_quantity(sweep)
    )
    for kind in ("gap", "purity"):
        notes = sweep_report.caveats(sweep, sweep_report.Quantity(kind, "topic"))
        assert (sweep_report.OTHER_GAPS in notes) == (kind == "gap")


@pytest.mark.parametrize(
    ("setting", "model", "needs"), [("k", "counts", "word2vec"), ("x_max", "word2vec", "glove")]
)
def test_a_sweep_of_another_models_setting_names_that_model(setting, model, needs):
    with pytest.raises(SwitchedOff, match=f"Set model to {needs} first"):
        swept(Plan.parse(setting), model=model)


@FROM_COUNTS
def test_the_exported_code_names_only_settings_that_apply(model):
    run = w2v_core.train("topics", model=model, k=9)
    call = ast.parse(snippet(run, "topics", (), "dog")).body[1].value
    keywords = {word.arg: word.value.value for word in call.keywords}
    assert keywords.keys() <= run.model.knobs | {"model"}
    assert (w2v_core.train("topics", **keywords).vectors.matrix == run.vectors.matrix).all()


def test_the_command_says_which_flags_it_ignores(capsys):
    main(["train", "topics", "--model", "counts", "--k", "9", "--window", "3"])
    printed = capsys.readouterr()
    assert "counts: window 3, dim 16, smoothing 0.75\nshare unexplained 1.000" in printed.out
    assert printed.err == "w2v: --k makes no difference to this model.\n"


@FROM_COUNTS
def test_overfitting_says_why_not_and_offers_word2vec(model):
    page, visitor = opened("experiments.held_out.show", {"model": model, "train_for": "5"})
    assert "predicts nothing" in page.info[0].value
    assert not button(page, "Use word2vec").click().run().exception
    assert visitor.jobs["held_out"].result


@FROM_COUNTS
@pytest.mark.parametrize("section", ["update", "noise", "architectures"])
def test_inside_says_that_it_shows_word2vec(model, section):
    page, visitor = opened(f"inside.{section}.show", {"model": model, "corpus": "topics"})
    said = " ".join(each.value for each in [*page.info, *page.caption])
    assert "word2vec" in said or "draws no negatives" in said
    assert not page.error and visitor.settings.model == model


def test_the_verdict_retrains_the_same_glove_on_half_the_text(monkeypatch):
    monkeypatch.setattr(from_counts, "SHORT_TEXT", 3000)
    run = w2v_core.train("topics", model="glove")
    half = finish(retrain(run, halves(run.corpus)[0], 1))
    assert len(half.corpus.tokens) < 3000 < len(run.corpus.tokens)
    assert (half.settings.fit_zeros, half.settings.x_max) == (False, 10)
