import numpy as np
import pytest

from w2v_core.corpus.builtin.synthetic import grammar, topics
from w2v_core.grouping import NO_GROUP, Grouping
from w2v_core.measures.quality import Measures, carry_over, measure, rarer_half, score_groups
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.training.run import Run


def test_rare_and_frequent_words_are_scored_apart():
    # Each group's two frequent words lie on its own axis. All the rare words share a third.
    x, y, z = np.eye(3)
    rows, labels = np.array([x, x, z, z, y, y, z, z]), np.repeat([0, 1], 4)
    scores = score_groups(rows, labels, counts=np.array([9, 8, 1, 2, 90, 80, 10, 20]))
    assert scores.frequent_gap == pytest.approx(1)
    assert scores.rare_gap == pytest.approx(0)
    assert scores.gap == pytest.approx(2 / 6 - 4 / 16)


def test_the_rarer_half_is_taken_within_each_group():
    labels, counts = np.array([0, 0, 1, 1, NO_GROUP]), np.array([100, 90, 2, 3, 1])
    assert rarer_half(labels, counts).tolist() == [False, True, True, False, False]


def test_small_groups_can_be_wholly_pure():
    labels = np.repeat(np.arange(4), 3)
    assert score_groups(np.eye(4)[labels], labels, np.ones(12, int)).purity == 1


def test_one_group_alone_has_no_scores():
    assert set(score_groups(np.eye(3), np.zeros(3, int), np.ones(3, int))) == {None}


def test_the_way_to_the_floor_by_hand():
    assert Measures({}, 0, loss=2.5, untrained_loss=4, floor=2).way_to_floor == 0.75
    unknown = Measures({}, 0, loss=3, untrained_loss=4, floor=None)
    assert (unknown.way_to_floor, unknown.loss_removed) == (None, 0.25)


def test_training_lifts_every_measure_above_an_untrained_control():
    run = Run(topics(Settings()), Settings())
    before, after = measure(run), measure(finish(run.steps()))
    assert abs(before.groups["topic"].gap) < 0.15 < 0.3 < after.groups["topic"].gap
    assert before.groups["topic"].purity < 0.5 < 0.95 < after.groups["topic"].purity
    assert before.way_to_floor == 0 and after.way_to_floor > 0.9


@pytest.mark.parametrize("seed", range(3))
def test_converged_runs_agree_on_the_way_to_the_floor_but_not_on_raw_loss(seed):
    corpus = grammar(Settings(corpus_seed=seed))
    few, many = (
        measure(finish(Run(corpus, Settings(k=k, epochs=20, seed=seed)).steps())) for k in (3, 20)
    )
    assert many.loss > 1.5 * few.loss
    assert [few.way_to_floor, many.way_to_floor] == pytest.approx([1, 1], abs=0.05)


def test_groups_carry_over_to_another_vocabulary():
    grouping = Grouping(("pets", "people"), np.array([NO_GROUP, 0, 1, 0]))
    carried = carry_over(grouping, ("the", "dog", "jane", "cat"), ("Jane", "new", "dog", "the"))
    assert carried.labels.tolist() == [1, NO_GROUP, 0, NO_GROUP]
