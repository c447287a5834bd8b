"""What every model must do, on each of its engines."""

import subprocess
import sys
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
import torch

import w2v_core
from w2v_core.corpus.builtin import synthetic
from w2v_core.corpus.corpus import Corpus
from w2v_core.cosines import group_cosines
from w2v_core.project import Project, open_places
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.theory.optimum import loss_floor
from w2v_core.training import run as run_module
from w2v_core.training.cost import estimate_bytes
from w2v_core.training.models import OBJECTIVES, OF_A_MODEL, RELATIVES, build_model, model_of
from w2v_core.training.run import Run

CORPUS = synthetic.grammar(Settings(sentences=100))
KINDS = [Settings(objective=name) for name in OBJECTIVES] + [Settings(model=n) for n in RELATIVES]
ON_EACH_ENGINE = [kind.replace(engine=e.name) for kind in KINDS for e in model_of(kind).engines]
OTHER_VALUES = {
    "k": 2, "window": 1, "exponent": 0.0, "dim": 8, "epochs": 1,
    "learning_rate": 0.002, "subsample": 0.003, "seed": 1, "architecture": "cbow",
    "smoothing": 1.0, "x_max": 100, "fit_zeros": False,
}  # fmt: skip
CHOOSE_THE_CODE = {"workers", "start", "engine", "objective", "mistake"}


def named(settings):
    return " ".join(settings.changed().values())


@pytest.fixture(params=ON_EACH_ENGINE, ids=named)
def settings(request):
    return request.param.replace(epochs=2)


def only(wanted):
    chosen = [each.replace(epochs=2) for each in ON_EACH_ENGINE if wanted(model_of(each))]
    names = [named(each.replace(epochs=None)) for each in chosen]
    return pytest.mark.parametrize("settings", chosen, ids=names)


def train(settings, corpus=CORPUS, snapshots=2):
    return finish(Run(corpus, settings, snapshots).steps())


def test_the_settings_offer_what_is_registered():
    knobs = Settings.knobs()
    assert set(knobs["objective"].choices) == set(OBJECTIVES)
    assert set(knobs["model"].choices) == {"word2vec", *RELATIVES}
    assert {each.engine for each in ON_EACH_ENGINE} == set(knobs["engine"].choices)
    assert set().union(*(model_of(kind).knobs for kind in KINDS)) == OF_A_MODEL
    assert set(OTHER_VALUES) == OF_A_MODEL - CHOOSE_THE_CODE


def test_it_separates_the_topics(settings):
    corpus = synthetic.grammar(Settings())
    labels = corpus.groupings["topic"].labels
    has_cbow = "architecture" in model_of(settings).knobs
    for architecture in ["skipgram", "cbow"][: 1 + has_cbow]:
        run = train(settings.replace(epochs=None, window=10, architecture=architecture), corpus)
        assert run.vectors.words == corpus.words
        assert run.vectors.matrix is run.latest.centre
        assert group_cosines(run.snapshots[0].centre, labels).gap < 0.1
        assert group_cosines(run.vectors.matrix, labels).gap > 0.2


@only(lambda model: "learning_rate" in model.knobs)
def test_its_loss_starts_where_it_says(settings):
    idle = train(settings.replace(learning_rate=0.0001, epochs=1))
    moved = 0.01 if idle.model.predicts else 0.05  # GloVe's biases learn twenty times as fast
    assert idle.latest.loss == pytest.approx(idle.untrained_loss, rel=moved)


def test_its_loss_falls_towards_its_floor(settings):
    run = train(settings.replace(epochs=30))
    floor = loss_floor(CORPUS, run.settings) or 0
    assert floor < run.latest.loss < (floor + run.untrained_loss) / 2


def test_it_reports_as_many_loss_parts_as_it_names(settings):
    run = train(settings)
    assert (run.latest.positive_loss > 0) + (run.latest.negative_loss > 0) == len(
        run.model.loss_parts
    )


def test_a_setting_matters_only_if_it_is_one_of_its_knobs(settings):
    run = train(settings)
    ignored = {"start": "english", "objective": "softmax", "mistake": "no_minus", "engine": "torch"}
    ignored = {name: value for name, value in ignored.items() if name not in run.model.knobs}
    matters = {
        name
        for name, value in (OTHER_VALUES | ignored).items()
        if not np.array_equal(
            run.latest.centre, train(settings.replace(**{name: value})).latest.centre
        )
    }
    assert matters == run.model.knobs - CHOOSE_THE_CODE


def test_looking_and_pausing_change_nothing(settings, monkeypatch):
    straight = train(settings)
    monkeypatch.setattr(run_module, "TURN_SECONDS", 0)
    watched = train(settings, snapshots=45)
    assert len(straight.snapshots) == 2 < len(watched.snapshots)
    assert np.array_equal(straight.latest.centre, watched.latest.centre)
    assert np.array_equal(straight.latest.context, watched.latest.context)
    assert not np.array_equal(watched.snapshots[1].centre, watched.latest.centre)


def test_its_progress_only_grows(settings):
    fractions = [progress.fraction for progress in Run(CORPUS, settings).steps()]
    assert fractions == sorted(fractions) and 0 <= fractions[0] < fractions[-1] <= 1


def test_the_least_text_and_words_that_never_occur_give_finite_vectors(settings):
    two_words = Corpus.from_sentences("", [["a", "b"]])
    for corpus in two_words, replace(two_words, words=("a", "b", "unused")):
        assert np.isfinite(train(settings.replace(window=15), corpus).vectors.matrix).all()


@pytest.mark.parametrize("model", Settings.knobs()["model"].choices)
def test_a_project_file_keeps_its_run(model, tmp_path):
    run = w2v_core.train("grammar", model=model, sentences=100)
    Project("grammar", settings=run.chosen, run=run).save(tmp_path / "kept.w2v")
    opened = finish(open_places(tmp_path / "kept.w2v", {})).run
    assert opened.done and opened.model is run.model and opened.settings == run.settings
    assert np.array_equal(opened.vectors.matrix, run.vectors.matrix)


@only(lambda model: model in OBJECTIVES.values())
def test_a_words_row_of_the_second_table_is_its_own_if_it_says_so(settings):
    run = Run(CORPUS, settings)
    module = build_model(run.settings, CORPUS.counts, run.latest.centre, run.latest.context)
    sum(module.loss(torch.tensor([0]), torch.tensor([3]), torch.tensor([[4]]))).backward()
    pull = -module.context.weight.grad[3].numpy() @ run.latest.centre[0]
    assert (pull > 0) == run.model.second_table_holds_words


def test_its_memory_estimate_covers_its_arrays(settings):
    """torch's tensors cannot be traced, so only an engine without them is held from below too.

    A table of counts has a size that can only be guessed beforehand.
    """
    ids = np.random.default_rng(0).permutation(20_000).astype(np.int32) % 4000
    corpus = Corpus("wide", tuple(map(str, range(4000))), ids, np.arange(0, 20_001, 20))
    settings = settings.replace(dim=64, epochs=1, architecture="cbow")
    train(settings)  # imports
    tracemalloc.start()
    run = train(settings, corpus, snapshots=8)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    estimate, slack = estimate_bytes(corpus, run.settings, 8), 1.2 if run.model.predicts else 2
    assert peak <= estimate
    assert not run.engine.is_quick or estimate < slack * peak


def test_the_torch_engine_needs_nothing_of_the_fast_one():
    program = f"""
import sys, w2v_core
for kind in {[kind.changed() for kind in KINDS]}:
    w2v_core.train("topics", engine="torch", epochs=1, **kind)
assert not [name for name in sys.modules if name.startswith(("w2v_core.training.fast", "numba"))]
"""
    subprocess.run([sys.executable, "-c", program], check=True)
