import re

import pytest

from tests.reviews import as_table, review_rows
from w2v_core.corpus.prepare.text import build_corpus
from w2v_core.reading.files import read_files
from w2v_core.reporting.concordance import find_uses
from w2v_core.settings import Settings
from w2v_core.steps import finish


def corpus_of(name, content, **settings):
    return finish(build_corpus(finish(read_files([(name, content)])), Settings(**settings)))


def lines(corpus, *asked):
    return list(finish(find_uses(corpus, *asked)).lines())


@pytest.mark.parametrize("word", ["soup", "the", "the soup", "script"])
def test_every_use_is_found_in_its_row_even_if_training_never_sees_it(word):
    rows = review_rows()
    corpus = corpus_of("a.csv", as_table(rows), stop_words="the", min_count=5)
    pattern = re.compile(rf"\b{word}\b", re.IGNORECASE)
    expected = [n for n, row in enumerate(rows, 2) for _ in pattern.findall(row[3])]
    found = lines(corpus, word)
    assert [int(re.search(r"row (\d+)", line.source)[1]) for line in found] == expected
    assert {line.word.lower() for line in found} == {word}


def test_forms_phrases_and_a_filter():
    text = "The cat saw a Cat’s cats in New York. It was new. York is not a catalogue. " * 3
    corpus = corpus_of("a.txt", text.encode(), min_count=1)
    assert [line[:2] for line in lines(corpus, "cat")[:3]] == [
        ("The ", "cat"),
        ("The cat saw a ", "Cat’s"),
        ("The cat saw a Cat’s ", "cats"),
    ]
    assert [line.word for line in lines(corpus, "new_york")] == ["New York"] * 3
    assert [line.word for line in lines(corpus, "new", "WAS")] == ["new"] * 3
    assert lines(corpus, "dog") == lines(corpus, "?!") == lines(corpus, "catalogue the") == []


def test_a_quotation_names_its_speaker_or_its_place():
    turns = "".join(f"{who}: We should mend the roof soon.\n" for who in ["Ann", "Bob"] * 10)
    assert corpus_of("talk.txt", turns.encode()).sentence_source(1) == "talk.txt, record 2, Bob"
    book = corpus_of("book.txt", b"We should mend the roof soon. " * 10)
    assert book.sentence_source(7) == "book.txt, 70% of the way through"
