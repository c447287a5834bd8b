"""The corner of the tables that step 1 shows, against loops and against the counts model."""

import math

import numpy as np
import pytest

from w2v_core.corpus.builtin.synthetic import grammar
from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import InputError
from w2v_core.lessons.experiment import run_experiment
from w2v_core.lessons.lesson import parse_lesson
from w2v_core.relatives.excerpt import excerpt
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.training.models import resolve
from w2v_core.training.run import Run
from w2v_ui.paths import ASSETS


def corner(corpus, **settings):
    return finish(excerpt(corpus, resolve(Settings(model="counts", **settings), corpus)))


def pairs_in(sentence, window):
    return [
        (word, other)
        for i, word in enumerate(sentence)
        for j, other in enumerate(sentence)
        if 0 < abs(i - j) <= window
    ]


def test_every_cell_is_what_a_reader_would_work_out():
    corpus = grammar(Settings(sentences=100))
    found = corner(corpus, window=3, smoothing=1.0)
    for sentence in found.sentences:
        met = pairs_in(sentence.words, 3)
        assert sentence.pairs.tolist() == [
            [met.count((a, b)) for b in found.words] for a in found.words
        ]
    met = [pair for n in range(100) for pair in pairs_in(corpus.sentence_text(n).split(), 3)]
    totals = {word: sum(a == word for a, _ in met) for word in found.words}
    for word, row in zip(found.words, found.cells, strict=True):
        for other, cell in zip(found.words, row, strict=True):
            ratio = met.count((word, other)) * len(met) / (totals[word] * totals[other])
            assert cell.together == met.count((word, other))
            assert cell.ppmi == pytest.approx(math.log(max(ratio, 1)), abs=1e-5)


def test_the_vectors_are_the_counts_models_and_their_terms_add_up(monkeypatch):
    monkeypatch.setattr("w2v_core.relatives.excerpt.TERMS", 100)
    corpus = grammar(Settings())
    found, run = corner(corpus), finish(Run(corpus, Settings(model="counts")).steps())
    assert np.allclose(found.vectors, [run.vectors[word] for word in found.words], atol=1e-5)
    sums = [[sum(t.ppmi * t.weight for t in terms) for terms in row] for row in found.terms]
    assert np.allclose(sums, found.vectors[:, :8], atol=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_common_words_lead_the_counts_and_vanish_from_ppmi(seed):
    found = corner(grammar(Settings(corpus_seed=seed)), smoothing=1.0)
    for row in found.cells[:12]:
        assert np.argmax([cell.together for cell in row]) >= 12
        assert max(cell.ppmi for cell in row[12:]) < 0.3 < 1 < max(cell.ppmi for cell in row[:12])


@pytest.mark.parametrize("seed", range(3))
def test_the_lesson_on_counts_holds_for_other_sentences(seed):
    """The counts model draws no random numbers, so a lesson's other seeds do not test it."""
    text = (ASSETS / "lessons" / "18-counts.md").read_text(encoding="utf-8")
    lesson = parse_lesson(text.replace("[settings]", f"[settings]\ncorpus_seed = {seed + 1}"))
    assert not finish(run_experiment(lesson)).broken_claims


@pytest.mark.parametrize("text", ["a a", "a b", "the of and", "cats chase mice . dogs chase cats"])
def test_a_tiny_text_has_a_corner_too(text):
    found = corner(Corpus.from_sentences("tiny", [text.split()]))
    assert found.sentences[0].pairs.any() and np.isfinite(found.vectors).all()


def test_a_list_of_single_words_is_refused():
    with pytest.raises(InputError, match="ever meet"):
        corner(Corpus.from_sentences("list", [["a"], ["b"]]))
