import numpy as np
import pytest

from w2v_core.corpus.builtin import synthetic
from w2v_core.corpus.corpus import Corpus
from w2v_core.measures.clusters import Clusters, directions, example_sentences, find_clusters
from w2v_core.reporting.quotations import excerpt
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.training.run import Run


def trained(corpus=None, **settings):
    return finish(Run(corpus or synthetic.topics(Settings()), Settings(**settings), 2).steps())


def partition(labels):
    return {frozenset(np.flatnonzero(labels == label)) for label in set(labels)}


@pytest.mark.parametrize("seed", range(3))
def test_clusters_are_the_topics_after_training_and_not_before(seed):
    run = trained(seed=seed)
    topics = partition(run.corpus.groupings["topic"].labels)
    assert partition(find_clusters(run, 4).grouping.labels) == topics
    assert partition(find_clusters(Run(run.corpus, run.chosen), 4).grouping.labels) != topics


def test_the_tightest_come_first_and_are_named_by_their_own_words():
    run = trained(synthetic.grammar(Settings()))
    clusters = find_clusters(run, 6)
    rows = directions(run.latest, np.arange(len(run.corpus.words)))
    by_hand = []
    for label, members in enumerate(clusters.members):
        cosines = rows[members] @ rows[members].T
        by_hand.append(cosines[np.triu_indices(len(members), 1)].mean())
        assert sorted(members) == np.flatnonzero(clusters.grouping.labels == label).tolist()
        assert clusters.grouping.names[label].startswith(run.corpus.words[members[0]])
    assert clusters.tightness == pytest.approx(sorted(by_hand, reverse=True))
    assert clusters.tightness == pytest.approx(by_hand)
    assert find_clusters(run, 6).grouping.names == clusters.grouping.names


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", [{}, {"k": 0}, {"dim": 2}, {"architecture": "cbow"}])
@pytest.mark.parametrize("size", [2, 3, 9, 40])
def test_any_run_has_clusters(size, settings):
    corpus = Corpus.from_sentences("tiny", [[f"w{n}" for n in range(size)]] * 30)
    clusters = find_clusters(trained(corpus, subsample=0.0, **settings), 20)
    assert sorted(np.concatenate(clusters.members)) == list(range(size))
    assert np.isfinite(clusters.tightness).all()
    assert all(len(sentences) == 1 for sentences in example_sentences(corpus, clusters))


def test_example_sentences_use_their_cluster_and_differ():
    run = trained()
    clusters = find_clusters(run, 4)
    for label, examples in enumerate(example_sentences(run.corpus, clusters)):
        first, second = map(run.corpus.sentence, examples)
        assert set(clusters.grouping.labels[[*first, *second]]) == {label}
        assert first.tolist() != second.tolist()


def test_an_excerpt_marks_whole_words_and_keeps_markup_as_text():
    html = excerpt("Lady  Catherine’s <b>cat</b> & cattle", ["lady_catherine's", "cat"])
    assert "<b>Lady  Catherine’s</b> &lt;b&gt;<b>cat</b>&lt;/b&gt; &amp; cattle" in html
    assert "那<b>行者</b>道" in excerpt("那行者道", ["行者"])


def test_a_long_sentence_is_cut_round_the_first_of_the_words():
    html = excerpt("before " * 5000 + "turtle " + "after " * 5000, ["turtle"])
    assert "…before" in html and "<b>turtle</b>" in html and "after…" in html
    assert len(html) < 250


def test_a_heading_is_no_example_while_there_is_a_sentence():
    sentences = [["mock", "turtle"], ["the", "turtle", "sang", "a", "long", "song"]]
    corpus = Corpus.from_sentences("story", sentences)
    members = np.array([corpus.ids["mock"], corpus.ids["turtle"]])
    assert example_sentences(corpus, Clusters(None, (members,), (1.0,)), 1) == [[1]]
