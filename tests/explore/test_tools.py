"""Shared contexts, axes, sentence search and the faithfulness of a map."""

import numpy as np
import pytest
from sklearn.manifold import trustworthiness

import w2v_core
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.prepare.text import build_corpus
from w2v_core.cosines import unit
from w2v_core.errors import InputError
from w2v_core.maps.faithfulness import faithfulness
from w2v_core.maps.projection import pca
from w2v_core.queries import sentences
from w2v_core.queries.axes import angle_between_steps, axis, odd_one_out, outermost, parallelogram
from w2v_core.queries.contexts import quote, shared_contexts
from w2v_core.queries.sentences import index_sentences, read_sentence
from w2v_core.reading.files import read_files
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.vectors import Vectors


def corpus_of(*lines):
    return Corpus.from_sentences("test", [line.split() for line in lines])


def random_vectors(words, counts=None):
    matrix = np.random.default_rng(0).normal(size=(len(words), 6)).astype(np.float32)
    return Vectors(tuple(words), matrix, counts)


def ids_of(vectors, words):
    return [vectors.find(word) for word in words.split()]


def test_shared_contexts_match_hand_arithmetic_and_stop_at_sentence_ends():
    corpus = corpus_of("big dog eats", "dog eats", "small cat eats", "cat", "big x y z")
    (eats,) = shared_contexts(corpus, corpus.ids["dog"], corpus.ids["cat"], window=1)
    # "eats" is 3 of the 13 tokens. It fills 2 of the 3 places beside dog, and 1 of cat's 2.
    assert (eats.word, eats.counts) == ("eats", (2, 1))
    assert eats.lifts == pytest.approx((2 / 3 * 13 / 3, 1 / 2 * 13 / 3))
    assert eats.quotes == ("big dog eats", "small cat eats")


def test_a_word_that_is_everywhere_explains_nothing():
    corpus = corpus_of("dog the fur x", "cat the fur y", "the the the the")
    assert [c.word for c in shared_contexts(corpus, *map(corpus.ids.get, ["dog", "cat"]), 3)] == [
        "fur"
    ]


def test_a_long_sentence_is_quoted_around_the_word():
    corpus = corpus_of(" ".join(f"w{i}" for i in range(1000)))
    quoted = quote(corpus, 0, 500).split()
    assert quoted[0] == quoted[-1] == "…" and "w500" in quoted and len(quoted) < 50


def test_a_long_sentence_is_quoted_as_it_was_written():
    filler = "and so the talk went on, " * 20
    text = f"A bank shut, {filler}till Mr. Zed's Bank; {filler}alas."
    reading = finish(read_files([("talk.txt", text.encode())]))
    corpus = finish(build_corpus(reading, Settings(min_count=2)))
    position = int(np.flatnonzero(corpus.tokens == corpus.ids["bank"])[1])
    quoted = quote(corpus, 0, position)
    assert "till Mr. Zed's Bank; and" in quoted and quoted[0] == quoted[-1] == "…"


@pytest.mark.parametrize("seed", range(3))
def test_the_tools_find_what_the_analogies_corpus_holds(seed):
    vectors = w2v_core.train("analogies", seed=seed).vectors
    gender = vectors.directions @ axis(vectors, ids_of(vectors, "man"), ids_of(vectors, "woman"))
    assert gender[ids_of(vectors, "king prince father son")].max() < 0
    assert gender[ids_of(vectors, "queen princess mother daughter")].min() > 0
    assert odd_one_out(vectors, ids_of(vectors, "france italy king japan"))[0].word == "king"
    corners, (queen,) = parallelogram(
        vectors, *ids_of(vectors, "king man woman"), ids_of(vectors, "queen")
    )
    assert np.linalg.norm(corners - queen, axis=1).argmin() == 3


def test_the_parallelogram_is_true_to_scale():
    vectors = random_vectors("abcd")
    corners, _ = parallelogram(vectors, 0, 1, 2, [])
    a, b, c = vectors.directions[:3]
    real = np.array([a, b, c, a - b + c])
    gaps = [np.linalg.norm(points[:, None] - points, axis=2) for points in (corners, real)]
    np.testing.assert_allclose(*gaps, atol=1e-6)
    assert np.isfinite(parallelogram(vectors, 1, 1, 1, [3]).answers).all()


def test_an_answer_is_drawn_at_its_true_angle_and_its_true_distance_from_the_sum():
    vectors = random_vectors("abcd")
    (a, b, c, total), (d,) = parallelogram(vectors, 0, 1, 2, [3])
    real_a, real_b, real_c, real_d = vectors.directions
    norm = np.linalg.norm
    assert norm(d - total) == pytest.approx(norm(real_d - real_a + real_b - real_c), abs=1e-5)
    assert norm(d - c) == pytest.approx(norm(real_d - real_c), abs=1e-5)
    drawn = np.degrees(np.arccos((a - b) @ (d - c) / norm(a - b) / norm(d - c)))
    assert drawn == pytest.approx(angle_between_steps(vectors, 0, 1, 3, 2), abs=0.01)
    assert drawn > 30  # random words make no parallelogram


def test_impossible_questions_get_a_message():
    vectors = random_vectors("abcd")
    with pytest.raises(InputError, match="same way"):
        axis(vectors, [0, 1], [1, 0])
    with pytest.raises(InputError, match="each end"):
        axis(vectors, [], [1])
    with pytest.raises(InputError, match="three different"):
        odd_one_out(vectors, [0, 1, 1])
    with pytest.raises(InputError, match="too small"):
        faithfulness(vectors.matrix[:3], vectors.matrix[:3, :2])


def test_outermost_leaves_the_middle_out():
    points = np.array([[0, 0], [5, 0], [0.1, 0], [-5, 0], [0, 5], [0, -5.0]])
    assert set(outermost(points, 4)) == {1, 3, 4, 5}


@pytest.mark.parametrize("weighted", [False, True])
def test_sentence_search_equals_averaging_every_sentence(weighted, monkeypatch):
    monkeypatch.setattr(sentences, "TOKENS_PER_STEP", 50)
    draw = np.random.default_rng(1)
    lines = [" ".join(map(str, draw.zipf(1.3, n) % 500)) for n in draw.integers(0, 30, 200)]
    corpus = corpus_of(*lines, *lines[:100], "")
    vectors = random_vectors(corpus.words, corpus.counts)
    weights = 1e-3 / (1e-3 + corpus.counts / len(corpus.tokens)) if weighted else corpus.counts**0

    def direction(ids):
        return unit(weights[ids] @ unit(vectors.matrix[ids]))

    query = [3, 40, 41, 3]
    cosines = {
        line: direction([corpus.ids[word] for word in line.split()]) @ direction(query)
        for line in lines
        if line
    }
    hits = finish(index_sentences(corpus, vectors, weighted)).closest(query, 8)
    best = sorted(cosines, key=cosines.get, reverse=True)[:8]
    assert [corpus.sentence_text(hit.sentence) for hit in hits] == best
    assert [hit.cosine for hit in hits] == pytest.approx([cosines[b] for b in best], abs=1e-5)


def test_a_typed_sentence_is_split_like_the_text_with_its_phrases():
    vectors = random_vectors(["new_york", "new", "york", "don't", "go"])
    ids, unknown = read_sentence(vectors, "Don’t go to New York! York is new.")
    assert [vectors.words[i] for i in ids] == ["don't", "go", "new_york", "york", "new"]
    assert unknown == ["to", "is"]


@pytest.mark.parametrize("axes", [2, 3])
def test_trustworthiness_is_scikit_learns(axes):
    rows = np.random.default_rng(0).normal(size=(120, 9))
    points, _ = pca(unit(rows), axes)
    theirs = trustworthiness(rows, points, n_neighbors=10, metric="cosine")
    assert faithfulness(rows, points).trustworthiness == pytest.approx(theirs)


def test_a_true_map_is_perfect_a_moved_word_is_named_and_a_random_map_scores_chance():
    draw = np.random.default_rng(0)
    angles = np.sort(draw.uniform(0, 2 * np.pi, 300))
    rows = np.column_stack([np.cos(angles), np.sin(angles)])
    perfect = faithfulness(rows, rows)
    assert (perfect.kept.mean(), perfect.trustworthiness, len(perfect.worst(5))) == (1, 1, 0)

    moved = rows.copy()
    moved[7] *= -1
    judged = faithfulness(rows, moved)
    assert judged.worst(5)[0] == 7 and len(perfect.strangers(7)) == 0
    assert judged.missed(7).tolist() == perfect.real[7].tolist()
    assert (rows[judged.strangers(7)] @ rows[7]).max() < -0.9

    scattered = faithfulness(rows, draw.normal(size=(300, 2)))
    assert scattered.kept.mean() == pytest.approx(scattered.chance, abs=0.02)
    assert scattered.trustworthiness == pytest.approx(0.5, abs=0.04)
