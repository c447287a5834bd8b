from dataclasses import replace

import numpy as np
import pytest

from w2v_core.corpus.builtin.synthetic import grammar
from w2v_core.corpus.corpus import Corpus
from w2v_core.experiments.compare import Summary, differences, neighbour_changes
from w2v_core.measures.quality import measure
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.training.run import Run


def trained(**settings):
    return finish(Run(grammar(Settings(**settings)), Settings(**settings)).steps())


def summary(run):
    return Summary.of(run, run.corpus.groupings)


@pytest.fixture(scope="module")
def pinned():
    return summary(trained(window=10))


def test_the_curves_start_untrained_and_end_at_the_measures():
    run = trained()
    kept, end = summary(run), measure(run)
    assert kept.way_to_floor[[0, -1]] == pytest.approx([0, end.way_to_floor])
    assert kept.gaps["topic"][-1] == pytest.approx(end.groups["topic"].gap)


def test_only_what_changed_is_listed(pinned):
    assert differences(pinned, summary(trained(window=1))) == {"window": (10, 1)}


def test_turning_the_whole_space_changes_no_neighbours(pinned):
    size = pinned.rows.shape[1]
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(size, size)))[0]
    changes = neighbour_changes(pinned, replace(pinned, rows=pinned.rows @ turn))
    assert {change.kept for change in changes} == {5}


def test_a_word_moved_to_another_topic_comes_first(pinned):
    topic, dog = pinned.groupings["topic"].labels, pinned.words.index("dog")
    elsewhere = topic == (topic[dog] + 1) % 4
    rows = pinned.rows.copy()
    rows[dog] = rows[elsewhere].mean(axis=0)
    first = neighbour_changes(pinned, replace(pinned, rows=rows))[0]
    assert (first.word, first.kept) == ("dog", 0)
    assert set(first.after) <= set(np.array(pinned.words)[elsewhere])


def test_words_are_matched_by_spelling_across_vocabularies(pinned):
    fewer = replace(pinned, words=pinned.words[:5:-1], rows=pinned.rows[:5:-1])
    changes = neighbour_changes(pinned, fewer)
    assert {change.word for change in changes} == set(fewer.words) & set(pinned.map.words)
    assert all(change.before == change.after for change in changes)


def test_unrelated_texts_share_neither_neighbours_nor_groups(pinned):
    corpus = Corpus.from_sentences("other", [["uno", "dos"]] * 20)
    other = summary(finish(Run(corpus, Settings(subsample=0)).steps()))
    assert neighbour_changes(pinned, other) == [] and pinned.lend("topic", corpus) is None
    assert np.array_equal(other.map.turned_to(pinned.map).points, other.map.points)
