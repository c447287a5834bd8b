import unicodedata
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from w2v_core.corpus.prepare import numbering, phrases
from w2v_core.corpus.prepare.preview import example, mark
from w2v_core.corpus.prepare.stages import prepare
from w2v_core.corpus.prepare.text import build_corpus
from w2v_core.errors import InputError
from w2v_core.reading.documents import Document, Reading
from w2v_core.settings import Settings
from w2v_core.steps import finish


def reading_of(*texts, labels=None):
    documents = list(map(Document, texts, labels or [None] * len(texts)))
    return Reading("a.txt", documents, [], [], "", "label")


def build(text, **settings):
    return finish(build_corpus(reading_of(text), Settings(**settings)))


def sentences(corpus):
    return [[corpus.words[i] for i in corpus.sentence(n)] for n in range(corpus.sentence_count)]


def split(text, **settings):
    return sentences(build(text, min_count=1, phrases=0, **settings))


def among_filler(inserts, seed=0):
    """Each insert in a sentence of its own, with random words around it."""
    chance = np.random.default_rng(seed)
    filler = chance.integers(300, size=(len(inserts), 2, 10))
    return "\n".join(
        " ".join([*(f"w{n}" for n in before), insert, *(f"w{n}" for n in after)])
        for insert, (before, after) in zip(inserts, filler, strict=True)
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("विश्वविद्यालय शहर में है।", "विश्वविद्यालय शहर में है"),
        ("un café " + unicodedata.normalize("NFD", "café"), "un café café"),
        ("Don't don’t go", "don't don't go"),
        ("a\tb\xa0c\u2003d\u200be", "a b c d e"),
        ("_very_ well--known (ﬁne) in\xadside ＡＢＣ", "very well known fine inside abc"),
        ("l’école qu'il", "l' école qu' il"),
        ("我们喜欢音乐", "我们 喜欢 音乐"),
        ("มหาวิทยาลัยในเมือง", "มหาวิทยาลัย ใน เมือง"),
        ("null nan None $a$ 3.14", "null nan none a 3.14"),
        ("C, C++ and C# g++/C++11 a+b #c", "c c++ and c# g++ c++11 a b c"),
        ("the .NET net, C++-based", "the .net net c++ based"),
        ("yum😍😍 👍🏽 👨‍👩‍👧 🇫🇷 ❤️ ❤ © ★ → ▪", "yum 😍 😍 👍🏽 👨‍👩‍👧 🇫🇷 ❤ ❤"),
        ("مـــرحبا ـــ بكم", "مرحبا بكم"),
        ("Işık ışık IRMAK İnsan Internet internet", "ışık ışık ırmak insan internet internet"),
        ("It is I in Diyarbakır " + "so " * 20, "it is i in diyarbakır " + "so " * 20),
        ("see https://example.org/a-b, now", "see example.org now"),
    ],
)
def test_words_are_whole_in_every_script(text, words):
    assert split(text) == [words.split()]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mr. J. Hale left. So did I. We ran", ["Mr. J. Hale left.", "So did I.", "We ran"]),
        ("“Go!” said he. We went. They came.", ["“Go!” said he.", "We went.", "They came."]),
        ("no capitals here . none at all .", ["no capitals here .", "none at all ."]),
        ("one line\nthe next", ["one line", "the next"]),
        ("他说：「我们走。」我们走了。", ["他说：「我们走。」", "我们走了。"]),
    ],
)
def test_sentences_end_where_a_reader_would_end_them(text, expected):
    corpus = build(text, min_count=1)
    assert [corpus.sentence_text(i) for i in range(corpus.sentence_count)] == expected


def test_a_very_long_line_loses_no_word():
    words = [f"w{n % 97}" for n in range(29_000)] + ["late", "w1"] * 500
    assert [word for sentence in split(" ".join(words)) for word in sentence] == words


def test_case_numbers_and_stop_list():
    text = "The year 1895 and THE day 3"
    assert split(text, lowercase=False) == [text.split()]
    assert split(text, numbers="merge") == [["the", "year", "#", "and", "the", "day", "#"]]
    assert split(text, numbers="drop", stop_words="the,\nAnd") == [["year", "day"]]


def test_the_vocabulary_is_by_count_and_then_by_spelling():
    corpus = build("pear fig apple. Fig apple pear. Plum fig", min_count=2)
    assert corpus.words == ("fig", "apple", "pear")
    assert corpus.counts.tolist() == [3, 2, 2]
    assert corpus.defaults["min_count"] == 2


def test_phrase_scores_match_hand_arithmetic():
    corpus = build(among_filler(["new york city"] * 40 + ["new york"] * 20 + ["new"] * 15))
    total = 75 * 20 + 40 * 3 + 20 * 2 + 15
    first = {phrase.text: phrase.score for phrase in corpus.receipt.phrases(0)}
    assert first["new york"] == pytest.approx((60 - 5) / (75 * 60) * total)
    assert first["york city"] == pytest.approx((40 - 5) / (60 * 40) * total)
    (second,) = corpus.receipt.phrases(1)
    assert second.text == "new_york city"
    assert second.score == pytest.approx((40 - 5) / (60 * 40) * (total - 60))
    counts = {w: n for w, n in zip(corpus.words, corpus.counts, strict=True) if w[0] != "w"}
    assert counts == {"new_york_city": 40, "new_york": 20, "new": 15}


@pytest.mark.parametrize("apart", ["New. York", "new\nyork", "new, york", "new the york"])
def test_nothing_is_glued_across_a_break(apart):
    corpus = build(among_filler([apart] * 60), stop_words="the")
    assert {"new", "york"} <= set(corpus.words)
    assert not corpus.receipt.glued


@pytest.mark.parametrize("seed", range(3))
def test_the_default_glues_a_name_and_not_a_common_pair(seed):
    inserts = ["Sherlock Holmes"] * 30 + ["Holmes"] * 60 + ["of the"] * 150 + ["the w1 of"] * 400
    corpus = build(among_filler(inserts, seed))
    assert [word for word in corpus.words if "_" in word] == ["sherlock_holmes"]
    assert corpus.capitalised[[corpus.ids["sherlock_holmes"], corpus.ids["the"]]].tolist() == [1, 0]
    assert "sherlock" in build(among_filler(inserts, seed), phrases=0).words


@hypothesis_settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.sampled_from(["a b", "b c", "a", "d 7", "c,", "e.", "\n", "a b c"]), min_size=30),
    st.integers(0, 3),
    st.sampled_from(["", "d"]),
    st.sampled_from([7, 50, 10**6]),
)
def test_no_token_is_lost_or_used_twice_however_the_work_is_cut(pieces, passes, stop, batch):
    text = " ".join(["a b", *pieces * 4])
    settings = Settings(phrases=passes, phrase_threshold=1.0, stop_words=stop, min_count=3)
    whole = finish(prepare(reading_of(text), settings))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(phrases, "PAIRS_AT_ONCE", batch)
        patch.setattr(numbering, "SLICE", 5 * batch)
        patch.setattr(numbering, "FIRST_SLOTS", 2)
        receipt = finish(prepare(reading_of(text), settings))
    stream = receipt.stream
    assert stream.ids.tolist() == whole.stream.ids.tolist()
    expected = [word for word in text.replace(",", "").replace(".", "").split() if word != stop]
    assert [part for i in stream.ids for part in stream.words[i].split("_")] == expected
    assert Counter(stream.ids.tolist()) == Counter(dict(enumerate(stream.counts)))
    assert receipt.read == receipt.filtered + receipt.glued + receipt.rare + receipt.kept
    marked = [word for word, fate in mark(receipt, 0) if fate != "filtered"]
    assert marked == [stream.words[i] for i in stream.ids[: len(marked)]]


@pytest.mark.parametrize(
    ("text", "settings", "cause"),
    [
        ("... !!! --", {}, "only punctuation"),
        ("each of these words is different", {}, "only once"),
        ("dog\ncat\n" * 50, {}, "one word to a line"),
        ("dog dog dog dog", {}, "only one word"),
        ("dog cat dog cat", {"min_count": 5}, "Lower the minimum count"),
        ("dog cat dog cat", {"stop_words": "dog cat"}, "stop list"),
        ("dog a\ndog b\ncat c\ncat d", {"min_count": 2}, "share a sentence"),
    ],
)
def test_a_text_with_nothing_to_teach_is_told_why(text, settings, cause):
    with pytest.raises(InputError, match=f"a.txt.*{cause}"):
        build(text, **settings)


def test_where_did_my_word_go():
    text = among_filler(["Baker Street"] * 40 + ["street 221"] * 9 + ["the violin"] * 2)
    corpus = build(text, min_count=3, stop_words="the", numbers="drop")
    for typed, answer in {
        "Street": "used 49 times: 9 by itself, 40 in baker_street.",
        "baker": "never used by itself",
        "Baker Street": "“baker_street” has a vector",
        "violin": "under the minimum count of 3. It is used 2 times",
        "The": "stop list",
        "221": "numbers are set to be dropped",
        "street violin": "not glued",
        "?!": "not words",
    }.items():
        assert answer in corpus.trace(typed).message
    assert corpus.trace("stret").similar == ("street",)
    assert ("baker_street", "glued") in example(corpus.receipt, 0, "glued").words


def test_labels_follow_their_sentences():
    reading = reading_of("lone", "Dog barks. Dog runs.", "?", "cat runs", labels="xaxb")
    corpus = finish(build_corpus(reading, Settings(min_count=2)))
    assert [corpus.label_names[label] for label in corpus.sentence_labels] == ["a", "a", "b"]
    part = corpus.subset(np.array([False, True, True]))
    assert [part.sentence_text(i) for i in range(2)] == ["Dog runs.", "cat runs"]


def test_a_changed_setting_redoes_only_what_follows_it():
    text = among_filler(["new york"] * 40)
    reading = reading_of(text)

    def receipt(**settings):
        corpus = finish(build_corpus(reading, Settings(**settings)))
        assert corpus.digest == build(text, **settings).digest
        return corpus.receipt

    first = receipt()
    assert receipt(min_count=3).stream is first.stream
    assert receipt(phrase_threshold=1000.0).filtering is first.filtering
    assert receipt(stop_words="new").tokens is first.tokens


def test_spaces_keep_every_chunk_whole_and_only_a_line_ends_a_sentence():
    text = "AB-100 F#m G/B v1.2. A,b\n机器学习 。 词向量 ?"
    assert split(text, tokens="spaces") == [line.split() for line in text.lower().split("\n")]
    left = split(text, tokens="spaces", stop_words="ab-100, a,b 。 g/b_v1.2.")
    assert left == [["f#m"], ["机器学习", "词向量", "?"]]
    assert "“ab-100” has a vector" in build(text * 2, tokens="spaces").trace("AB-100").message


@pytest.mark.parametrize(
    ("stop", "left"),
    [
        ("Mr.", "collins met the well known jones and collins well"),
        ('"the", “AND”', "mr collins met well known mr jones collins well"),
        ("mr_collins", "met the well known mr jones and collins well"),
        ("well-known", "mr collins met the mr jones and collins well"),
    ],
)
def test_the_stop_list_is_read_as_the_text_is(stop, left):
    text = "Mr. Collins met the well-known Mr. Jones and Collins, well"
    assert split(text, stop_words=stop) == [left.split()]


def test_a_stopped_phrase_does_not_train_and_the_trace_counts_it():
    corpus = build(among_filler(["Mr. Collins"] * 40 + ["Collins"] * 9), stop_words="mr_collins")
    assert [word for word in corpus.words if word[0] != "w"] == ["collins"]
    for typed in ("mr_collins", "Mr. Collins"):
        assert "is on the stop list" in corpus.trace(typed).message
    uses = "49 times: 9 by itself, 40 in a phrase on the stop list"
    assert uses in corpus.trace("collins").message


def test_a_phrase_under_the_minimum_count_leaves_its_words_their_uses():
    text = among_filler(["baker street"] * 9 + ["street"] * 10 + [""] * 200)
    assert "baker_street" in build(text, min_count=9, phrase_threshold=5.0).words
    corpus = build(text, min_count=10, phrase_threshold=5.0)
    assert corpus.counts[corpus.ids["street"]] == 19
    assert "used 19 times." in corpus.trace("street").message
    assert "together 9 times, and a phrase needs 10" in corpus.trace("baker street").message


def test_words_that_are_absent_or_apart_are_called_so():
    corpus = build(among_filler(["tea"] * 9 + ["cake"] * 9))
    assert corpus.trace("tea unicorn").message == "“unicorn” is not in the text."
    assert "never stand side by side" in corpus.trace("tea cake").message


def test_a_name_is_glued_though_a_common_title_holds_its_score_down():
    inserts = ["Mr. Collins"] * 60 + ["Mr. Darcy"] * 60 + ["Darcy"] * 60 + [""] * 100
    corpus = build(among_filler(inserts))
    scores = {phrase.text: phrase.score for phrase in corpus.receipt.phrases()}
    assert scores["mr darcy"] < corpus.receipt.phrase_threshold < scores["mr collins"]
    assert {"mr_darcy", "mr_collins"} <= set(corpus.words)
    assert "mr_darcy" not in build(among_filler(inserts).lower()).words


def test_every_text_setting_is_in_the_key_of_its_stage():
    text = among_filler(["New York 7 a-b"] * 40 + ["baker street"] * 8)
    changes = {"min_count": 9, "phrases": 0, "phrase_threshold": 1e4, "tokens": "spaces"}
    changes |= {"lowercase": False, "numbers": "drop", "stop_words": "york"}
    reading = reading_of(text)
    for name, value in changes.items():
        before = finish(build_corpus(reading, Settings())).digest
        after = finish(build_corpus(reading, Settings(**{name: value}))).digest
        assert before != after == build(text, **{name: value}).digest


def test_labels_that_group_no_words_are_mentioned():
    def note(*texts):
        return finish(build_corpus(reading_of(*texts, labels="ab"), Settings())).label_note

    assert "2 labels do not group" in note("same old words. " * 9, "same old words. " * 9)
    assert not note("dogs bark. " * 9, "cats purr. " * 9)
