from dataclasses import replace

import numpy as np
import pytest

from w2v_core.corpus.builtin import samples
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.prepare.text import build_corpus
from w2v_core.cosines import group_cosines, neighbour_places, unit
from w2v_core.measures import retraining
from w2v_core.measures.clusters import find_clusters
from w2v_core.measures.verdict import HOLDS, compare, judge, suspects
from w2v_core.reading.files import read_files
from w2v_core.settings import Settings
from w2v_core.sources import load_corpus
from w2v_core.steps import finish
from w2v_core.training.run import Run

SEEDS = range(3)


@pytest.fixture(scope="module")
def speeches():
    return finish(samples.speeches(Settings(first_year=2000, last_year=2020)))


@pytest.fixture(scope="module")
def words(speeches):
    return " ".join(map(speeches.sentence_text, range(speeches.sentence_count))).split()


def corpus_of(words):
    reading = finish(read_files([("text.txt", " ".join(words).encode("utf-8-sig"))]))
    return finish(build_corpus(reading, Settings()))


def verdict_on(corpus, **settings):
    return finish(judge(Run(corpus, Settings(**settings))))


def sentences(corpus):
    return [tuple(corpus.sentence(i)) for i in range(corpus.sentence_count)]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_book_length_text_is_trusted(speeches, seed):
    verdict = verdict_on(speeches, seed=seed)
    assert verdict.grade == "good"
    assert sorted([*verdict.held, *verdict.faded]) == sorted(speeches.map_words)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_same_words_shuffled_are_at_chance(words, seed):
    verdict = verdict_on(corpus_of(np.random.default_rng(seed).permutation(words)), seed=seed)
    assert verdict.grade == "poor"
    assert 0.4 < verdict.times_chance < 1.7
    assert verdict.held_share < 0.12


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("copies", [1, 10])
def test_a_short_text_is_not_trusted_however_often_it_is_repeated(words, copies, seed):
    story = words[20_000 * seed :][:3000]
    assert verdict_on(corpus_of(story * copies), seed=seed).grade != "good"


def test_settings_that_learn_nothing_are_not_trusted(speeches):
    assert verdict_on(speeches, epochs=1, learning_rate=0.0001).grade == "poor"


def test_a_text_too_small_to_check_says_so():
    verdict = verdict_on(Corpus.from_sentences("tiny", [["a", "b"]]))
    assert (verdict.grade, len(verdict.faded)) == ("poor", 2)
    assert "Too few words recur" in verdict.sentence


def test_equal_tables_share_everything_and_unrelated_ones_what_chance_gives():
    first, second = map(neighbour_places, unit(np.random.default_rng(0).normal(size=(2, 501, 32))))
    assert (compare(first, first)[0] == 10).all()
    shared, elsewhere = compare(first, second)
    assert shared.mean() == pytest.approx(100 / 500, abs=0.07)
    assert elsewhere.mean() == pytest.approx(0.5, abs=0.02)
    assert 0.01 < np.mean(elsewhere < HOLDS) < 0.1


def test_the_halves_share_no_sentence_and_lose_none(speeches):
    first, second = map(sentences, retraining.halves(speeches))
    assert not set(first) & set(second)
    assert set(map(frozenset, first + second)) == set(map(frozenset, sentences(speeches)))
    assert len(first) == pytest.approx(len(second), rel=0.1)


def test_a_text_on_one_line_is_halved_too(speeches):
    one_line = Corpus("line", speeches.words, speeches.tokens, speeches.offsets[[0, -1]])
    first, second = retraining.halves(one_line)
    assert abs(len(first.tokens) - len(second.tokens)) <= retraining.BLOCK
    assert (first.counts + second.counts == speeches.counts).all()


def test_a_huge_text_is_sampled_from_end_to_end():
    tokens = np.repeat(np.arange(5, dtype=np.int32), 1_000_000)
    huge = Corpus("huge", tuple("abcde"), tokens, np.arange(0, len(tokens) + 1, 25))
    assert retraining.sample(huge).counts == pytest.approx(retraining.MOST_TOKENS / 5, rel=0.01)
    small = replace(huge, tokens=tokens[:1025], offsets=huge.offsets[:42])
    assert retraining.sample(small).digest == small.digest


@pytest.mark.parametrize("seed", SEEDS)
def test_found_clusters_show_a_gap_even_in_shuffled_words_but_a_smaller_one(speeches, seed):
    run = finish(Run(speeches, Settings(seed=seed), 2).steps())
    control = finish(retraining.shuffled_run(run))
    assert (retraining.shuffled(speeches, seed).counts == speeches.counts).all()
    real = group_cosines(run.latest.centre, find_clusters(run).grouping.labels)
    assert 0.01 < retraining.shuffled_cosines(run, control, 10, "centre").gap < real.gap / 2


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"k": 0}, "k is 0"),
        ({"dim": 2}, "dimension is 2,"),
        ({"subsample": 1e-5}, "subsampling is 0.00001,"),
        ({"epochs": 1}, "epochs is 1,"),
    ],
)
def test_a_setting_that_spoils_a_good_text_is_named(speeches, settings, named):
    run = Run(speeches, Settings(seed=3, **settings))
    assert finish(judge(run)).grade != "good"
    assert [reason[: len(named)] for reason in suspects(run)] == [named]


def test_harmless_settings_are_not_blamed(speeches):
    for settings in ({}, {"k": 10, "dim": 100, "subsample": 0.0}, {"architecture": "cbow"}):
        assert not suspects(Run(speeches, Settings(**settings)))


@pytest.mark.parametrize("min_count", [300, 1000])
def test_a_minimum_count_that_spoils_a_good_text_is_named(min_count):
    settings = Settings(min_count=min_count, first_year=2010, last_year=2020)
    run = Run(finish(load_corpus("speeches", settings)), settings)
    verdict = finish(judge(run))
    assert verdict.grade != "good" and "too short" not in verdict.sentence
    assert suspects(run)[0].startswith(f"minimum count is {min_count:,}, where automatic is")
    assert verdict.chance or suspects(run)[0] in verdict.sentence
