from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from w2v_core.corpus.builtin import synthetic
from w2v_core.corpus.corpus import Corpus
from w2v_core.cosines import group_cosines
from w2v_core.errors import Diverged, InputError
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.training import run as run_module
from w2v_core.training.cost import setting_to_lower
from w2v_core.training.fast.engine import FastEngine
from w2v_core.training.models import resolve
from w2v_core.training.run import Run

TOPICS, GRAMMAR = synthetic.topics(Settings()), synthetic.grammar(Settings())
ENGINES = ["fast", "torch"]


def train(corpus, snapshots=60, **settings):
    return finish(Run(corpus, Settings(**settings), snapshots).steps())


def gap(run):
    return group_cosines(run.latest.centre, run.corpus.groupings["topic"].labels).gap


def zipf_corpus(words, tokens, sentence=20):
    ids = np.random.default_rng(0).zipf(1.2, tokens) % words
    offsets = np.arange(0, tokens + 1, sentence)
    return Corpus("zipf", tuple(f"w{i}" for i in range(words)), ids.astype(np.int32), offsets)


@pytest.mark.parametrize("engine", ENGINES)
def test_runs_on_several_threads_repeat_exactly(engine):
    def vectors(seed):
        return train(TOPICS, engine=engine, epochs=2, seed=seed).vectors.matrix

    with ThreadPoolExecutor(3) as threads:
        first, other, again = threads.map(vectors, [1, 2, 1])
    assert np.array_equal(first, again) and np.array_equal(first, vectors(1))
    assert not np.allclose(first, other)


def test_snapshots_are_densest_early():
    run = train(GRAMMAR)
    progress = np.array([snapshot.progress for snapshot in run.snapshots])
    assert len(progress) == 60 and progress[0] == 0 and progress[-1] == 1
    assert (np.diff(progress) > 0).all() and progress[20] < 0.02
    assert run.done and run.latest is run.snapshots[-1]
    assert run.latest.words_seen == len(GRAMMAR.tokens) * run.settings.epochs


@pytest.mark.parametrize(
    "settings",
    [
        {"k": 0},
        {"k": 25},
        {"architecture": "cbow"},
        {"engine": "torch"},
        {"objective": "softmax"},
        {"objective": "hierarchical"},
    ],
    ids=str,
)
def test_a_model_that_barely_learns_keeps_the_untrained_loss(settings):
    run = train(TOPICS, 2, learning_rate=0.0001, epochs=1, **settings)
    assert run.latest.loss == pytest.approx(run.untrained_loss, rel=0.01)


def test_the_loss_is_a_mean_per_pair_whatever_the_length_of_the_text():
    sentences = [TOPICS.sentence_text(i).split() for i in range(TOPICS.sentence_count)]
    settings = {"window": 2, "dim": 16, "learning_rate": 0.05, "subsample": 0, "epochs": 10}
    once, tenfold = (
        np.mean([train(corpus, seed=seed, **settings).latest.loss for seed in range(10)])
        for corpus in (Corpus.from_sentences("", sentences * n) for n in (1, 10))
    )
    assert once == pytest.approx(tenfold, rel=0.03)
    assert once == pytest.approx(2 * np.log(2), rel=0.03)  # the floor of this corpus


def test_without_negatives_the_loss_falls_to_nothing():
    run = train(GRAMMAR, k=0)
    assert all(snapshot.negative_loss == 0 for snapshot in run.snapshots)
    assert 0 < run.latest.loss < 0.01


@pytest.mark.parametrize("engine", ENGINES)
def test_divergence_stops_the_run_with_advice(engine):
    run = Run(GRAMMAR, Settings(engine=engine, learning_rate=10, k=25))
    with pytest.raises(Diverged, match=r"learning rate of 10.*Lower it"):
        finish(run.steps())
    assert not run.done
    for snapshot in run.snapshots:
        assert np.isfinite([snapshot.loss, np.sum(snapshot.centre**2 + snapshot.context**2)]).all()


@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
@pytest.mark.parametrize("exponent", [-0.5, 1.5])
@pytest.mark.parametrize("k", [1, 25])
def test_the_sliders_at_their_ends_are_stable(architecture, exponent, k):
    for corpus in TOPICS, GRAMMAR, zipf_corpus(3, 3000, 100), zipf_corpus(300, 20_000, 100):
        run = train(corpus, k=k, window=15, exponent=exponent, architecture=architecture)
        assert run.latest.loss < run.untrained_loss * 1.01


@pytest.mark.parametrize("settings", [{}, {"k": 1}, {"window": 15}, {"subsample": 0}], ids=str)
@pytest.mark.parametrize("repeated", [["ha"], ["yes", "no"], list("aabcbbac")], ids=" ".join)
def test_a_long_stretch_of_repeated_words_does_not_blow_up(repeated, settings):
    line = [f"w{i % 50}" for i in range(15_000)]
    corpus = Corpus.from_sentences("line", [line + repeated * 500 + line])
    for seed in range(5):
        run = train(corpus, seed=seed, epochs=3, **settings)
        assert abs(run.latest.centre).max() < 4  # about 2 without the stretch


def test_the_end_of_a_very_long_sentence_is_trained():
    line = [f"w{i % 50}" for i in range(29_000)] + ["late", "w1"] * 500
    run = train(Corpus.from_sentences("line", [line]), epochs=1, subsample=0)
    late = np.array([run.corpus.ids["late"]])
    before, after = (np.linalg.norm(run.snapshots[i].rows(late)) for i in (0, -1))
    assert after > 3 * before


def test_heavy_subsampling_is_reported_and_is_not_the_default():
    assert train(TOPICS, subsample=1e-5).kept_share == pytest.approx(0.014, abs=0.001)
    assert gap(train(TOPICS)) > 0.2


@pytest.mark.parametrize("workers", [2, 3, 8])
@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
@pytest.mark.parametrize("epochs", [5, 120], ids=["all rows shared", "common rows copied"])
@pytest.mark.parametrize("snapshots", [2, 60])
def test_several_workers_learn_what_one_does(epochs, snapshots, architecture, workers):
    one, several = (
        train(GRAMMAR, snapshots, epochs=epochs, architecture=architecture, workers=count)
        for count in (1, workers)
    )
    assert several.latest.loss == pytest.approx(one.latest.loss, rel=0.02)
    assert gap(several) == pytest.approx(gap(one), abs=0.1)


def test_what_a_thread_does_to_its_own_copies_reaches_the_result_whole():
    corpus = zipf_corpus(2_000, 100_000)
    run = Run(corpus, Settings(workers=2, epochs=20))
    alone, helped = (FastEngine(corpus, run.settings, run.latest) for _ in range(2))
    work, copied = helped._work, []

    def only_the_helper_works(scratch, queue):
        if scratch.own:
            copied.append(scratch.common)
            work(scratch, queue)

    helped._work = only_the_helper_works
    helped._work_together(helped.scratches, range(200))
    alone._work(alone.scratches[0], [slice(0, 200)])
    assert 0 < copied[0] < len(corpus.words)
    np.testing.assert_allclose(helped.tables(), alone.tables(), atol=1e-6)


def test_large_tables_keep_only_the_words_of_the_map(monkeypatch):
    corpus, settings = zipf_corpus(12_000, 100_000), {"dim": 100, "epochs": 2}
    run = Run(corpus, Settings(**settings))
    for _ in run.steps():
        assert run.latest.ids is None and len(run.latest.centre) == 12_000
        assert run.nbytes <= run_module.SNAPSHOT_BUDGET + 2 * run.latest.nbytes

    monkeypatch.setattr(run_module, "SNAPSHOT_BUDGET", 10**9)
    whole = {s.words_seen: s for s in train(corpus, len(run.snapshots), **settings).snapshots}
    some, everything = corpus.map_words[[5, 0, 9]], np.arange(12_000)
    for snapshot in run.snapshots[:-1]:
        assert snapshot.has(some) and not snapshot.has(everything)
        expected = whole[snapshot.words_seen].rows(some, "average")
        assert np.array_equal(snapshot.rows(some, "average"), expected)


@pytest.mark.parametrize(
    ("sentences", "settings", "message"),
    [
        ([], {}, "fewer than two different words"),
        ([["a", "a"]], {}, "fewer than two different words"),
        ([["a"], ["b"]], {}, "No sentence has two words"),
        ([["a", "b"]], {"engine": "fast", "objective": "softmax"}, "Set the engine to torch"),
        ([["a", "b"]], {"subsample": 1e-9, "epochs": 1}, "Subsampling left no"),
    ],
)
def test_what_cannot_train_is_refused(sentences, settings, message):
    with pytest.raises(InputError, match=message):
        train(Corpus.from_sentences("test", sentences), **settings)


def test_what_is_too_slow_is_refused_with_an_estimate():
    corpus = zipf_corpus(50_000, 2_000_000)
    with pytest.raises(InputError, match=r"about \d+ (minutes|hours|days).*fast engine"):
        Run(corpus, Settings(objective="softmax"))
    assert not Run(corpus, Settings()).done


@pytest.mark.parametrize("dim", [13, 32])
def test_giving_large_tables_away_changes_no_snapshot(dim, monkeypatch):
    corpus = zipf_corpus(700, 20_000)
    copied = train(corpus, 8, dim=dim)
    monkeypatch.setattr("w2v_core.training.fast.cost.LARGE_TABLES", 0)
    given = train(corpus, 8, dim=dim)
    assert given.latest.centre.base is not None and given.latest.centre.flags.c_contiguous
    for ours, theirs in zip(given.snapshots, copied.snapshots, strict=True):
        assert np.array_equal([ours.centre, ours.context], [theirs.centre, theirs.context])


def test_tables_given_away_by_several_workers_hold_the_words_alone(monkeypatch):
    corpus = zipf_corpus(700, 20_000)
    alone = train(corpus, 8, dim=13)
    for name, value in {"LARGE_TABLES": 0, "MOST_COPIED": 20, "LONG_RUN": 0}.items():
        monkeypatch.setattr(f"w2v_core.training.fast.cost.{name}", value)
    given = train(corpus, 8, dim=13, workers=2).latest
    assert given.centre.base is not None
    assert given.centre.shape == given.context.shape == alone.latest.centre.shape
    for table in ("centre", "context"):
        pair = [getattr(snapshot, table).ravel() for snapshot in (given, alone.latest)]
        assert np.corrcoef(pair)[0, 1] > 0.9


@pytest.mark.parametrize("stored", [3, 10], ids=["stopped", "finished"])
def test_a_restored_run_neither_trains_nor_is_refused(stored):
    run = train(TOPICS, 10)
    snapshots, too_slow = run.snapshots[:stored], run.settings.replace(engine="torch", epochs=1000)
    back = Run.restored(GRAMMAR, run.chosen, too_slow, snapshots, snapshots[-1], 1.5)
    assert list(back.steps()) == [] and back.snapshots == snapshots
    assert (back.done, back.seconds) == (stored == 10, 1.5)
    assert back.untrained_loss == run.untrained_loss


@pytest.mark.parametrize(
    ("words", "settings", "advice"),
    [
        (50_000, {"dim": 300}, "Lower the dimension from 300, or raise the minimum count."),
        (50, {"dim": 16, "epochs": 1000}, "Lower the epochs from 1000."),
        (50, {"dim": 2, "workers": 16}, "Lower the workers from 16."),
    ],
)
def test_the_setting_to_lower_is_the_one_that_costs_the_memory(words, settings, advice):
    corpus = zipf_corpus(words, 500_000)
    assert setting_to_lower(corpus, resolve(Settings(**settings), corpus)) == advice
