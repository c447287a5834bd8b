"""The examples that step 3 opens on do what their buttons say."""

import pytest

from w2v_core.corpus.builtin.synthetic import grammar
from w2v_core.corpus.corpus import Corpus
from w2v_core.relatives.spellings import false_friends, misspelt_and_invented, pieces_by_source
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.training.run import Run


@pytest.mark.parametrize("seed", range(3))
def test_a_slip_lands_by_its_word_and_so_does_a_look_alike(seed):
    corpus = grammar(Settings(corpus_seed=seed))
    vectors = finish(Run(corpus, Settings(model="fasttext", seed=seed)).steps()).vectors
    misspelt, invented = misspelt_and_invented(corpus, vectors)
    assert misspelt not in vectors and invented not in vectors
    assert vectors.cosine(misspelt, vectors.near_spellings(misspelt)[0]) > 0.95
    assert vectors.cosine(invented, invented.removesuffix("ish")) > 0.95
    found = pieces_by_source(vectors, misspelt)
    assert (misspelt, found[0].sources) == ("drumer", ("drummer",))
    assert sum(each.share for each in found) == pytest.approx(1, abs=1e-4)
    friends = false_friends(corpus, vectors)
    assert len(friends) == 3
    for word, neighbour, cosine, in_english in friends:
        assert word not in vectors and word.startswith(neighbour) and cosine > in_english + 0.5


@pytest.mark.parametrize("text", ["a b", "1 2 3", "猫 狗 猫 鱼"])
def test_any_text_has_two_unknown_words_to_offer(text):
    corpus = Corpus.from_sentences("tiny", [text.split()])
    vectors = finish(Run(corpus, Settings(model="fasttext")).steps()).vectors
    assert not set(misspelt_and_invented(corpus, vectors)) & set(corpus.words)
