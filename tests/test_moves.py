from dataclasses import replace

import numpy as np
import pytest

from w2v_core import Settings, train
from w2v_core.corpus.builtin import samples
from w2v_core.corpus.corpus import Corpus
from w2v_core.measures.moves import furthest_moved
from w2v_core.measures.retraining import shuffled
from w2v_core.measures.verdict import judge, suspects
from w2v_core.start_file import StartFile
from w2v_core.steps import finish
from w2v_core.training.run import Run


def speeches(first, last):
    return finish(samples.speeches(Settings(first_year=first, last_year=last)))


def verdict_on(corpus, **settings):
    return finish(judge(Run(corpus, Settings(start="english", **settings))))


@pytest.mark.parametrize("seed", range(2))
def test_a_book_length_text_gets_credit_for_what_it_changed(seed):
    verdict = verdict_on(speeches(2006, 2020), seed=seed)
    assert verdict.grade == "good" and len(verdict.faded) < 0.1 * len(verdict.words)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("years", [(1823, 1823), (1946, 1946), (2010, 2013)])
def test_a_shuffled_text_is_never_trusted(years, seed):
    verdict = verdict_on(shuffled(speeches(*years), seed + 10), seed=seed)
    assert verdict.tested > 30 and verdict.grade == "poor"
    if years[0] > 1900:
        assert "Do not trust" in verdict.sentence
        assert len(verdict.faded) > 0.9 * len(verdict.words)


def test_nor_is_a_shuffled_text_that_is_repeated_or_barely_trained():
    noise = shuffled(speeches(2010, 2011), 10)
    sentences = [[noise.words[i] for i in noise.sentence(n)] for n in range(noise.sentence_count)]
    assert verdict_on(Corpus.from_sentences("thrice", sentences * 3)).grade == "poor"
    assert verdict_on(noise, epochs=1, learning_rate=1e-4).grade == "poor"


def test_a_file_that_already_knows_the_shuffled_text_cannot_fool_it():
    noise = shuffled(speeches(2010, 2013), 10)
    start = StartFile("same.txt", train(noise).vectors)
    assert finish(judge(Run(noise, Settings(start=start)))).grade == "poor"


def test_a_short_text_is_called_borrowed_and_only_its_unknown_words_fade():
    corpus = Corpus.from_sentences("note", [["the", "dog", "xqzt", "barks"], ["a", "cat"]])
    verdict = verdict_on(corpus)
    assert verdict.grade == "poor" and "borrowed" in verdict.sentence
    assert [corpus.words[i] for i in verdict.faded] == ["xqzt"]


def test_the_automatic_settings_of_a_head_start_are_not_blamed():
    assert suspects(Run(speeches(2010, 2010), Settings(start="english"))) == []


@pytest.mark.parametrize("seed", range(3))
def test_a_word_that_the_text_uses_in_a_new_sense_moves_among_the_furthest(seed):
    text = speeches(2010, 2013)
    planted = replace(text, words=tuple("banana" if w == "energy" else w for w in text.words))
    moves = furthest_moved(train(planted, start="english", seed=seed), 10, near=5)
    move = next(move for move in moves if planted.words[move.id] == "banana")
    after = {planted.words[i] for i in np.setdiff1d(move.after, move.before)}
    assert after & {"clean", "clean_energy", "oil", "solar", "wind", "natural_gas", "renewable"}
