import numpy as np
import pytest
from scipy import stats

from w2v_core.experiments.effect import chance_of_luck, judge
from w2v_core.experiments.sweep_report import Quantity, describe

GAP = Quantity("gap", "topic")
VALUES = [f"k = {k}" for k in (0, 1, 2, 5, 10, 20)]


def table(means, noise, seed=0, seeds=5):
    return np.random.default_rng(seed).normal(means, noise, (seeds, len(means))).T


def test_two_values_give_the_paired_t_test():
    results = table([0.3, 0.4], 0.05)
    assert chance_of_luck(results) == pytest.approx(stats.ttest_rel(*results).pvalue)


@pytest.mark.parametrize("seeds", [3, 5, 20])
@pytest.mark.parametrize("noise", [0.1, [0.001, 0.001, 0.001, 0.001, 0.001, 0.3]])
def test_luck_is_seldom_called_an_effect_even_if_one_value_is_far_noisier(noise, seeds):
    verdicts = [judge(table([0.5] * 6, noise, n, seeds), 0.03).verdict for n in range(1000)]
    assert verdicts.count("noise") >= 975


def test_a_clear_effect_is_seldom_missed():
    means = np.linspace(0.3, 0.42, 6)
    assert [judge(table(means, 0.02, n), 0.03).verdict for n in range(200)].count("real") >= 190


def test_a_seed_that_is_lucky_for_every_value_hides_nothing():
    results = table(np.linspace(0.3, 0.4, 6), 0.005) + np.array([0.2, -0.2, 0, 0.3, -0.1])
    assert judge(results, 0.03).verdict == "real"


def test_a_certain_but_tiny_effect_is_too_small_to_matter():
    sentence = describe(table(np.linspace(0.5, 0.51, 6), 1e-5), VALUES, GAP)
    assert sentence == "Real, but too small to matter: the topic gap moves by only 0.01."


def test_a_large_difference_in_larger_noise_asks_for_more_seeds():
    sentence = describe(table([0.5] * 6, 0.2), VALUES, GAP)
    assert sentence.startswith("Within the noise") and "more seeds" in sentence


def test_a_difference_that_dwarfs_the_noise_is_never_called_within_it():
    results = np.array([[0.9, 0.9, 0.9], [0.75, 0.7, 0.6]])
    assert chance_of_luck(results) > 0.01
    assert describe(results, VALUES[:2], GAP).startswith("Not proven")
    assert describe(results / 100, VALUES[:2], GAP).startswith("Too small to matter")


def test_identical_results_are_no_effect():
    assert describe(np.ones((6, 5)), VALUES, GAP).startswith("No effect")


def test_the_sentence_gives_direction_and_size():
    sentence = describe(table(np.linspace(0.6, 0.1, 6), 0.001), VALUES, GAP)
    assert "falls from 0.60 at k = 0 to 0.10 at k = 20" in sentence
    assert "most of that" not in sentence


def test_a_peak_is_not_passed_off_as_a_rise():
    sentence = describe(table([0.1, 0.3, 0.6, 0.5, 0.4, 0.3], 0.001), VALUES, GAP)
    assert "it then falls from 0.60 at k = 2 to 0.30 at k = 20" in sentence


def test_one_broken_value_is_not_passed_off_as_a_trend():
    sentence = describe(table([0, 0.5, 0.5, 0.5, 0.5, 0.5], 0.01), VALUES, GAP)
    assert "most of that is k = 0, and without that value no difference is clear" in sentence


def test_a_tiny_effect_with_one_exception_says_so_first():
    sentence = describe(table([0, 0.5, 0.502, 0.504, 0.506, 0.508], 1e-5), VALUES, GAP)
    assert sentence.startswith("Too small to matter, except at k = 0: the topic gap rises")


def test_time_matters_in_proportion():
    small, large = (table([base, base + 1], 0.01) for base in (100, 1))
    assert "too small to matter" in describe(small, VALUES[:2], Quantity("seconds"))
    assert "A real effect" in describe(large, VALUES[:2], Quantity("seconds"))
