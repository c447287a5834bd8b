"""What every model must do, on each of its engines."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
import torch

from w2v_core.corpus.builtin import synthetic
from w2v_core.corpus.corpus import Corpus
from w2v_core.cosines import group_cosines
from w2v_core.settings import MAIN, TRAINING, Settings
from w2v_core.steps import finish
from w2v_core.theory.optimum import loss_floor
from w2v_core.training import run as run_module
from w2v_core.training.cost import estimate_bytes
from w2v_core.training.models import OBJECTIVES as MODELS
from w2v_core.training.models import build_model
from w2v_core.training.run import Run

CORPUS = synthetic.grammar(Settings(sentences=100))
OTHER_VALUES = {
    "k": 2, "window": 1, "exponent": 0.0, "dim": 8, "epochs": 1,
    "learning_rate": 0.002, "subsample": 0.003, "seed": 1, "architecture": "cbow",
}  # fmt: skip


@pytest.fixture(
    params=[(name, engine.name) for name, model in MODELS.items() for engine in model.engines],
    ids=" on ".join,
)
def settings(request):
    objective, engine = request.param
    return Settings(objective=objective, engine=engine, epochs=2)


def train(settings, corpus=CORPUS, snapshots=2):
    return finish(Run(corpus, settings, snapshots).steps())


def test_the_settings_offer_what_is_registered():
    assert set(Settings.knobs()["objective"].choices) == set(MODELS)
    assert set(Settings().values(MAIN, TRAINING)) - set(OTHER_VALUES) == {"workers"}


@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
def test_it_separates_the_topics(settings, architecture):
    corpus = synthetic.grammar(Settings())
    run = train(settings.replace(epochs=None, window=10, architecture=architecture), corpus)
    labels = corpus.groupings["topic"].labels
    assert run.vectors.words == corpus.words
    assert group_cosines(run.snapshots[0].centre, labels).gap < 0.1
    assert group_cosines(run.vectors.matrix, labels).gap > 0.2


def test_its_loss_starts_where_it_says_and_falls_towards_its_floor(settings):
    idle, run = train(settings.replace(learning_rate=0.0001)), train(settings.replace(epochs=30))
    assert idle.latest.loss == pytest.approx(run.untrained_loss, rel=0.01)
    floor = loss_floor(CORPUS, run.settings)
    assert floor < run.latest.loss < (floor + run.untrained_loss) / 2


def test_it_reports_the_loss_parts_that_it_names(settings):
    run = train(settings)
    for part in "positive", "negative":
        assert (getattr(run.latest, f"{part}_loss") > 0) == (part in run.model.loss_parts)


@pytest.mark.parametrize("name", OTHER_VALUES)
def test_a_setting_matters_only_if_it_is_one_of_its_knobs(settings, name):
    run, changed = train(settings), train(settings.replace(**{name: OTHER_VALUES[name]}))
    assert np.array_equal(run.latest.centre, changed.latest.centre) != (name in run.model.knobs)


def test_looking_and_pausing_change_nothing(settings, monkeypatch):
    straight = train(settings)
    monkeypatch.setattr(run_module, "TURN_SECONDS", 0)
    watched = train(settings, snapshots=45)
    assert len(straight.snapshots) == 2 < len(watched.snapshots)
    assert np.array_equal(straight.latest.centre, watched.latest.centre)
    assert np.array_equal(straight.latest.context, watched.latest.context)
    assert not np.array_equal(watched.snapshots[1].centre, watched.latest.centre)


def test_a_words_row_of_the_second_table_is_its_own_if_it_says_so(settings):
    run = Run(CORPUS, settings)
    module = build_model(run.settings, CORPUS.counts, run.latest.centre, run.latest.context)
    sum(module.loss(torch.tensor([0]), torch.tensor([3]), torch.tensor([[4]]))).backward()
    pull = -module.context.weight.grad[3].numpy() @ run.latest.centre[0]
    assert (pull > 0) == run.model.second_table_holds_words


def test_its_memory_estimate_covers_its_arrays(settings):
    """torch's tensors cannot be traced, so only an engine without them is held from below too."""
    ids = np.random.default_rng(0).permutation(20_000).astype(np.int32) % 4000
    corpus = Corpus("wide", tuple(map(str, range(4000))), ids, np.arange(0, 20_001, 20))
    settings = settings.replace(dim=64, epochs=1, architecture="cbow")
    train(settings)  # imports
    tracemalloc.start()
    run = train(settings, corpus, snapshots=8)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak <= estimate_bytes(corpus, run.settings, 8)
    assert run.engine.uses_adam or estimate_bytes(corpus, run.settings, 8) < 1.2 * peak


def test_the_torch_engine_needs_nothing_of_the_fast_one():
    program = f"""
import sys, w2v_core
for objective in {list(MODELS)}:
    w2v_core.train("topics", engine="torch", objective=objective, epochs=1)
assert not [name for name in sys.modules if name.startswith(("w2v_core.training.fast", "numba"))]
"""
    subprocess.run([sys.executable, "-c", program], check=True)
