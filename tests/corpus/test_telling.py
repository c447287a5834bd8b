import numpy as np
import pytest

from w2v_core.corpus.builtin import samples, synthetic
from w2v_core.corpus.corpus import Corpus
from w2v_core.corpus.prepare.text import build_corpus
from w2v_core.corpus.telling import MAP_WORDS, burstiness, telling_words
from w2v_core.reading.files import read_files
from w2v_core.settings import Settings
from w2v_core.steps import finish


def story(hero, grammar, filler):
    """The hero and the grammar are on every page. "turtle" and "rather" are equally common, but
    one is in a single chapter."""
    rng = np.random.default_rng(0)
    everywhere = [hero] * 20 + [grammar] * 200 + ["rather"] * 2 + filler
    words = rng.choice(everywhere, 40_000).astype(object)
    words[5000:7000:25] = "turtle"
    return Corpus.from_sentences("story", words.reshape(-1, 10).tolist())


def test_names_and_bursty_words_come_first_and_grammar_not_at_all():
    corpus = story("alice", "the", [f"w{n}" for n in range(800)])
    capitalised = np.array([float(word == "alice") for word in corpus.words])
    ranked = [corpus.words[i] for i in telling_words(corpus, capitalised)]
    assert set(ranked[:2]) == {"alice", "turtle"}
    assert "the" not in ranked


def test_the_protagonist_is_found_in_a_script_without_capitals():
    corpus = story("行者", "了", [chr(0x4E00 + 500 + n) for n in range(800)])
    ranked = [corpus.words[i] for i in telling_words(corpus)]
    assert "行者" in ranked[:2]
    assert "了" not in ranked


def test_burstiness_by_hand():
    tokens = np.zeros(5000, np.int32)  # ten blocks
    tokens[:10], tokens[20::500] = 1, 2
    expected = 10 * (1 - np.exp(-1))
    assert burstiness(tokens, 3)[1:] == pytest.approx(np.log((expected + 4) / np.array([5, 14])))


def test_real_speeches_are_mapped_by_their_subjects():
    from gensim.parsing.preprocessing import STOPWORDS

    corpus = finish(samples.speeches(Settings(first_year=2000, last_year=2020)))
    ranked = [corpus.words[i] for i in corpus.map_words]
    assert len(set(ranked)) == len(ranked) <= MAP_WORDS
    assert {"america", "iraq", "medicare"} <= set(ranked[:100])
    assert len(STOPWORDS & set(corpus.words[:100])) > 50
    assert len(STOPWORDS & set(ranked[:100])) < 5


def test_synthetic_and_tiny_corpora_show_every_word():
    for corpus in (synthetic.grammar(Settings()), Corpus.from_sentences("tiny", [["a", "b"]])):
        assert sorted(telling_words(corpus)) == list(range(len(corpus.words)))


def read(files):
    reading = finish(read_files([(name, text.encode()) for name, text in files.items()]))
    return finish(build_corpus(reading, Settings(phrases=0)))


def book(habit, other_habit, subject, sentences, seed):
    everywhere = [habit] * 24 + [other_habit] * 3 + [subject] * 5 + ["the"] * 100
    everywhere += [f"word{n}" for n in range(900)]
    words = np.random.default_rng(seed).choice(everywhere, (sentences, 10))
    return [" ".join(sentence) + "." for sentence in words]


def test_several_books_are_mapped_by_their_subjects_and_not_their_authors_habits():
    first, second = book("which", "that", "crime", 3000, 0), book("that", "which", "queen", 3000, 1)
    corpus = read({"one.txt": "\n".join(first), "two.txt": "\n".join(second)})
    assert corpus.groupings["file"].labels[corpus.ids["which"]] >= 0
    ranked = [corpus.words[i] for i in corpus.map_words]
    assert set(ranked[:2]) == {"crime", "queen"}
    assert not {"which", "that"} & set(ranked)


def test_a_heading_is_not_on_the_map_though_it_keeps_its_capital():
    lines = book("Alice", "that", "queen", 3000, 0)
    lines[::50] = ["The Chapter"] * 60
    corpus = read({"one.txt": "\n\n".join(lines)})
    ranked = [corpus.words[i] for i in corpus.map_words]
    assert "alice" in ranked and "chapter" not in ranked
