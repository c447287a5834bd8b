"""The six sanity checks: a sound model passes them, and a broken one is caught."""

import pytest

from w2v_core.corpus.builtin import synthetic
from w2v_core.corpus.corpus import Corpus
from w2v_core.cosines import group_cosines
from w2v_core.measures.checks import check_run
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.theory.variants import attempt
from w2v_core.training import sampling
from w2v_core.training.run import Run

TOPICS, GRAMMAR = synthetic.topics(Settings()), synthetic.grammar(Settings())


def run_checks(corpus, settings):
    result = yield from attempt(corpus, settings)
    return (yield from check_run(result.run, corpus))


def verdicts(corpus, **settings):
    return [check.passed for check in finish(run_checks(corpus, Settings(**settings)))]


def test_the_classic_recipe_passes_all_six_with_its_known_figures():
    checks = finish(run_checks(TOPICS, Settings(engine="torch")))
    assert [check.passed for check in checks] == [True] * 6
    assert checks[0].numbers["loss"] == pytest.approx(6 * 0.693, abs=0.01)
    assert checks[4].numbers["same"] == pytest.approx(0.64, abs=0.04)
    assert 0.21 < checks[4].numbers["different"] < 0.28


@pytest.mark.parametrize("seed", range(3))
def test_the_fast_engine_passes_all_six(seed):
    assert verdicts(TOPICS, seed=seed) == verdicts(GRAMMAR, seed=seed) == [True] * 6


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("settings", [{"window": 1}, {"window": 5}, {"architecture": "cbow"}])
def test_a_sound_model_that_sorts_words_by_role_passes(settings, seed):
    checks = finish(run_checks(GRAMMAR, Settings(seed=seed, **settings)))
    assert [check.passed for check in checks] == [True] * 6
    assert "within a role" in checks[4].text


def test_only_the_cosines_catch_a_forgotten_minus():
    assert verdicts(GRAMMAR, mistake="no_minus", epochs=1) == [True, True, True, True, False, True]


def test_a_model_without_negatives_fails_the_check_on_them():
    assert verdicts(GRAMMAR, k=0) == [True, True, False, True, False, True]


@pytest.mark.parametrize("exponent", [-0.5, 0, 0.75, 1.5])
def test_a_sampler_that_forgets_the_exponent_is_caught(monkeypatch, exponent):
    assert verdicts(GRAMMAR, exponent=exponent, epochs=1)[2]
    monkeypatch.setattr(sampling, "noise_distribution", lambda counts, _: counts / counts.sum())
    assert verdicts(GRAMMAR, exponent=exponent, epochs=1)[2] is False


@pytest.mark.parametrize(("settings", "fooled"), [({}, []), ({"mistake": "one_table"}, [6])])
def test_a_check_says_when_its_pass_proves_nothing(settings, fooled):
    checks = finish(run_checks(TOPICS, Settings(epochs=1, **settings)))
    assert [n for n, check in enumerate(checks, 1) if check.passed and check.fooled_by] == fooled


def test_a_softmax_gets_no_verdict_on_negatives():
    assert verdicts(TOPICS, objective="softmax", epochs=1)[2] is None


def test_a_run_that_blows_up_fails_both_checks_on_its_result():
    assert verdicts(GRAMMAR, learning_rate=10) == [True, True, True, False, False, True]


def test_a_corpus_without_topics_gets_no_verdict_on_its_cosines():
    corpus = Corpus.from_sentences("plain", [["a", "b"], ["c", "d"]] * 100)
    assert verdicts(corpus, subsample=0) == [True, None, True, True, None, True]


@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
@pytest.mark.parametrize("objective", ["negative", "hierarchical", "softmax"])
def test_every_architecture_and_objective_finds_the_topics(architecture, objective):
    settings = Settings(architecture=architecture, objective=objective)
    run = finish(Run(TOPICS, settings, snapshots=2).steps())
    assert group_cosines(run.latest.centre, TOPICS.groupings["topic"].labels).gap > 0.2


def test_a_loss_that_has_hardly_moved_has_not_fallen():
    checks = finish(run_checks(TOPICS, Settings(epochs=1, learning_rate=1e-3)))
    assert checks[3].numbers["last"] < checks[3].numbers["first"]
    assert not checks[3].passed
