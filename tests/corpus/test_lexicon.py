import numpy as np
import pytest

from w2v_core.corpus.lexicon import lexicon, stemmer


def content(text):
    words = tuple(text.split())
    found = lexicon(words, np.full(len(words), 10))
    return found.language, [words[i] for i in np.flatnonzero(found.is_content)]


@pytest.mark.parametrize(
    ("language", "grammar", "subjects"),
    [
        ("en", "the of i've wasn't dont 42", "fire computer ill"),
        ("fr", "le est une avec l' qu' jusqu'", "neige retour"),
        ("de", "der und nicht mußte", "zimmer mann"),
        ("ru", "и не что является the", "вода война город"),
        ("hi", "के है और क्योंकि", "स्कूल"),
        ("zh", "的 了 他 是 我們 這個", "菩薩 山"),
        ("th", "ที่ และ ของ พวกเขา", "โรงเรียน"),
        ("fr", "le est une avec dans pour het een hij zijn", "neige sneeuw"),
    ],
)
def test_grammar_goes_and_subjects_stay(language, grammar, subjects):
    assert content(f"{grammar} {subjects}") == (language, subjects.split())


@pytest.mark.parametrize(
    "forms",
    [
        "currency currencies",
        "story stories",
        "business businesses",
        "meeting meetings",
        "activate activated activating",
        "woman women women's",
        "speaker speakers speaker's",
        "stop stopped",
    ],
)
def test_the_forms_of_a_word_are_one(forms):
    assert len(set(map(stemmer("en"), forms.split()))) == 1


@pytest.mark.parametrize("words", ["new news", "universe university", "animal animation"])
def test_relatives_stay_apart(words):
    assert len(set(map(stemmer("en"), words.split()))) == 2


def test_a_bare_form_stands_for_a_commoner_possessive():
    assert lexicon(("the", "king's", "king"), np.array([9, 5, 2])).heads.tolist() == [0, 2, 2]
