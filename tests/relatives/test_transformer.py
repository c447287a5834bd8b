"""The real DistilBERT: against other implementations, in its worker, and on senses."""

import io
import os

import numpy as np
import pytest
import torch

from w2v_core import context, english
from w2v_core.context import Use, placing, senses, stored
from w2v_core.context.examples import EXAMPLES
from w2v_core.context.transformer import DIM, HEADS, LAYERS
from w2v_core.context.uses import groups_of_lines
from w2v_core.corpus.corpus import Corpus
from w2v_core.cosines import group_cosines
from w2v_core.errors import Busy, InputError
from w2v_core.grouping import NO_GROUP
from w2v_core.memory import BUDGET, resident_bytes
from w2v_core.steps import finish
from w2v_ui.cli import main

ROWED = Use("They rowed the boat to the far ", "bank", ", at dusk.")
# The first numbers of that "bank" after each layer, from DistilBertModel of transformers 5.27.1.
FROM_TRANSFORMERS = [
    [0.635, -0.3916, -1.6109, -0.0241],
    [1.0332, -0.1591, -1.4376, -0.0041],
    [0.5821, -0.0382, -0.7109, 0.1253],
    [0.2674, -0.1914, -0.4114, 0.2237],
    [0.1069, -0.385, -0.1012, 0.2551],
    [0.004, -0.0551, -0.0472, -0.0345],
]


@pytest.fixture(scope="module", autouse=True)
def unloaded_afterwards():
    yield
    placing.unload()
    placing.load.cache_clear()


def placed(*uses):
    return finish(context.place(uses))


def test_every_layer_agrees_with_transformers_whatever_else_is_read(transformer):
    found = placed(Use("The ", "bank", " lent it."), ROWED, Use("", "Bank", ""))
    assert found.vectors[1:, 1, :4] == pytest.approx(np.array(FROM_TRANSFORMERS), abs=2e-4)
    assert found.vectors.dtype == np.float32


def test_a_layer_agrees_with_torchs_own_on_every_number(transformer):
    model, tokenizer, _ = placing.load(transformer)
    layers = list(model.read([tokenizer.encode("Ducks nest along the muddy bank.").ids]))
    ours = {
        name.removeprefix(f"transformer.layer.{LAYERS - 1}."): torch.from_numpy(weight)
        for name, weight in model.weights.items()
    }
    names = {"self_attn.out_proj": "attention.out_lin", "linear1": "ffn.lin1"}
    names |= {"linear2": "ffn.lin2", "norm1": "sa_layer_norm", "norm2": "output_layer_norm"}
    state = {}
    for kind in ("weight", "bias"):
        state |= {f"{theirs}.{kind}": ours[f"{name}.{kind}"] for theirs, name in names.items()}
        parts = [ours[f"attention.{part}_lin.{kind}"] for part in "qkv"]
        state[f"self_attn.in_proj_{kind}"] = torch.cat(parts)
    layer = torch.nn.TransformerEncoderLayer(DIM, HEADS, 4 * DIM, 0, "gelu", 1e-12)
    layer.load_state_dict(state)
    expected = layer(torch.from_numpy(layers[-2])).detach().numpy()
    assert np.allclose(layers[-1], expected, atol=1e-4)


def test_layer_0_is_a_row_of_a_table(transformer):
    model, tokenizer, _ = placing.load(transformer)
    found = placed(ROWED, Use("The ", "Bank", " lent it."))
    assert (found.vectors[0] == model.table[tokenizer.token_to_id("bank")]).all()
    assert found.table_neighbours[0].word == "banks" and found.table_rows == 30_522
    assert not senses.layer_maps(found)[0].any()


@pytest.mark.parametrize("word", EXAMPLES)
def test_the_senses_part_whichever_sentences_are_drawn(transformer, word):
    found = placed(*context.uses_in_sentences(word, groups_of_lines(EXAMPLES[word])))
    given = senses.given_senses(found.uses)
    assert (senses.found_senses(found) == given).all()
    across = senses.layer_maps(found)[-1, :, 0]
    first, second = sorted((across[given == sense] for sense in (0, 1)), key=np.mean)
    assert first.max() < second.min()
    for seed in range(5):
        random = np.random.default_rng(seed)
        drawn = np.concatenate([random.permutation(np.flatnonzero(given == n))[:3] for n in (0, 1)])
        gaps = [group_cosines(layer[drawn], given[drawn]).gap for layer in found.vectors]
        assert gaps[0] == pytest.approx(0, abs=1e-6) and gaps[-1] > 0.08


def test_a_word_of_several_pieces_and_one_of_none(transformer):
    assert placed(Use("They ", "rowed", " [SEP] home")).pieces == ("rowe", "##d")
    with pytest.raises(InputError, match="cannot spell"):
        placed(Use("a ", "🦆", ""))


def test_it_runs_in_another_process_whose_memory_is_reserved_and_can_be_freed(
    transformer, monkeypatch
):
    placed(ROWED)
    [worker] = placing.WORKERS.idle
    assert worker.usage.pid != os.getpid() and 250e6 < worker.rss() < placing.NEEDED_BYTES
    assert placing.unload in BUDGET.reclaimers
    assert placing.unload() and not worker.is_alive()
    monkeypatch.setattr(BUDGET, "limit", resident_bytes() + 100_000_000)
    monkeypatch.setattr(BUDGET, "reclaimers", [])
    with pytest.raises(Busy, match="The transformer needs about 450 MB"):
        placed(ROWED)


def test_it_is_read_from_a_folder(transformer, tmp_path, monkeypatch):
    monkeypatch.setenv(stored.FOLDER_VARIABLE, str(tmp_path))
    (tmp_path / stored.TOKENIZER).symlink_to(transformer / stored.TOKENIZER)
    with pytest.raises(InputError, match=r"lacks model\.safetensors\."):
        placed(ROWED)
    (tmp_path / stored.WEIGHTS).write_bytes(b"cut short")
    with pytest.raises(InputError, match="damaged"):
        placed(ROWED)
    (tmp_path / stored.WEIGHTS).unlink()
    (tmp_path / stored.WEIGHTS).symlink_to(transformer / stored.WEIGHTS)
    assert placed(ROWED).vectors[1, 0, :4] == pytest.approx(FROM_TRANSFORMERS[0], abs=2e-4)


def test_the_stated_size_is_the_real_one(transformer):
    nbytes = sum((transformer / name).stat().st_size for name in stored.FILES)
    assert round(nbytes / 1e6) == stored.MEGABYTES


@pytest.mark.parametrize("typed", [None, "\n", "no\n", "y\n"])
def test_the_command_downloads_nothing_until_the_user_agrees(downloads, monkeypatch, capsys, typed):
    keyboard = io.StringIO(typed or "y\n")
    keyboard.isatty = lambda: typed is not None
    monkeypatch.setattr("sys.stdin", keyboard)
    assert main(["transformer"]) == 2
    said = capsys.readouterr().err
    assert "268 MB" in said and bool(downloads) == ("you are online" in said) == (typed == "y\n")
    with pytest.raises(InputError, match="w2v transformer"):
        placed(ROWED)


def test_a_corpus_gives_different_uses_from_all_through_it():
    sentences = [["a", "bank"]] * 20 + [[f"w{n}", "bank", *["on"] * 90] for n in range(100)]
    corpus = Corpus.from_sentences("banks", sentences)
    uses = context.uses_in_corpus(corpus, corpus.ids["bank"])
    assert len(set(uses)) == 50 and (uses[0].before, uses[-1].before) == ("a ", "w99 ")
    assert max(len(use.after) for use in uses) <= 61


def test_a_sense_that_comes_late_in_the_text_has_its_share_of_word2vecs_map():
    vectors = english.vectors()
    words = [word for word in vectors.words[2000:2100] if word.isalpha()][:40]
    uses = [context.Use(f"{word} ", "bank", "") for word in words]
    near = senses.companions(vectors, vectors.ids["bank"], uses, np.repeat([0, 1], 20))
    assert np.bincount(list(near.values())).tolist() == [7, 7]


def test_a_word_beside_both_senses_has_the_colour_of_neither():
    vectors = english.vectors()
    uses = [Use("the old money ", "bank", ""), Use("the old river ", "bank", "")]
    near = senses.companions(vectors, vectors.ids["bank"], uses, np.array([0, 1]))
    assert {vectors.words[i]: sense for i, sense in near.items()} == {
        "money": 0,
        "river": 1,
        "old": NO_GROUP,
    }
