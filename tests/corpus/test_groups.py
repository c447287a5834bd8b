from collections import Counter

import numpy as np
import pytest

from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.groups import from_labels
from w2v_core.corpus.typed_groups import from_typed
from w2v_core.errors import InputError
from w2v_core.grouping import NO_GROUP
from w2v_core.reading.files import read_files
from w2v_core.settings import Settings
from w2v_core.sources import load_corpus
from w2v_core.steps import finish
from w2v_core.vectors import Vectors

WORDS = ("cat", "dog", "don't", "lady_catherine", "oak", "elm", "<b>x</b>", "猫", "狗")
VECTORS = Vectors(WORDS, np.eye(len(WORDS)))


def members(grouping, words):
    return {
        name: {word for word, label in zip(words, grouping.labels, strict=True) if label == n}
        for n, name in enumerate(grouping.names)
    }


def test_a_topic_word_has_eight_uses_and_four_fifths_of_them_under_one_label():
    uses = {"eight": (8, 0), "seven": (7, 0), "four_fifths": (3, 12), "three_quarters": (3, 9)}
    rows = [(word, label) for word in uses for label in (0, 1) for _ in range(uses[word][label])]
    corpus = Corpus.from_sentences("rows", [[word] for word, _ in rows])
    grouping = from_labels(corpus, np.array([label for _, label in rows]), ["a", "b"])
    assert members(grouping, corpus.words) == {"a": {"eight"}, "b": {"four_fifths"}}


def test_a_label_that_has_most_of_the_text_does_not_claim_the_words_that_all_use():
    rows = [["the", "lunch"]] * 90 + [["the", "prize"]] * 10
    corpus = Corpus.from_sentences("messages", rows)
    grouping = from_labels(corpus, np.repeat([0, 1], [90, 10]), ["ham", "spam"])
    assert members(grouping, corpus.words) == {"ham": {"lunch"}, "spam": {"prize"}}


@pytest.mark.parametrize("count", [2, 3, 8, 77])
def test_the_rule_matches_plain_counting(count):
    rng = np.random.default_rng(count)
    words = rng.integers(200, size=2500)
    labels = np.where(rng.random(2500) < 0.8, words % count, rng.integers(NO_GROUP, count, 2500))
    corpus = Corpus.from_sentences("rows", [[str(word)] for word in words])
    expected = {}
    for word in range(200):
        tally = Counter(labels[(words == word) & (labels != NO_GROUP)].tolist())
        label, uses = tally.most_common(1)[0]
        if tally.total() >= 8 and 5 * uses >= 4 * tally.total():
            expected.setdefault(str(label), set()).add(str(word))
    grouping = from_labels(corpus, labels, [str(label) for label in range(count)])
    assert members(grouping, corpus.words) == expected
    sizes = [len(expected[name]) for name in grouping.names]
    assert sizes == sorted(sizes, reverse=True)


def test_labels_that_single_out_no_words_give_no_grouping():
    corpus = Corpus.from_sentences("rows", [["same", "words"]] * 40)
    assert from_labels(corpus, np.arange(40) % 2, ["a", "b"]) is None
    assert from_labels(corpus, np.zeros(40, int), ["a"]) is None


def test_typed_lists_are_read_as_people_type_them():
    typed = from_typed(
        VECTORS,
        "Pets: Cat dog unicorn\n\noak, elm\nodd: Lady Catherine, don’t; <b>x</b>\n动物：猫、狗",
    )
    assert members(typed.grouping, WORDS) == {
        "Pets": {"cat", "dog"},
        "oak": {"oak", "elm"},
        "odd": {"lady_catherine", "don't", "<b>x</b>"},
        "动物": {"猫", "狗"},
    }
    assert typed.missing == ("unicorn",)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("cat dog", "two or more lines"),
        ("cat\ndog", "a few words"),
        ("cat dog\nunicorn dragon", "Not in the vocabulary: unicorn, dragon"),
        ("cat dog\noak dog", "“dog” is in 2 groups"),
    ],
)
def test_unusable_lists_say_why(typed, message):
    with pytest.raises(InputError, match=message):
        from_typed(VECTORS, typed)


def test_a_name_with_a_title_is_one_word():
    words = ("mr", "collins", "mr_collins", "mrs_bennet", "lady_catherine", "jane", "well_known")
    typed = from_typed(
        Vectors(words, np.eye(len(words))),
        'men: Mr. Collins Mr. Hurst\nwomen: Mrs. Bennet "Jane" Lady Catherine, well-known.',
    )
    assert members(typed.grouping, words) == {"men": {"mr_collins"}, "women": set(words[3:])}
    assert typed.missing == ("Mr. Hurst",)


def test_in_a_mixed_drop_a_file_without_labels_keeps_its_own_words():
    rows = ["her song and tune,music", "a goal and match,sport"] * 20
    table = "\n".join(["text,label", *(f"row {n} {row}" for n, row in enumerate(rows))])
    files = [("news.csv", table.encode()), ("novel.txt", b"She took her letter. " * 200)]
    corpus = finish(load_corpus(finish(read_files(files)), Settings(phrases=0)))
    found = members(corpus.groupings["label"], corpus.words)
    assert found["music"] == {"song", "tune"} and {"her", "letter"} <= found["novel"]
