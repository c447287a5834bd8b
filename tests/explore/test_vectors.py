import unicodedata

import numpy as np
import pytest
from gensim.models import KeyedVectors

from w2v_core.vectors import UnknownWord, Vectors, highest


def named(*words):
    return Vectors(words, np.random.default_rng(0).normal(size=(len(words), 8)).astype(np.float32))


@pytest.fixture(scope="module")
def pair():
    ours = named(*(f"w{i}" for i in range(300)))
    theirs = KeyedVectors(ours.dim)
    theirs.add_vectors(list(ours.words), ours.matrix)
    return ours, theirs


def assert_same(ours, theirs):
    assert [match.word for match in ours] == [word for word, _ in theirs]
    assert [match.cosine for match in ours] == pytest.approx([c for _, c in theirs], abs=1e-6)


@pytest.mark.parametrize("word", ["w0", "w17", "w299"])
def test_neighbours_are_gensims(pair, word):
    ours, theirs = pair
    assert_same(ours.neighbours(word, 15), theirs.most_similar(word, topn=15))


@pytest.mark.parametrize("a, b, c", [("w1", "w2", "w3"), ("w9", "w200", "w41"), ("w5", "w5", "w6")])
def test_analogies_are_gensims(pair, a, b, c):
    ours, theirs = pair
    assert_same(ours.analogy(a, b, c), theirs.most_similar([a, c], [b]))


def test_the_inputs_can_be_put_back(pair):
    ours, _ = pair
    assert ours.analogy("w5", "w5", "w6", keep_inputs=True)[0] == ("w6", pytest.approx(1))
    assert {"w5", "w6"}.isdisjoint(match.word for match in ours.analogy("w5", "w5", "w6", 999))


@pytest.mark.parametrize(
    "typed, word",
    [
        ("King", "king"),
        ("  king ", "king"),
        ("Apple", "Apple"),
        ("APPLE", "apple"),
        ("New York", "new_york"),
        ("don’t", "don't"),
        (unicodedata.normalize("NFD", "Café"), "café"),
    ],
)
def test_a_word_is_found_as_people_type_it(typed, word):
    vectors = named("apple", "king", "Apple", "new_york", "don't", "café")
    assert vectors.words[vectors.find(typed)] == word


def test_a_typo_is_offered_near_spellings_commonest_first():
    vectors = named("the", "kind", "king", "kings", "café")
    with pytest.raises(UnknownWord, match=r"“kinf” is not .* Did you mean kind, king"):
        vectors.find("kinf")
    assert vectors.near_spellings("knig")[0] == "king"
    assert vectors.near_spellings("cafe") == ["café"]
    assert vectors.near_spellings("elephant") == []


def test_a_zero_vector_and_a_lone_word_give_finite_answers():
    vectors = Vectors(("nothing", "a", "b"), np.array([[0, 0], [1, 0], [1, 1]], np.float32))
    assert vectors.neighbours("nothing") == [("a", 0), ("b", 0)]
    assert named("alone").neighbours("alone") == []


def test_highest_lists_the_best_first():
    scores = np.array([0.1, 0.9, 0.5, 0.9])
    assert highest(scores, 3).tolist() == [1, 3, 2]
    assert highest(scores, 9).tolist() == [1, 3, 2, 0]
