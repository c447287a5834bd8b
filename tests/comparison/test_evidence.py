"""What is marked as beyond chance, and what must not be."""

import numpy as np
import pytest
from scipy.stats import power_divergence, sem, t, ttest_ind

from tests.comparison.made_up import TOPICS, compared, document, two_sides
from w2v_core.comparison.dealing import DEALS, LEVEL, judge
from w2v_core.comparison.frequency import log_likelihood
from w2v_core.comparison.profile import Uses
from w2v_core.comparison.timeline import _closeness
from w2v_core.comparison.usage import gaps

SEEDS = range(3)


def marked(words):
    return [found.word for found in words if found.differs]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_new_sense_comes_first_and_is_not_taken_for_a_change_of_frequency(seed):
    found = compared(two_sides(seed, second={"bank_topic": 1}), seed=seed)
    assert found.words[0].word == "bank" and found.words[0].differs
    assert not marked(found.used_more) and not found.control.differing
    for side, topic in zip(found.word("Bank").sides, TOPICS, strict=False):
        assert {near.word for near in (*side.neighbours, *side.contexts)} <= set(topic)
        assert len(side.neighbours) == 10 and side.contexts
        assert len({quotation.source for quotation in side.quotations}) == 3


@pytest.mark.parametrize("seed", SEEDS)
def test_a_word_that_is_only_rarer_is_used_more_and_not_differently(seed):
    rows = two_sides(seed, (80, 80), {"bank_share": 1}, {"bank_share": 0.06})
    found = compared(rows, seed=seed)
    assert "bank" in [word.word for word in found.words] and not marked(found.words)
    assert marked(found.used_more) == ["bank"] and found.used_more[0].side == 0
    counted = [sum(t.lower().count("bank") for t, s in rows if s == side) for side in found.names]
    assert list(found.used_more[0].uses) == counted


@pytest.mark.parametrize(
    "unequal",
    [
        {"sizes": (300, 15)},
        {"sizes": (12, 150), "first": {"sentences": 160}},
    ],
)
def test_unequal_sides_alone_mark_no_word_and_single_p_values_stay_honest(unequal):
    results = [compared(two_sides(seed, **unequal), seed=seed) for seed in range(5)]
    assert not [word for found in results for word in marked(found.words)]
    alone = [word.p_alone for found in results for word in found.words]
    assert len(alone) > 300 and np.mean(np.array(alone) <= 0.05) < 0.09


@pytest.mark.parametrize("seed", SEEDS)
def test_dealing_sentences_would_mark_words_where_dealing_documents_does_not(seed):
    rows = two_sides(seed, (10, 10), {"sentences": 200}, {"sentences": 200})
    whole = compared(rows, seed=seed)
    assert not marked(whole.words) and not marked(whole.used_more)
    sentences = [(sentence, side) for text, side in rows for sentence in text.split(". ")]
    apart = compared(sentences, seed=seed)
    assert marked(apart.words) and len(marked(apart.used_more)) > 10


def test_a_fixed_formula_has_not_moved_when_all_other_words_have():
    rng = np.random.default_rng(0)
    rows, padding = [], "witness our hand " * 9  # longer than any context
    for text, side in two_sides(0):
        words = [f"{word} {side}{rng.choice(list('abc'))}" for word in text.lower().split()]
        formula = f"{padding}and great seal {rng.choice(list('xy'))} {padding}"
        rows.append((f"{' '.join(words)}\n{formula}", side))
    [seal] = [word for word in compared(rows).words if word.word == "seal"]
    assert not seal.differs


def test_copies_of_a_document_are_one_piece_of_evidence():
    rows = two_sides(0)
    rows += [(document(np.random.default_rng(9), bank_topic=2, bank_share=1), "new")] * 80
    found = compared(rows)
    assert found.compared.units.repeats == 79 and not marked(found.words)


def test_one_long_text_a_side_is_dealt_in_blocks_and_says_what_that_cannot_show():
    rows = two_sides(0, second={"bank_topic": 1})
    books = [(" ".join(text for text, s in rows if s == side), side) for side in ("old", "new")]
    found = compared(books)
    assert np.bincount(found.compared.units.groups).tolist() == [40, 40]
    assert found.words[0].word == "bank" and "blocks of about" in found.cautions[-1]


def test_sides_too_small_to_test_say_so_and_can_still_be_read():
    found = compared(two_sides(0, (1, 1), {"bank_share": 1}, {"bank_share": 1}))
    assert not found.words and "to be tested" in found.cautions[0]
    assert [side.uses for side in found.word("bank").sides] == [3, 3]


def test_the_score_is_welchs_t_squared_for_one_dimension():
    rng = np.random.default_rng(0)
    first, second = rng.normal(0, 3, 400), rng.normal(0.3, 1, 4000)
    split = np.repeat([0.0, 1.0], [400, 4000])[:, None]
    squares, expected = gaps(np.append(first, second)[:, None], np.ones(4400), split)
    assert squares[0] == pytest.approx((first.mean() - second.mean()) ** 2)
    welch = ttest_ind(first, second, equal_var=False).statistic
    assert squares[0] / expected[0] == pytest.approx(welch**2, rel=0.03)


def test_log_likelihood_is_scipys():
    counts, totals = np.array([30, 12]), np.array([1000, 3000])
    wanted = power_divergence(counts, 42 * totals / 4000, lambda_="log-likelihood").statistic
    assert log_likelihood(counts, totals) == pytest.approx(wanted)


def test_among_many_words_of_pure_noise_any_is_marked_only_once_in_a_hundred():
    rng = np.random.default_rng(0)
    spreads = rng.uniform(0.5, 2, (60, 1))
    trials = [judge(spreads * rng.normal(size=(60, DEALS + 2))) for _ in range(1000)]
    assert 0.004 < np.mean([(trial.p <= LEVEL).any(axis=0) for trial in trials]) < 0.017
    assert np.mean([trial.p_alone <= 0.05 for trial in trials]) == pytest.approx(0.05, abs=0.005)


def test_a_band_is_the_t_interval_of_the_documents_and_not_of_the_uses():
    values = np.random.default_rng(0).normal(size=9)
    units = np.repeat(np.arange(9), 4)
    uses = Uses(36, 9, units, units, values[units, None], np.full(36, 1 / 36))
    mean, error = _closeness(uses, np.ones((1, 1)))[:, 0]
    assert (mean - error, mean + error) == pytest.approx(t.interval(0.95, 8, mean, sem(values)))
    assert mean == pytest.approx(values.mean())


@pytest.mark.parametrize("seed", SEEDS)
def test_over_time_a_word_moves_when_its_sense_does_and_not_when_it_grows_common(seed):
    rng = np.random.default_rng(seed)
    rows = [
        (document(rng, int(year >= 1960), 1 if year % 40 >= 20 else 0.25, strays=4), year)
        for year in range(1920, 2000)
        for _ in range(3)
    ]
    timeline = compared(rows, "year", seed).over_time("bank", [TOPICS[0][0], TOPICS[1][0]])
    assert [period.name for period in timeline.periods][::7] == ["1920–1929", "1990–1999"]
    old, new = timeline.closeness.T
    lead, bands = old - new, timeline.errors.sum(axis=1)
    assert lead[:4].mean() > bands[:4].mean() and -lead[4:].mean() > bands[4:].mean()
    assert np.sign(lead).tolist() == [1] * 4 + [-1] * 4
    assert abs(old[:2].mean() - old[2:4].mean()) < timeline.errors[:2, 0].mean()
