"""What the Inside page says about word2vec, each over several seeds."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from w2v_core.corpus.builtin.synthetic import grammar, topics
from w2v_core.corpus.corpus import Corpus
from w2v_core.cosines import group_cosines
from w2v_core.errors import InputError
from w2v_core.experiments.architectures import TWINS, contenders, contest, with_twins
from w2v_core.experiments.held_out import mean_loss
from w2v_core.measures.quality import measure
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.theory import convergence
from w2v_core.theory.objective_cost import OBJECTIVES, measure_costs, rows_touched
from w2v_core.theory.optimum import Optimum, find_optimum
from w2v_core.theory.variants import attempt, breakages, objectives, variant
from w2v_core.training.models import build_model, resolve
from w2v_core.training.run import Run
from w2v_core.training.sampling import draw_negatives, examples

GRAMMAR = grammar(Settings())
TOPIC = GRAMMAR.groupings["topic"].labels
MANY_WORDS = Corpus.from_sentences("many", [[f"w{n}", f"w{n + 1}"] for n in range(8000)])
RATES = {"skipgram": 0.025, "cbow": 0.1}
seeds = pytest.mark.parametrize("seed", range(3))


def resolved(**values):
    return resolve(Settings(**values), GRAMMAR)


@seeds
def test_learned_scores_match_the_optimum_at_k_1_5_and_20(seed):
    for settings in convergence.longer_runs(GRAMMAR, resolved(seed=seed)):
        run = finish(Run(GRAMMAR, settings).steps())
        optimum = finish(find_optimum(GRAMMAR, run.settings))
        cells = convergence.frequent_pairs(optimum)
        start, end = (
            convergence.fit(optimum.scores[cells], convergence.learned_scores(s, optimum, cells))
            for s in (run.snapshots[0], run.latest)
        )
        assert len(cells[0]) > 500
        assert abs(start.correlation) < 0.2
        assert end.correlation > 0.95
        assert end.slope == pytest.approx(1, abs=0.05)
        assert end.mean_error == pytest.approx(0, abs=0.05)


@seeds
def test_the_svd_finds_the_topics_and_the_neighbours_that_training_does(seed):
    corpus = grammar(Settings(corpus_seed=seed))
    run = finish(Run(corpus, Settings(seed=seed)).steps())
    optimum = replace(finish(find_optimum(corpus, run.settings)), k=1)
    direct = finish(convergence.svd_vectors(optimum, run.settings.dim))
    shared, chance = convergence.shared_neighbours(run.latest.centre, direct)
    assert group_cosines(direct, corpus.groupings["topic"].labels).gap > 0.3
    assert shared > 3 * chance


def test_the_svd_by_hand():
    optimum = Optimum(np.arange(3), np.diag(np.exp([9.0, 4.0, -1.0])), np.ones((3, 3)), k=1)
    vectors = finish(convergence.svd_vectors(optimum, 2))
    assert np.abs(vectors) == pytest.approx(np.array([[3, 0], [0, 2], [0, 0]]))
    assert convergence.empty_rows(optimum) == 1


@seeds
@pytest.mark.parametrize("engine", [{}, {"engine": "torch", "epochs": 1}])
def test_what_each_breakage_does(engine, seed):
    runs = {
        name: finish(attempt(GRAMMAR, settings)).run
        for name, settings in breakages(resolved(seed=seed, **engine)).items()
    }
    cosines = {name: group_cosines(run.latest.centre, TOPIC) for name, run in runs.items()}
    assert cosines["Intact"].gap > 0.3
    for name in ("No negatives", "Minus sign forgotten"):
        assert cosines[name].different > 0.9
        assert runs[name].latest.loss < 0.01
    assert runs["One shared table"].latest.loss > runs["Intact"].latest.loss + 1
    huge = runs["Huge learning rate"]
    assert huge.latest.loss > huge.untrained_loss
    assert cosines["Huge learning rate"].gap < 0.1


@seeds
def test_all_three_objectives_find_the_topics(seed):
    for settings in objectives(resolved(seed=seed)).values():
        run = finish(attempt(GRAMMAR, settings)).run
        assert group_cosines(run.latest.centre, TOPIC).gap > 0.3


@pytest.mark.parametrize("mistake", ["no_minus", "one_table"])
@pytest.mark.parametrize("model", [{}, {"architecture": "cbow"}, {"objective": "hierarchical"}])
def test_the_fast_engine_makes_a_mistake_as_its_definition_does(model, mistake):
    """Its last stretch hardly moves the tables, so torch must find the same loss in them."""
    settings = resolved(mistake=mistake, **model).replace(epochs=10, learning_rate=0.001)
    run = finish(Run(GRAMMAR, settings, snapshots=60).steps())
    inputs, targets = examples(GRAMMAR, run.settings, 1, seed=0)
    negatives = draw_negatives(GRAMMAR.counts, settings.exponent, (len(targets), settings.k), 0)
    assert run.engine.name == "fast"
    assert np.array_equal(run.latest.centre, run.latest.context) == (mistake == "one_table")
    expected = mean_loss(run, run.latest, (inputs, targets, negatives))
    assert run.latest.loss == pytest.approx(expected, rel=0.05)


def test_one_table_stays_one_with_several_workers_and_when_large():
    for changes in ({"workers": 2, "epochs": 120}, {"dim": 300, "epochs": 1}):
        corpus = GRAMMAR if "workers" in changes else MANY_WORDS
        run = finish(Run(corpus, Settings(mistake="one_table", **changes), snapshots=3).steps())
        assert np.array_equal(run.latest.centre, run.latest.context)
        assert not np.array_equal(run.latest.centre[:5], run.snapshots[0].centre[:5])


def test_a_run_that_blows_up_keeps_its_last_sound_state():
    result = finish(attempt(GRAMMAR, Settings(learning_rate=10.0)))
    assert result.blew_up
    assert np.isfinite(result.run.latest.centre).all()


def test_variants_keep_the_settings_but_not_another_engines_rate():
    settings = resolved(window=3, learning_rate=0.5, epochs=99, k=0)
    assert variant(settings, k=2).learning_rate == 0.5
    kept = [
        (each.engine, each.window, each.learning_rate) for each in objectives(settings).values()
    ]
    assert kept == [("torch", 3, None), ("fast", 3, 0.5), ("fast", 3, 0.5)]
    assert objectives(settings)["negative"].k > 0


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_rows_touched_are_the_rows_with_a_gradient(objective):
    counts = np.array([20, 9, 5, 3, 2, 1, 1, 1])
    table = np.random.default_rng(0).normal(size=(8, 4)).astype(np.float32)
    touched = []
    for word in range(8):
        model = build_model(Settings(objective=objective), counts, table, table)
        negatives = (torch.tensor([[1, 2, 3]]) + word) % 8
        sum(model.loss(torch.tensor([0]), torch.tensor([word]), negatives)).backward()
        touched.append(sum(int(p.grad.any(dim=1).sum()) for p in model.parameters()))
    assert rows_touched(objective, counts, k=3) == pytest.approx(
        np.average(touched, weights=counts)
    )


def test_only_full_softmax_touches_rows_in_proportion_to_the_vocabulary():
    costs = finish(measure_costs(k=5, dim=8, sizes=(100, 1000)))
    growth = {a.objective: b.rows / a.rows for a, b in zip(costs[:3], costs[3:], strict=True)}
    assert growth["softmax"] > 9
    assert 1 == growth["negative"] < growth["hierarchical"] < 1.5


def test_a_contest_puts_each_run_in_its_place():
    entries = contenders(resolved(), RATES, seeds=3)
    result = finish(contest(GRAMMAR, entries, GRAMMAR.groupings))
    alone = Run(GRAMMAR, Settings(architecture="cbow", learning_rate=0.1, seed=2))
    scores = measure(finish(alone.steps())).groups
    assert result.seconds.shape == (2, 3)
    assert result.quality["topic", "rare"][1, 2] == pytest.approx(scores["topic"].rare_gap)
    assert result.quality["role", "frequent"][1, 2] == pytest.approx(scores["role"].frequent_gap)


def test_twins_share_a_words_uses_and_end_up_together():
    text, rare, frequent = with_twins(GRAMMAR)
    sizes = [text.counts[labels >= 0].sum() for labels in (rare, frequent)]
    assert sizes[0] < sizes[1]
    word, twin = np.flatnonzero(rare == 0)
    assert text.counts[word] + text.counts[twin] == GRAMMAR.counts[word]
    trained, untrained = (
        finish(contest(GRAMMAR, contenders(resolved(), rates, seeds=3), {})).quality[TWINS, "rare"]
        for rates in (RATES, dict.fromkeys(RATES, 0.0001))
    )
    assert trained[0].min() > untrained.max() + 0.1


def test_a_tiny_text_is_too_small_for_twins():
    with pytest.raises(InputError, match="Add more text"):
        with_twins(Corpus.from_sentences("tiny", [["a", "b", "c"]]))


def test_a_contest_calls_no_word_rare_where_all_are_equally_common():
    entries = contenders(resolved(), RATES, seeds=1)
    for skew, halves in [(0.0, ["all"]), (1.0, ["rare", "frequent"])]:
        corpus = topics(Settings(skew=skew))
        assert [
            half for _, half in finish(contest(corpus, entries, corpus.groupings)).quality
        ] == halves
