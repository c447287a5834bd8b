import copy
import json
from dataclasses import replace

import numpy as np
import pytest

from w2v_core import InputError, Settings, Vectors, english, save_vectors, train
from w2v_core.corpus.builtin import samples
from w2v_core.corpus.corpus import Corpus
from w2v_core.cosines import nearest, unit
from w2v_core.experiments.held_out import held_out_losses
from w2v_core.experiments.sweep_plan import Plan
from w2v_core.measures.checks import check_run
from w2v_core.measures.clusters import directions
from w2v_core.sources import load_corpus
from w2v_core.start_file import StartFile
from w2v_core.steps import finish
from w2v_core.training.run import Run
from w2v_ui.cli import main


@pytest.fixture(scope="module")
def speeches():
    return finish(samples.speeches(Settings(first_year=2010, last_year=2013)))


@pytest.fixture(scope="module")
def grammar():
    return finish(load_corpus("grammar", Settings(sentences=200)))


def start_of(corpus, **settings):
    return Run(corpus, Settings(**{"start": "english", **settings})).latest


def english_rows(*words):
    return english.tables().rows(np.array([english.vectors().ids[word] for word in words]))


def cosines(rows):
    return unit(rows) @ unit(rows).T


def test_known_words_take_both_rows_and_a_phrase_the_mean_of_its_parts():
    corpus = Corpus.from_sentences("text", [["Dog", "dog's", "red_wine", "barks"]])
    start = start_of(corpus)
    for word, parts in [("Dog", ["dog"]), ("dog's", ["dog"]), ("red_wine", ["red", "wine"])]:
        rows = np.stack([start.centre, start.context])[:, corpus.ids[word]]
        assert rows == pytest.approx(english_rows(*parts).mean(axis=1), abs=0.003)


@pytest.mark.parametrize("seed", range(3))
def test_unknown_words_start_near_their_meaning_and_not_near_each_other(speeches, seed):
    ids = speeches.map_words
    hidden = np.random.default_rng(seed).random(len(ids)) < 0.15
    words = list(speeches.words)
    for i in ids[hidden]:
        words[i] = f"zzq{i}"
    disguised = replace(speeches, words=tuple(words))
    guessed, true = (directions(start_of(text), ids) for text in (disguised, speeches))
    assert np.vecdot(guessed, true)[hidden].mean() > 0.08  # by luck: 0, give or take 0.01
    end = finish(Run(disguised, Settings(start="english"), snapshots=2).steps()).latest
    assert hidden[nearest(directions(end, ids), 10)[hidden]].mean() < 2 * hidden.mean()


@pytest.mark.parametrize(
    "model", [{}, {"architecture": "cbow"}, {"engine": "torch"}, {"mistake": "no_minus"}]
)
def test_the_first_loss_is_the_one_that_the_engine_meets(speeches, model):
    barely = Settings(start="english", learning_rate=1e-4, epochs=1, window=2, **model)
    if "architecture" not in model:
        barely = barely.replace(subsample=1e-4)
    run = finish(Run(speeches, barely, snapshots=2).steps())
    assert run.snapshots[0].loss == pytest.approx(run.latest.loss, rel=0.08)
    assert run.untrained_loss == pytest.approx(6 * np.log(2))


@pytest.mark.parametrize("model", [{}, {"engine": "torch"}, {"objective": "hierarchical"}])
def test_training_lowers_the_loss_and_keeps_much_of_the_start(grammar, model):
    run = finish(Run(grammar, Settings(start="english", epochs=3, **model)).steps())
    first = run.snapshots[0]
    assert run.latest.loss < first.loss
    assert np.vecdot(unit(first.centre), unit(run.latest.centre)).mean() > 0.8


@pytest.mark.parametrize("dim", [64, 300])
def test_another_dimension_keeps_the_likenesses(grammar, dim):
    start = start_of(grammar, dim=dim)
    assert start.centre.shape[1] == dim
    pairs = np.triu_indices(len(grammar.words), 1)
    both = [cosines(rows)[pairs] for rows in (start.centre, start_of(grammar).centre)]
    assert np.corrcoef(both)[0, 1] > 0.9


@pytest.mark.parametrize(("dim", "scale"), [(7, 1e-6), (50, 1e6), (500, 1)])
def test_a_file_of_any_dimension_and_scale_gives_its_groups(grammar, dim, scale):
    random = np.random.default_rng(0)
    groups = random.integers(3, size=len(grammar.words))
    matrix = random.normal(size=(3, dim))[groups] + 0.1 * random.normal(size=(len(groups), dim))
    run = train(grammar, start=Vectors(grammar.words, np.float32(scale * matrix)), epochs=1)
    assert run.settings.dim == min(dim, 300)
    assert (groups[nearest(run.latest.centre, 3)] == groups[:, None]).mean() > 0.9


def test_a_start_that_knows_none_of_the_words_says_so():
    with pytest.raises(InputError, match="knows fewer than two"):
        start_of(Corpus.from_sentences("text", [["孫悟空", "笑道", "師父"]]))


def test_settings_never_open_a_path_and_files_of_one_name_differ(tmp_path):
    path = tmp_path / "v.txt"
    save_vectors(english.vectors().first(5), path)
    with pytest.raises(InputError, match="one of random, english"):
        Settings(start=str(path))
    with pytest.raises(InputError, match="one of random, english"):
        Plan.parse("start", f"random,{path}")
    one, other = (Settings(start=StartFile("v", english.vectors().first(5))) for _ in range(2))
    assert one != other and len({one, other, one.replace(k=5)}) == 2
    assert copy.copy(one.start) == one.start


def test_the_commands_take_english_or_a_file(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "english").write_text("dog 1 0 0\ncat 1 1 0\nthe 0 0 1\n")
    for start, dim in [("english", english.DIM), ("./english", 3)]:
        assert main(["train", "grammar", "--start", start, "--epochs", "1", "--json"]) == 0
        used = json.loads(capsys.readouterr().out)["settings"]
        assert (used["start"], used["dim"]) == (start, dim)
    sweep = "sweep grammar --setting start --values random,english,./english --seeds 1 --epochs 1"
    assert main(sweep.split()) == 0
    rows = capsys.readouterr().out.splitlines()[1:]
    assert [row.split(",")[0] for row in rows] == ["random", "english", "./english"]
    assert main(["train", "grammar", "--start", "engish"]) != 0
    assert "random, english or a file" in capsys.readouterr().err


def test_held_out_loss_and_the_six_checks_begin_from_the_start(speeches, grammar):
    losses = finish(held_out_losses(speeches, Settings(start="english", epochs=2, window=2)))
    assert losses.held_out[0] < 0.85 * 6 * np.log(2)
    checks = finish(check_run(train(grammar, start="english"), grammar))
    assert [check.passed for check in checks] == [True, None, True, True, True, True]
