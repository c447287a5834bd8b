import numpy as np
import pytest

from w2v_core.corpus import sizes
from w2v_core.corpus.builtin import synthetic
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.groups import from_labels
from w2v_core.cosines import group_cosines, purity
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.training.cost import estimate_seconds
from w2v_core.training.models import resolve
from w2v_core.training.run import Run

SIZES = np.geomspace(1, 1e9, 400).astype(int).tolist()
TRAINING_KNOBS = ("window", "dim", "epochs", "learning_rate", "subsample")


def articles(sentences=1500, seed=0):
    """Zipf's law, with one word in five from the sentence's topic, and that topic's label."""
    rng = np.random.default_rng(seed)
    labels = rng.integers(5, size=sentences)
    zipf = 1 / np.arange(1, 801)
    shared = rng.choice(800, (sentences, 20), p=zipf / zipf.sum())
    own = 800 + 100 * labels[:, None] + rng.integers(100, size=shared.shape)
    words = np.where(rng.random(shared.shape) < 0.2, own, shared)
    corpus = Corpus.from_sentences("articles", words.astype(str).tolist())
    return corpus, from_labels(corpus, labels, list("abcde"))


@pytest.mark.parametrize("name", sizes.BY_SIZE)
def test_every_size_gets_a_valid_value_close_to_its_neighbours(name):
    values = np.array([sizes.for_size(name, size) for size in SIZES])
    for value in set(values.tolist()):
        Settings(**{name: value})
    step = sizes.DIM_STEP if name == "dim" else 1 if name in sizes.WHOLE_NUMBERS else 0
    assert (np.abs(np.diff(values)) <= np.maximum(step, 0.15 * values[1:])).all()


def test_a_tiny_text_keeps_every_word_and_a_longer_one_never_keeps_rarer_words():
    counts = [sizes.min_count(size) for size in SIZES]
    assert counts[0] == 1 < counts[-1]
    assert counts == sorted(counts)


@pytest.mark.parametrize("model", [{}, {"architecture": "cbow"}, {"engine": "torch"}])
def test_a_value_that_the_user_set_stays(model):
    mine = {"window": 3, "dim": 7, "epochs": 2, "learning_rate": 0.011, "subsample": 0.0}
    for corpus in (articles(50)[0], synthetic.topics(Settings())):
        resolved = resolve(Settings(**mine, **model), corpus)
        assert {name: getattr(resolved, name) for name in mine} == mine


@pytest.mark.parametrize("model", [{}, {"architecture": "cbow"}, {"engine": "torch"}])
@pytest.mark.parametrize("slider", [{"k": 25}, {"window": 1}, {"exponent": 0.0}])
def test_a_slider_changes_nothing_else(model, slider):
    corpus, _ = articles(50)
    before = resolve(Settings(**model), corpus)
    assert resolve(Settings(**model, **slider), corpus) == before.replace(**slider)


@pytest.mark.parametrize(
    ("chosen", "engine"),
    [
        ({}, "fast"),
        ({"architecture": "cbow"}, "fast"),
        ({"objective": "softmax"}, "torch"),
        ({"objective": "hierarchical"}, "fast"),
        ({"mistake": "no_minus"}, "fast"),
    ],
)
def test_the_engine_is_one_that_can_do_the_job(chosen, engine):
    assert resolve(Settings(**chosen), articles(50)[0]).engine == engine


def test_torch_on_topics_uses_adam_for_sixty_epochs():
    resolved = resolve(Settings(engine="torch"), synthetic.topics(Settings()))
    assert [getattr(resolved, name) for name in TRAINING_KNOBS] == [2, 16, 60, 0.05, 0.0]


@pytest.mark.parametrize("make", [synthetic.topics, synthetic.grammar])
@pytest.mark.parametrize("sentences", [50, None, 20_000])
def test_torch_takes_seconds_on_a_synthetic_corpus(make, sentences):
    settings = Settings(engine="torch", sentences=sentences)
    corpus = make(settings)
    assert estimate_seconds(corpus, resolve(settings, corpus)) < 15


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
def test_the_defaults_find_topics_in_a_short_text_where_stock_settings_do_not(architecture, seed):
    corpus, topics = articles(seed=seed)
    ours = Settings(architecture=architecture, seed=seed)
    stock = ours.replace(window=5, dim=100, epochs=5, learning_rate=0.025, subsample=1e-3)
    ours_rows, stock_rows = (finish(Run(corpus, s, 2).steps()).latest.centre for s in (ours, stock))
    assert purity(ours_rows, topics.labels) > 0.9
    assert group_cosines(ours_rows, topics.labels).gap > 0.2
    assert group_cosines(stock_rows, topics.labels).gap < 0.05


def test_a_text_of_a_few_lines_is_still_learned():
    lines = "the cat sat on the mat", "the dog sat on the log", "cats and dogs are friends"
    corpus = Corpus.from_sentences("tiny", [line.split() for line in lines])
    for seed in range(3):
        run = finish(Run(corpus, Settings(seed=seed)).steps())
        assert run.latest.loss < 0.8 * run.untrained_loss
