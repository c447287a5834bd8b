from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from gensim.models import Word2Vec
from numba import njit

from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Settings
from w2v_core.training.fast.draws import (
    WINDOWS,
    Text,
    draw_lopsided,
    draw_noise,
    draw_windows,
    noise_table,
)
from w2v_core.training.fast.engine import FastEngine
from w2v_core.training.models import engine_of, resolve
from w2v_core.training.run import Run
from w2v_core.training.sampling import (
    draw_negatives,
    keep_probability,
    noise_distribution,
    training_pairs,
)

COUNTS = np.array([9000, 700, 250, 40, 9, 0, 1])


def fast_pairs(corpus, settings, smallest_radius, seed):
    text = Text.of(corpus, keep_probability(corpus.counts, settings.subsample))
    size, radii = len(corpus.tokens), (smallest_radius, settings.window)
    words, spans = np.empty(size + 1, np.int32), np.empty((size + WINDOWS, 2), np.int32)
    _, kept = draw_windows(words, spans, text, 0, size, *radii, seed)
    return words[np.array([(i, j) for i in range(kept) for j in range(*spans[i]) if i != j])].T


def fast_negatives(counts, exponent, size, seed):
    negatives = np.empty(size, np.int32)
    draw_noise(negatives, size, noise_table(counts, exponent), seed)
    return negatives


@pytest.fixture(params=[draw_negatives, fast_negatives])
def negatives(request):
    return request.param


@pytest.fixture(params=[training_pairs, fast_pairs])
def pairs(request):
    def count(sentences, **settings):
        corpus = Corpus.from_sentences("test", [sentence.split() for sentence in sentences])
        settings = resolve(Settings(**{"subsample": 0, **settings}), corpus)
        ids = request.param(corpus, settings, engine_of(settings).smallest_radius(settings), 0)
        return Counter(corpus.words[a] + corpus.words[b] for a, b in zip(*ids, strict=True))

    return count


@pytest.mark.parametrize("exponent", [-0.5, 0, 0.75, 1, 1.5])
def test_draws_follow_the_noise_distribution(exponent, negatives):
    weights = np.array([float(count) ** exponent if count else 0 for count in COUNTS])
    expected = 400_000 * weights / weights.sum()
    drawn = np.bincount(negatives(COUNTS, exponent, 400_000, seed=1), minlength=len(COUNTS))
    assert noise_distribution(COUNTS, exponent) * 400_000 == pytest.approx(expected)
    assert (abs(drawn - expected) <= 4 * np.sqrt(expected)).all()


def test_neighbouring_seeds_draw_unrelated_negatives(negatives):
    first, second = (negatives(np.ones(1000, int), 1, 500, seed) for seed in (0, 1))
    assert not set(zip(first, first[1:], first[2:], strict=False)) & set(
        zip(second, second[1:], second[2:], strict=False)
    )


def test_subsampling_keeps_what_gensim_keeps():
    counts = COUNTS[COUNTS > 0]
    model = Word2Vec(sample=1e-2, min_count=1)
    model.build_vocab_from_freq({str(word): int(count) for word, count in enumerate(counts)})
    theirs = [model.wv.get_vecattr(str(word), "sample_int") / 2**32 for word in range(len(counts))]
    assert keep_probability(counts, 1e-2) == pytest.approx(theirs, abs=1e-6)


def test_a_fixed_window_stops_at_sentence_ends(pairs):
    found = pairs(["a b c d", "", "e", "f g"], window=2, engine="torch")
    assert found == Counter(
        ["ab", "ac", "ba", "bc", "bd", "ca", "cb", "cd", "db", "dc", "fg", "gf"]
    )


@pytest.mark.parametrize("window", [1, 2, 4, 5])
@pytest.mark.parametrize("place", [0, 1, 2], ids="window {} of a step".format)
def test_a_radius_is_drawn_evenly(window, place, pairs):
    letters = "abcdefghi"
    found = pairs([" ".join(letters)] * 4000, window=window)
    shares = [found[letters[place] + other] / 4000 for other in letters[place + 1 :][:6]]
    assert shares == pytest.approx([max(1 - gap / window, 0) for gap in range(6)], abs=0.03)


@pytest.mark.parametrize("window", [2, 5, 8])
def test_each_side_of_a_lopsided_window_has_an_even_radius(window):
    middles = np.arange(60_000)[:, None]
    spans = (middles + np.array([-window, window + 1])).astype(np.int32)
    njit(lambda spans: draw_lopsided(spans, 0, len(spans), window, 7))(spans)
    for radii in (middles - spans)[:, 0], (spans - middles - 1)[:, 1]:
        assert np.bincount(radii) / len(radii) == pytest.approx(
            [0, *[1 / window] * window], abs=0.015
        )


def test_windows_close_up_over_subsampled_words(pairs):
    found = pairs(["a x b"] * 2000 + ["x x x x x x x x"] * 2000, window=1, subsample=0.05)
    keep = keep_probability(np.array([18_000, 2000, 2000]), 0.05)
    assert found["ab"] / 2000 == pytest.approx(1 - keep[0], abs=0.04)


@pytest.mark.parametrize("keep", [1, 0.6, 0.05])
def test_cutting_a_text_into_blocks_changes_no_window(keep):
    random = np.random.default_rng(0)
    offsets = np.array([0, 0, 1, 40, 40, 43, 700, 702, 1000])
    corpus = Corpus("test", tuple(map(str, range(1000))), np.arange(1000, dtype=np.int32), offsets)
    text = Text.of(corpus, np.full(1000, keep))

    def windows(start, stop):
        room = stop - start + 2 * 5 + WINDOWS
        words, spans = np.zeros(room, np.int32), np.zeros((room, 2), np.int32)
        first, last = draw_windows(words, spans, text, start, stop, 5, 5, 3)
        return [(words[i], words[slice(*spans[i])].tolist()) for i in range(first, last)]

    cuts = sorted({0, 40, 1000, *random.integers(1000, size=60).tolist()})
    in_blocks = [w for ends in pairwise(cuts) for w in windows(*ends)]
    assert in_blocks == windows(0, 1000)


def test_each_epoch_reads_every_token_once_in_an_order_of_its_own():
    corpus = Corpus.from_sentences("test", [list("abcdefg")] * 900)
    run = Run(corpus, Settings(epochs=3))
    blocks = FastEngine(corpus, run.settings, run.latest).blocks
    epochs = np.concatenate([np.arange(first, end) for first, end, _ in blocks]).reshape(3, -1)
    assert (np.sort(epochs) == np.arange(6300)).all()
    assert len({tuple(order) for order in [*epochs, range(6300)]}) == 4
