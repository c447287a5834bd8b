"""The made-up corpora: what they hold, and that training on them shows what their captions say."""

import numpy as np
import pytest

from w2v_core.corpus import builtin
from w2v_core.corpus.builtin.analogies import analogies, questions
from w2v_core.corpus.builtin.synthetic import grammar, topics
from w2v_core.corpus.builtin.word_lists import GRAMMAR_FRAME, TOPICS
from w2v_core.cosines import group_cosines, unit
from w2v_core.errors import InputError
from w2v_core.grouping import NO_GROUP
from w2v_core.maps.projection import pca
from w2v_core.settings import GENERATOR, Settings
from w2v_core.steps import finish
from w2v_core.theory.optimum import find_optimum
from w2v_core.training.run import Run

SEEDS = range(5)
both = pytest.mark.parametrize("generate", [topics, grammar])
EXTREMES = [
    {name: value}
    for name, knob in Settings.knobs().items()
    if knob.section == GENERATOR and knob.limits
    for value in knob.limits
]


def train(corpus, **settings):
    return finish(Run(corpus, Settings(**settings), snapshots=2).steps())


def gap(corpus, grouping="topic", **settings):
    rows = train(corpus, **settings).latest.centre
    return group_cosines(rows, corpus.groupings[grouping].labels).gap


def topics_by_sentence(corpus):
    labels = corpus.groupings["topic"].labels
    return [set(labels[corpus.sentence(i)]) - {NO_GROUP} for i in range(corpus.sentence_count)]


def test_no_word_is_in_two_lists():
    words = [word for roles in TOPICS.values() for role in roles for word in role.split()]
    words += " ".join(GRAMMAR_FRAME).split()
    assert len(set(words)) == len(words)


def test_each_topics_sentence_is_one_whole_topic_shuffled():
    corpus = topics(Settings())
    sentences = [tuple(corpus.sentence(i)) for i in range(corpus.sentence_count)]
    assert len(sentences) == 800
    assert corpus.counts.tolist() == [200] * 20
    assert {len(set(sentence)) for sentence in sentences} == {5}
    assert {len(found) for found in topics_by_sentence(corpus)} == {1}
    assert len(set(sentences)) > 350  # of 4 × 5! possible orders


def test_grammar_has_topics_roles_function_words_and_zipf_counts():
    corpus = grammar(Settings(sentences=20_000))
    topic, role = corpus.groupings["topic"], corpus.groupings["role"]
    assert np.bincount(topic.labels + 1).tolist() == [13, 12, 12, 12, 12]
    assert np.bincount(role.labels + 1).tolist() == [13, 16, 16, 16]
    assert {len(found) for found in topics_by_sentence(corpus)} == {1}
    counts = corpus.counts[[corpus.ids[word] for word in ("dog", "cat", "fox", "wolf")]]
    assert counts[0] / counts == pytest.approx([1, 2, 3, 4], rel=0.12)


@both
@pytest.mark.parametrize("knobs", EXTREMES, ids=str)
@pytest.mark.parametrize("ambiguous", [False, True])
def test_every_extreme_of_every_knob_gives_a_corpus_that_trains(generate, knobs, ambiguous):
    corpus = generate(Settings(**knobs, ambiguous=ambiguous))
    order = [(-count, word) for count, word in zip(corpus.counts, corpus.words, strict=True)]
    assert order == sorted(order) and corpus.counts.min() > 0
    assert corpus.sentence_count == corpus.defaults["sentences"]
    assert len(corpus.groupings["topic"].names) == corpus.defaults["topics"]
    if knobs == {"leakage": 1}:
        assert gap(corpus) < 0.05
    else:
        assert gap(corpus) > 0.2


@both
def test_only_the_corpus_seed_changes_the_sentences(generate):
    digest = generate(Settings()).digest
    assert generate(Settings(seed=1, k=2)).digest == digest
    assert generate(Settings(corpus_seed=1)).digest != digest


def test_leakage_mixes_topics_as_often_as_it_says():
    corpus = grammar(Settings(leakage=0.4, sentences=5000))
    pure = np.mean([len(found) == 1 for found in topics_by_sentence(corpus)])
    # A word keeps its sentence's topic with chance 0.6 + 0.4 / 4, and takes each other with 0.1.
    assert pure == pytest.approx(0.7**3 + 3 * 0.1**3, abs=0.025)


@both
@pytest.mark.parametrize("mix", [0.0, 0.25, 1.0])
def test_the_mix_is_the_share_of_banks_that_are_about_money(generate, mix):
    corpus = generate(Settings(ambiguous=True, sense_mix=mix, sentences=10_000))
    names, bank = corpus.groupings["topic"].names, corpus.ids["bank"]
    senses = [
        names[found.pop()]
        for i, found in enumerate(topics_by_sentence(corpus))
        if bank in corpus.sentence(i)
    ]
    assert set(senses) <= {"money", "rivers"}
    assert senses.count("money") / len(senses) == pytest.approx(mix, abs=0.04)


@pytest.mark.parametrize("seed", SEEDS)
def test_on_grammar_window_1_finds_roles_and_window_10_topics(seed):
    corpus = grammar(Settings(corpus_seed=seed))
    assert gap(corpus, "role", window=1, seed=seed) > 0.4
    assert gap(corpus, "topic", window=1, seed=seed) < 0.1
    assert gap(corpus, "topic", window=10, seed=seed) > 0.4
    assert gap(corpus, "role", window=10, seed=seed) < 0.2


def test_the_opening_map_keeps_the_topics_apart():
    corpus = grammar(Settings())
    points, _ = pca(unit(train(corpus).latest.centre))
    labels = corpus.groupings["topic"].labels
    middles = np.array([points[labels == topic].mean(axis=0) for topic in range(4)])
    closest = np.linalg.norm(points[:, None] - middles, axis=2).argmin(axis=1)
    assert (closest == labels)[labels != NO_GROUP].all()


@pytest.mark.parametrize("seed", SEEDS)
def test_on_grammar_frequent_pairs_reach_their_best_scores(seed):
    run = train(grammar(Settings()), seed=seed)
    best = finish(find_optimum(run.corpus, run.settings))
    frequent = best.true >= 50
    learned = (run.latest.centre @ run.latest.context.T)[frequent]
    assert np.abs(learned - best.scores[frequent]).mean() < 0.15
    assert np.corrcoef(learned, best.scores[frequent])[0, 1] > 0.9


@pytest.mark.parametrize("seed", SEEDS)
def test_the_caption_of_topics_is_true(seed):
    corpus = topics(Settings())
    usual = gap(corpus, seed=seed)
    assert usual > 0.3
    for change in ({"window": 1}, {"window": 15}, {"exponent": -0.5}, {"exponent": 1.5}):
        assert gap(corpus, seed=seed, **change) == pytest.approx(usual, abs=0.08)
    assert gap(corpus, seed=seed, k=0) > usual + 0.1


def test_the_caption_of_topics_drops_claims_that_the_knobs_undo():
    assert "exponent" not in topics(Settings(skew=1)).caption
    assert "k = 0" not in topics(Settings(leakage=0.2)).caption


def test_analogies_are_learned_and_the_subtraction_matters():
    corpus = analogies()
    asked = [question for section in questions().values() for question in section]
    queens, with_minus, without = 0, [], []
    for seed in range(10):
        vectors = train(corpus, seed=seed).vectors
        queens += vectors.analogy("king", "man", "woman")[0].word == "queen"
        for a, b, c, d in asked:
            ids = [vectors.find(word) for word in (a, b, c)]
            with_minus.append(vectors.analogy(b, a, c)[0].word == d)
            added = vectors.directions[ids[1:]].sum(axis=0)
            without.append(vectors.closest(added, without=ids)[0].word == d)
    assert queens >= 9
    assert np.mean(with_minus) > 0.95
    assert np.mean(with_minus) > np.mean(without) + 0.15


def test_the_words_of_an_analogy_never_meet():
    corpus = analogies()
    is_asked_about = corpus.groupings["topic"].labels[corpus.tokens] != NO_GROUP
    assert set(np.add.reduceat(is_asked_about, corpus.offsets[:-1], dtype=int)) == {1}


def test_an_unknown_corpus_is_answered_with_the_known_ones():
    with pytest.raises(InputError, match="grammar, topics"):
        finish(builtin.load("gramar", Settings()))
