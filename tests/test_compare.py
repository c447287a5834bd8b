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
    assert differences(pinned, summary(trained(window=1))) == ({"window": (10, 1)}, {})


def test_what_the_user_changed_is_kept_apart_from_what_followed(pinned):
    found = differences(pinned, summary(trained(window=10, sentences=1000)))
    assert found == ({"sentences": (2000, 1000)}, {"epochs": (5, 10)})


def test_a_setting_that_was_automatic_and_shapes_the_text_is_listed(pinned):
    settings = pinned.settings.replace(min_count=20)
    now = replace(pinned, settings=settings, chosen=pinned.chosen.replace(min_count=20))
    assert differences(pinned, now).chosen == {"min_count": (None, 20)}


def with_rows(run, rows):
    run.latest = replace(run.latest, centre=rows.astype(np.float32))
    return summary(run)


def test_turning_the_whole_space_changes_no_neighbours(pinned):
    run = trained(window=10)
    turn = np.linalg.qr(np.random.default_rng(0).normal(size=(16, 16)))[0]
    changes = neighbour_changes(pinned, with_rows(run, run.latest.centre @ turn))
    assert {change.kept for change in changes} == {5}


def test_a_word_moved_to_another_topic_comes_first(pinned):
    run = trained(window=10)
    topic, dog = run.corpus.groupings["topic"].labels, run.corpus.ids["dog"]
    elsewhere = topic == (topic[dog] + 1) % 4
    rows = run.latest.centre.copy()
    rows[dog] = rows[elsewhere].mean(axis=0)
    first = neighbour_changes(pinned, with_rows(run, rows))[0]
    assert (first.word, first.kept) == ("dog", 0)
    assert set(first.after) <= set(np.array(run.corpus.words)[elsewhere])


def test_the_neighbours_are_explores_even_where_the_map_holds_few_of_the_words():
    sentences = np.random.default_rng(0).integers(3000, size=(4000, 10)).astype(str).tolist()
    corpus = Corpus.from_sentences("many words", sentences)
    assert len(corpus.map_words) < len(corpus.words)
    runs = [finish(Run(corpus, Settings(epochs=1, seed=seed), 2).steps()) for seed in (0, 1)]
    changes = neighbour_changes(*map(summary, runs))
    assert changes
    for change in changes:
        listed = [[match.word for match in run.vectors.neighbours(change.word, 5)] for run in runs]
        assert [change.before, change.after] == listed


def test_unrelated_texts_share_neither_neighbours_nor_groups(pinned):
    corpus = Corpus.from_sentences("other", [["uno", "dos"]] * 20)
    other = summary(finish(Run(corpus, Settings(subsample=0)).steps()))
    assert neighbour_changes(pinned, other) == [] and pinned.lend("topic", corpus) is None
    assert np.array_equal(other.map.turned_to(pinned.map).points, other.map.points)
