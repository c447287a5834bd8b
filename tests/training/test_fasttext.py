"""fastText: its pieces, its two engines, and the words that it builds."""

import numpy as np
import pytest
import torch

import w2v_core
from w2v_core.corpus.corpus import Corpus
from w2v_core.cosines import group_cosines, unit
from w2v_core.formats.questions import AnalogyQuestions, read_questions
from w2v_core.measures.evaluate import evaluate
from w2v_core.pieces import UNSEEN, Spelling, ngrams
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.training import run as run_module
from w2v_core.training.run import Run
from w2v_core.training.subwords import FastText
from w2v_core.vectors import UnknownWord

WORDS = ["banana", "bananas", "a", "an", "nab", "naïve", "東京都", "new_york", "<b>", "🙂🙂", ""]


@pytest.fixture(scope="module")
def vectors():
    return w2v_core.train("grammar", model="fasttext", window=10).vectors


def test_the_pieces_are_gensims():
    from gensim.models.fasttext import compute_ngrams

    for word in WORDS:
        assert sorted(ngrams(word)) == sorted(set(compute_ngrams(word, 3, 6)))


def test_pieces_share_a_row_exactly_when_the_same_words_have_them():
    random = np.random.default_rng(0)
    made_up = ("".join(random.choice(list("abcd"), random.integers(1, 9))) for _ in range(300))
    words = list(dict.fromkeys([*WORDS, *made_up]))
    owners = {}
    for i, word in enumerate(words):
        for piece in ngrams(word):
            owners.setdefault(piece, []).append(i)
    # Stored projects rely on this order: own rows, then shared ones as they first appear.
    rows = {(i,): i for i in range(len(words))}
    expected = [rows.setdefault(tuple(ids), len(rows)) for ids in owners.values()]
    spelling = Spelling.of(words)
    assert spelling.rows_of([*owners, "xyz"]).tolist() == [*expected, UNSEEN]
    assert spelling.users.tolist() == [len(ids) for ids in rows]


def test_the_definition_is_the_papers_with_a_row_for_every_piece():
    spelling, random = Spelling.of(WORDS), np.random.default_rng(0)
    pieces, context = random.normal(size=(len(spelling.users), 4)), random.normal(size=(11, 4))
    model = FastText(spelling, torch.tensor(pieces), torch.tensor(context))
    losses = model.loss(torch.tensor([0]), torch.tensor([2]), torch.tensor([[3, 4]]))
    v = np.mean([pieces[0], *pieces[spelling.rows_of(ngrams("banana"))]], axis=0)
    expected = np.log1p(np.exp(-context[2] @ v)), np.log1p(np.exp(context[3:5] @ v)).sum()
    assert [loss.item() for loss in losses] == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(3))
def test_the_fast_engine_learns_what_the_definition_does(seed):
    cosines = []
    for engine in "fast", "torch":
        run = w2v_core.train("grammar", model="fasttext", engine=engine, window=10, seed=seed)
        assert group_cosines(run.vectors.matrix, run.corpus.groupings["topic"].labels).gap > 0.2
        rows = unit(np.stack([run.vectors[w + "zz"] for w in run.corpus.words if len(w) > 3]))
        cosines.append((rows @ rows.T)[np.triu_indices(len(rows), 1)])
    assert np.corrcoef(*cosines)[0, 1] > 0.8


def test_a_word_is_the_sum_of_its_parts(vectors):
    for word in "dog", "Doggy":
        parts = vectors.spell(word)
        np.testing.assert_allclose(sum(part.vector for part in parts), vectors[word], atol=1e-5)
        assert sum(part.share for part in parts) == pytest.approx(1, abs=1e-4)
    assert [p.text for p in vectors.spell("doggy") if p.words] == ["<do", "<dog", "dog"]
    assert vectors.words_with("<dog") == ["dog"]


def test_a_misspelt_word_lands_by_the_real_one(vectors):
    long = [word for word in vectors.words if len(word) > 5]
    found = [vectors.neighbours(word + word[-1], 1)[0].word == word for word in long]
    assert np.mean(found) > 0.9


def test_a_built_word_can_be_asked_about_but_is_never_an_answer(vectors):
    more = vectors.including(["doggy", "dogs", "dog", "qqq"])
    assert more.built == ("doggy", "dogs") and "doggy" not in vectors
    assert [m.word for m in more.neighbours("doggy")] == [
        m.word for m in vectors.neighbours("doggy")
    ]
    with pytest.raises(UnknownWord):
        vectors.neighbours("qqq")
    with pytest.raises(UnknownWord):
        w2v_core.train("grammar").vectors.neighbours("doggy")


def test_scores_ask_about_built_words(vectors):
    pairs = read_questions(b"doggy dog 9\ndogs choir 1\nqqq dog 5\n", "pairs.txt")
    score = finish(evaluate(vectors, pairs))
    assert score.cosines == pytest.approx([vectors.cosine(*pair) for pair in pairs.pairs[:2]])
    answer = vectors.analogy("dog", "doggy", "choirs")[0].word
    rows = [("doggy", "dog", "choirs", answer), ("dog", "dog", "choir", "doggy")]
    tally = finish(evaluate(vectors, AnalogyQuestions.from_sections({"all": rows}))).overall
    assert (tally.correct, tally.asked) == (1, 1)


def test_a_project_keeps_the_pieces(vectors, tmp_path, capsys):
    from w2v_ui.cli import main

    path = str(tmp_path / "run.w2v")
    main(["train", "grammar", "--model", "fasttext", "--window", "10", "--out", path])
    assert np.array_equal(w2v_core.load_vectors(path)["doggy"], vectors["doggy"])
    main(["neighbours", path, "doggy", "--limit", "50"])
    main(["analogy", path, "doggy", "dog", "choirs"])
    out, err = capsys.readouterr()
    assert vectors.first(50).neighbours("doggy")[0].word in out and "doggy - dog + choirs" in out
    assert "“doggy” is not in the vocabulary, so it was built from its pieces" in err


def test_looking_changes_nothing_where_windows_reach_out_of_a_round(monkeypatch):
    ids = np.random.default_rng(0).integers(3000, size=30_000, dtype=np.int32)
    corpus = Corpus("wide", tuple(map(str, range(3000))), ids, np.arange(0, 30_001, 50))
    settings = Settings(model="fasttext", epochs=1)
    straight = finish(Run(corpus, settings, 2).steps())
    monkeypatch.setattr(run_module, "TURN_SECONDS", 0)
    assert np.array_equal(
        straight.latest.pieces, finish(Run(corpus, settings).steps()).latest.pieces
    )


@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
def test_words_that_share_nearly_all_their_pieces_do_not_overshoot(architecture):
    random = np.random.default_rng(0)
    baskets = 4 * random.integers(100, size=(30_000, 8)) + random.integers(4, size=(30_000, 1))
    words = tuple(f"catalogue_item_{n:03}" for n in range(400))
    corpus = Corpus("ids", words, baskets.ravel().astype(np.int32), np.arange(0, 240_001, 8))
    run = finish(Run(corpus, Settings(model="fasttext", architecture=architecture)).steps())
    assert max(snapshot.loss for snapshot in run.snapshots) < 1.01 * run.untrained_loss
    assert group_cosines(run.vectors.matrix, np.arange(400) % 4).gap > 0.2
