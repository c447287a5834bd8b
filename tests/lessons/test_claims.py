"""Every lesson in assets/lessons says something, and what it says holds on several seeds."""

from decimal import Decimal

import numpy as np
import pytest

from w2v_core.corpus.builtin.analogies import PEOPLE, analogies, questions
from w2v_core.corpus.builtin.synthetic import grammar
from w2v_core.lessons.claims import Measure
from w2v_core.lessons.experiment import run_experiment
from w2v_core.lessons.lesson import lesson_files, read_lesson
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.training.run import Run
from w2v_ui.paths import ASSETS

FILES = lesson_files(ASSETS / "lessons")


@pytest.mark.parametrize("repeat", range(3))
@pytest.mark.parametrize("name", FILES)
def test_a_lessons_claims_hold(name, repeat, request):
    lesson = read_lesson(FILES[name])
    if lesson.uses:
        request.getfixturevalue("transformer")
    assert lesson.claims, "a lesson needs a claim for this test to check"
    outcome = finish(run_experiment(lesson, repeat))
    broken = {c.text: [outcome.values[n] for n in c.numbers] for c in outcome.broken_claims}
    assert not broken and not outcome.slips
    for section in (lesson.explanation, *lesson.further):
        assert "{{" not in outcome.fill_in(section.text)


@pytest.mark.parametrize("repeat", range(3))
def test_the_first_lessons_gap_is_the_difference_of_the_cosines_that_it_shows(repeat):
    outcome = finish(run_experiment(read_lesson(FILES["clusters"]), repeat))
    shown = outcome.fill_in("{{same[1]}} {{different[1]}} {{topic_gap[1]}}")
    same, different, gap = map(Decimal, shown.split())
    assert same - different == gap


# What the lessons' folded answers say about runs other than their own.


def train(corpus, **settings):
    return finish(Run(corpus, Settings(**settings), snapshots=2).steps())


@pytest.mark.parametrize("seed", range(3))
def test_dog_and_cat_never_meet_and_end_up_alike(seed):
    corpus = grammar(Settings())
    both = {corpus.ids["dog"], corpus.ids["cat"]}
    assert not any(both <= set(corpus.sentence(i)) for i in range(corpus.sentence_count))
    assert train(corpus, seed=seed).vectors.cosine("dog", "cat") > 0.9


@pytest.mark.parametrize("seed", range(3))
def test_forgetting_the_minus_collapses_the_words(seed):
    run = train(grammar(Settings(sentences=200)), mistake="no_minus", epochs=3, seed=seed)
    assert Measure("different", ()).of(run) > 0.99


@pytest.mark.parametrize("seed", range(3))
def test_adding_fails_only_where_two_traits_differ(seed):
    vectors = train(analogies(), seed=seed).vectors
    traits = {
        word: (kind, n % 2, n // 2) for kind, row in PEOPLE.items() for n, word in enumerate(row)
    }
    solved = {1: [], 2: []}
    for a, b, c, d in [q for section in questions().values() for q in section if q[0] in traits]:
        ids = [vectors.find(word) for word in (a, b, c)]
        answer = vectors.closest(vectors.directions[ids[1:]].sum(axis=0), without=ids)[0].word
        solved[sum(x != y for x, y in zip(traits[a], traits[c], strict=True))].append(answer == d)
    assert np.mean(solved[1]) > 0.9 and np.mean(solved[2]) < 0.5
