import re
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
import torch

from w2v_core.corpus.builtin.synthetic import grammar
from w2v_core.corpus.corpus import Corpus
from w2v_core.settings import Settings
from w2v_core.steps import finish
from w2v_core.theory.update import Example, draw_example, first_clear_example, take_step
from w2v_core.training.losses import NegativeSampling
from w2v_core.training.models import resolve
from w2v_core.training.run import Run, Snapshot
from w2v_ui.inside import update_rule, update_text


@pytest.fixture(scope="module")
def run():
    return finish(Run(grammar(Settings()), Settings()).steps())


def two_words(negatives):
    places = np.array([1])
    return Example(np.array([0, 1]), np.ones(2, bool), 0, 1, places, 1, np.array(negatives, int))


def test_one_step_by_hand():
    centre, context = np.float32([[1, 0], [9, 9], [9, 9]]), np.float32([[9, 9], [0, 2], [0, -4]])
    update = take_step(Snapshot(0, 0, 0, 0, centre, context), two_words([2]), rate=0.1)
    assert update.sigmoids.tolist() == [0.5, 0.5]
    assert update.loss == pytest.approx(2 * np.log(2), abs=1e-4)
    assert update.v_after == pytest.approx([1, 0.05 * 2 + 0.05 * 4], abs=1e-4)
    assert update.u_after == pytest.approx(np.array([[0.05, 2], [-0.05, -4]]), abs=1e-4)
    assert centre[0].tolist() == [1, 0]


@pytest.mark.parametrize("k", [0, 5, 25])
@pytest.mark.parametrize("number", range(4))
def test_what_is_shown_is_what_autograd_does_to_the_whole_tables(run, k, number):
    example = draw_example(run.corpus, run.settings, number)
    others = np.setdiff1d(np.arange(len(run.corpus.words)), example.contexts[0])
    example = replace(example, negatives=np.random.default_rng(number).permutation(others)[:k])
    update = take_step(run.latest, example, rate=0.05)
    model = NegativeSampling(torch.tensor(run.latest.centre), torch.tensor(run.latest.context))
    ids = torch.tensor(example.contexts).long()
    loss = sum(model.loss(torch.tensor([example.centre]), ids[:1], ids[None, 1:]))
    loss.backward()
    v_moves, u_moves = (-0.05 * t.weight.grad.numpy() for t in (model.centre, model.context))

    assert [update.loss, update.terms.sum()] == pytest.approx([loss.item()] * 2, abs=5e-4)
    assert update.v_after - update.v == pytest.approx(v_moves[example.centre], abs=1e-4)
    assert update.u_after - update.u == pytest.approx(u_moves[example.contexts], abs=1e-4)
    changed = update_text.changed_rows(example, update)
    assert list(changed) == np.flatnonzero(u_moves.any(axis=1)).tolist()
    assert len(changed) + 1 == k + 2
    assert update.loss_after < update.loss


def test_a_word_drawn_twice_is_one_row_pushed_twice(run):
    once, twice = (take_step(run.latest, two_words(n), rate=0.01) for n in ([2], [2, 2]))
    assert twice.loss == pytest.approx(once.terms @ [1, 2], abs=5e-4)
    assert twice.u_after[1] - twice.u[1] == pytest.approx(2 * (once.u_after - once.u)[1], rel=0.02)
    assert list(update_text.changed_rows(two_words([2, 2]), twice)) == [1, 2]


@pytest.mark.parametrize("dim", [2, 16])
def test_the_plane_keeps_every_score_and_the_length_of_every_move(run, dim):
    centre, context = np.random.default_rng(0).normal(size=(2, 99, dim)).astype(np.float32)
    example = draw_example(run.corpus, run.settings, 0)
    update = take_step(Snapshot(0, 0, 0, 0, centre, context), example, rate=0.1)
    v = update.in_plane(update.v)
    assert v == pytest.approx([np.linalg.norm(update.v), 0])
    assert update.in_plane(update.u) @ v == pytest.approx(update.scores)
    moves = np.vstack([update.v_after - update.v, update.u_after - update.u])
    lengths = np.linalg.norm(update.in_plane(moves), axis=1)
    assert lengths == pytest.approx(np.linalg.norm(moves, axis=1), abs=1e-5)


@pytest.mark.parametrize("engine", ["fast", "torch"])
def test_an_example_is_a_pair_that_training_could_draw(run, engine):
    settings = run.settings.replace(engine=engine, window=3, subsample=0.01)
    examples = [draw_example(run.corpus, settings, number) for number in range(40)]
    for example in examples:
        survivors = np.flatnonzero(example.kept).tolist()
        at = survivors.index(example.middle)
        near = [p for n, p in enumerate(survivors) if 0 < abs(n - at) <= example.radius]
        assert example.window.tolist() == near
        assert example.partner in near
        around = set(example.sentence[near])
        assert example.really_neighbours.tolist() == [n in around for n in example.negatives]
    assert len({example.radius for example in examples}) == (3 if engine == "fast" else 1)
    assert any(example.really_neighbours.any() for example in examples)


def test_harsh_subsampling_on_one_endless_line_still_gives_a_short_example():
    corpus = Corpus.from_sentences("line", [["a", "b"] * 20_000])
    example = draw_example(corpus, resolve(Settings(subsample=1e-5), corpus), 0)
    assert len(update_text.sentence(corpus.words, example)) < 5000


@pytest.mark.parametrize("seed", range(3))
def test_in_the_opening_example_every_negative_really_falls(run, seed):
    run = finish(Run(run.corpus, Settings(seed=seed)).steps())
    snapshot = min(run.snapshots, key=lambda snapshot: abs(snapshot.progress - 0.2))
    number = first_clear_example(run.corpus, run.settings, snapshot, 0.02)
    update = take_step(snapshot, draw_example(run.corpus, run.settings, number), 0.02)
    assert np.sign(update.scores_after - update.scores).tolist() == [1, -1, -1, -1, -1, -1]


def test_words_stay_text(run):
    example = draw_example(run.corpus, run.settings, 0)
    update = take_step(run.latest, example, rate=0.05)
    words = ["<img src=x>"] * len(run.corpus.words)
    for html in (
        update_text.sentence(words, example),
        update_text.scores(words, example, update),
        update_text.tables(words, example, update),
        update_rule.first_numbers(words, example, update),
        update_rule.all_numbers(words, example, update, moved=True),
    ):
        assert "<img" not in html
        assert "&lt;img" in html


def numbers_by_row(html):
    rows = re.findall(r"<tr><th><bdi.*?</tr>", html.replace("−", "-"))
    return [np.array(re.findall(r"[+-]\d+\.\d+", row), float) for row in rows]


@pytest.mark.parametrize("seed", range(3))
def test_the_second_step_can_be_done_by_hand_from_what_is_printed(run, seed):
    settings, words = replace(run.settings, seed=seed), run.corpus.words
    number = first_clear_example(run.corpus, settings, run.latest, 0.05)
    example = draw_example(run.corpus, settings, number)
    update = take_step(run.latest, example, rate=0.05)
    table = np.array(numbers_by_row(update_rule.all_numbers(words, example, update, moved=True)))
    v, new_v, u, new_u = table[0], table[1], table[2::2], table[3::2]
    errors = np.eye(len(u))[0] - 1 / (1 + np.exp(-u @ v))
    assert "0.05 × error" in update_rule.rule(update)
    assert new_u == pytest.approx(u + 0.05 * np.outer(errors, v), abs=1.5e-4)
    assert new_v == pytest.approx(v + 0.05 * errors @ u, abs=1.5e-4)
    _, *rows = numbers_by_row(update_rule.first_numbers(words, example, update))
    assert [row[0] for row in rows] == pytest.approx(errors, abs=1e-3)


@pytest.mark.parametrize("number", range(5))
def test_the_printed_terms_add_up_to_the_printed_loss(run, number):
    example = draw_example(run.corpus, replace(run.settings, k=25), number)
    html = update_text.scores(run.corpus.words, example, take_step(run.latest, example, 0.05))
    *terms, total = map(Decimal, re.findall(r"\d+\.\d+", html.split('"formula"')[1]))
    assert len(terms) == 26 and sum(terms) == total
