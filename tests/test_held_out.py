import numpy as np
import pytest

from w2v_core.corpus.builtin.synthetic import grammar, topics
from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import InputError
from w2v_core.experiments.held_out import held_out_losses, mean_loss, split
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.training.run import Run


def test_no_held_out_sentence_is_trained_on_and_they_stay_as_the_text_shrinks():
    corpus = Corpus.from_sentences("numbers", [[f"a{n}", f"b{n}"] for n in range(100)])
    (whole, held_out), (half, still_held_out) = (split(corpus, share, 0) for share in (1, 0.5))
    assert [part.sentence_count for part in (whole, half, held_out)] == [80, 40, 20]
    assert set(half.tokens) < set(whole.tokens) and set(whole.tokens).isdisjoint(held_out.tokens)
    assert held_out.digest == still_held_out.digest


def test_the_loss_matches_hand_arithmetic_across_batches():
    run = finish(Run(topics(Settings()), Settings(k=1)).steps())
    centres, contexts, negatives = np.random.default_rng(0).integers(20, size=(3, 2500))
    v, u = run.latest.centre[centres], run.latest.context
    true, noise = (np.sum(v * u[ids], axis=1) for ids in (contexts, negatives))
    by_hand = np.mean(np.log1p(np.exp(-true)) + np.log1p(np.exp(noise)))
    examples = (centres, contexts, negatives[:, None])
    assert mean_loss(run, run.latest, examples) == pytest.approx(by_hand, rel=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_a_short_text_overfits_and_more_text_is_the_cure(seed):
    corpus = grammar(Settings(corpus_seed=seed))
    settings = Settings(epochs=500, seed=seed)
    short, long = (finish(held_out_losses(corpus, settings, n / 1600)) for n in (10, 200))
    assert short.overfits and short.held_out[-1] > short.training[-1] + 0.5
    assert not long.overfits and long.held_out[-1] < short.held_out.min()
    assert [short.training[0], short.held_out[0]] == pytest.approx([6 * np.log(2)] * 2, abs=0.01)


@pytest.mark.parametrize(
    "model",
    [{"k": 0}, {"architecture": "cbow"}, {"objective": "softmax"}, {"objective": "hierarchical"}],
)
def test_every_model_can_be_scored(model):
    settings = Settings(sentences=200, epochs=10, **model)
    found = finish(held_out_losses(topics(settings), settings))
    assert found.epochs[-1] == 10 and found.held_out[-1] < 0.9 * found.held_out[0]


@pytest.mark.parametrize(
    ("sentences", "message"),
    [
        ([["a", "b"] * 500], "at least 5"),
        ([[f"a{n}", f"b{n}"] * 3 for n in range(20)], "Too few trained words"),
    ],
)
def test_a_text_that_cannot_be_split_says_why(sentences, message):
    with pytest.raises(InputError, match=message):
        finish(held_out_losses(Corpus.from_sentences("odd", sentences), Settings(subsample=0)))


def test_a_large_vocabulary_still_gets_a_whole_curve():
    words = np.random.default_rng(0).zipf(1.1, (4000, 10)).astype(str).tolist()
    corpus = Corpus.from_sentences("large", words)
    found = finish(held_out_losses(corpus, Settings(dim=64, epochs=5, subsample=0), share=0.1))
    assert len(corpus.words) > 10_000 and len(found.epochs) > 20
