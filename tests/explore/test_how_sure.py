"""Resampling, rare words and the association test."""

from collections import Counter

import numpy as np
import pytest
from scipy import stats

import w2v_core
from w2v_core.corpus.corpus import Corpus
from w2v_core.cosines import unit
from w2v_core.errors import InputError
from w2v_core.measures import resampling
from w2v_core.measures.retraining import shuffled
from w2v_core.queries import stability
from w2v_core.queries.association import association_test, effect_size
from w2v_core.queries.rarity import trusted_neighbours
from w2v_core.queries.stability import Resamples, resampled_vectors, spread
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.training.run import Run
from w2v_core.vectors import Vectors


def sentences_of(corpus):
    return [tuple(corpus.sentence(i)) for i in range(corpus.sentence_count)]


def test_a_resample_draws_whole_documents_with_replacement(tmp_path):
    names = [a + b for a in "bcdfghjklm" for b in ("an", "en", "in", "on", "un", "yn")]
    rows = [f"The {name} came home. Then {name} slept." for name in names]
    (tmp_path / "rows.csv").write_text("id,text\n" + "".join(f"1,{row}\n" for row in rows))
    corpus = w2v_core.train(tmp_path / "rows.csv", min_count=1, epochs=1).corpus
    kind, edges = resampling.pieces(corpus)
    assert (kind, len(edges)) == ("documents", 61)
    drawn = sentences_of(resampling.resample(corpus, edges, 0))
    documents = Counter(zip(drawn[::2], drawn[1::2], strict=True))
    real = sentences_of(corpus)
    assert documents.keys() <= set(zip(real[::2], real[1::2], strict=True))
    assert documents.total() == 60 and 30 < len(documents) < 46  # 1 − 1/e of them is 38


def test_one_long_document_is_drawn_in_blocks_of_whole_sentences():
    corpus = Corpus.from_sentences("one", [[f"w{n}"] * (2 + n % 5) for n in range(900)])
    kind, edges = resampling.pieces(corpus)
    drawn = sentences_of(resampling.resample(corpus, edges, 0))
    assert kind == "blocks" and 75 < len(edges) < 85
    assert set(drawn) < set(sentences_of(corpus))


def test_one_endless_sentence_is_cut():
    corpus = Corpus.from_sentences("one", [["a", "b"] * 20_000])
    assert np.diff(resampling.pieces(corpus).edges).max() == resampling.BLOCK


@pytest.mark.parametrize("seed", range(3))
def test_real_neighbours_hold_and_those_of_a_shuffled_text_do_not(seed):
    def held(run):
        dog = run.vectors.find("dog")
        nearest = [run.vectors.ids[match.word] for match in run.vectors.neighbours("dog", 3)]
        others = np.arange(len(run.vectors)) != dog
        return finish(resampled_vectors(run)).times_nearest([dog], [], others, 3)[nearest].mean()

    run = w2v_core.train("grammar", seed=seed)
    assert held(run) >= 9
    assert held(finish(Run(shuffled(run.corpus), Settings(seed=seed)).steps())) <= 5


def test_resamples_keep_the_runs_settings_and_stay_within_their_memory(monkeypatch):
    run = w2v_core.train("grammar", dim=7)
    used = finish(resampling.over_resamples(run, lambda again: again.settings, 3))
    assert len({settings.seed for settings in [*used, run.settings]}) == 4
    assert {settings.replace(seed=run.settings.seed) for settings in used} == {run.settings}
    monkeypatch.setattr(stability, "MOST_BYTES", 10 * 20 * 7 * 4)
    resamples = finish(resampled_vectors(run))
    assert resamples.nbytes == stability.MOST_BYTES
    assert resamples.covers([19]) and not resamples.covers([0, 20])


def test_a_word_that_a_resample_lacks_never_holds_there():
    whole = np.array([[1, 0], [0.8, 0.6], [0, 1]])
    resamples = Resamples([whole, np.where([[1], [0], [1]], whole, np.nan)], "blocks")
    assert resamples.times_nearest([0], [], np.array([0, 1, 1], bool), 1).tolist() == [0, 1, 1]
    assert resamples.times_nearest([1], [], np.array([1, 0, 1], bool), 1).tolist() == [1, 0, 0]
    np.testing.assert_allclose(resamples.places([1], [2], [0])[:, 0], [0.2 / 2**0.5, np.nan])
    assert np.isnan(resamples.places([0], [1], [2])[1, 0])
    assert spread(np.array([[1, 1], [3, np.nan], [np.nan] * 2])).tolist() == [2**0.5, 0]


def test_rare_neighbours_are_set_apart_unless_the_word_is_rare_too():
    angles = np.array([0, 0.1, 0.2, 0.3, 3])
    rows = np.array([np.cos(angles), np.sin(angles)]).T
    vectors = Vectors(tuple("abcde"), rows, np.array([900, 5, 49, 50, 2_000_000]))
    trusted, rare, least = trusted_neighbours(vectors, 0, 2)
    assert ([m.word for m in trusted], [m.word for m in rare], least) == (
        ["d", "e"],
        list("bc"),
        50,
    )
    assert [m.word for m in trusted_neighbours(vectors, 3, 2).trusted] == ["c", "a"]
    assert vectors.neighbours("a", 1)[0].word == "b"
    for counts in (None, np.array([9, 1, 1, 1, 1])):
        plain = Vectors(vectors.words, rows, counts)
        assert trusted_neighbours(plain, 0, 2)[:2] == (plain.neighbours("a", 2), [])


def test_the_association_test_by_hand():
    directions = np.array([[1, 0], [0, 1], [1, 0], [0.8, 0.6], [0.6, 0.8], [0, 1]])
    found = association_test(directions, [[2, 3], [4, 5], [0], [1]])
    np.testing.assert_allclose(found.leans, [[1, 0.2], [-0.2, -1]])
    assert found.effect_size == pytest.approx(1.2 / (2.08 / 3) ** 0.5)
    assert (found.p, found.deals, found.is_exact) == (1 / 6, 6, True)
    assert association_test(directions, [[4, 5], [2, 3], [0], [1]]).p == 1
    directions[3] = np.nan
    assert effect_size(directions, [[2, 3], [5], [0, 3], [1]]) == pytest.approx(2**0.5)


@pytest.mark.parametrize(("sizes", "tolerance"), [((5, 8), 1e-12), ((20, 15), 0.015)])
def test_the_permutation_p_is_scipys(sizes, tolerance):
    directions = unit(np.random.default_rng(1).normal(size=(60, 6)))
    lists = np.split(np.arange(60), np.cumsum([*sizes, 4]))
    x, y, a, b = (directions[ids] for ids in lists)
    leans = [(w @ a.T).mean(axis=1) - (w @ b.T).mean(axis=1) for w in (x, y)]
    theirs = stats.permutation_test(
        leans,
        lambda p, q, axis: p.mean(axis) - q.mean(axis),
        alternative="greater",
        n_resamples=30_000,
        rng=0,
    )
    assert association_test(directions, lists).p == pytest.approx(theirs.pvalue, abs=tolerance)


@pytest.mark.parametrize(
    ("lists", "reason"),
    [
        ([[0], [1, 2], [4], [5]], "two known words"),
        ([[0, 1], [1, 2], [4], [5]], "both groups"),
        ([[0, 1], [2, 3], [0], [5]], "near itself"),
        ([[0, 1], [2, 3], [4], [4]], "leans alike"),
    ],
)
def test_lists_that_cannot_be_tested_are_refused(lists, reason):
    with pytest.raises(InputError, match=reason):
        association_test(unit(np.random.default_rng(0).normal(size=(6, 3))), lists)
