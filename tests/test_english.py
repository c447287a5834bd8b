import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.test.utils import datapath

from w2v_core import InputError, Vectors, english, load_vectors
from w2v_core.corpus.corpus import Corpus
from w2v_core.english.stored import FILE, Tables
from w2v_core.slurs import is_slur
from w2v_ui.cli import main

# Spelled backwards, so that nobody has to read them.
SLURS = [word[::-1] for word in ("reggin", "seorgen", "toggaf", "spaj", "dedrater")]


@pytest.fixture(scope="module")
def keyed():
    vectors = load_vectors("english")
    keyed = KeyedVectors(vectors.dim)
    keyed.add_vectors(list(vectors.words), vectors.matrix)
    return keyed


def test_gensim_finds_that_it_agrees_with_people(keyed):
    assert keyed.evaluate_word_pairs(datapath("wordsim353.tsv"))[1][0] >= 0.72
    assert keyed.most_similar(["king", "woman"], ["man"])[0][0] == "queen"
    assert keyed.most_similar(["paris", "germany"], ["france"])[0][0] == "berlin"


def test_it_answers_most_analogies(capsys):
    questions = datapath("questions-words.txt")
    assert main(["evaluate", "english", questions, "--limit", "30000", "--json"]) == 0
    (score,) = json.loads(capsys.readouterr().out).values()
    assert score["accuracy"] >= 0.65 and score["asked"] > 13_000


def test_it_is_small_and_whole():
    tables = english.tables()
    assert FILE.stat().st_size <= 20_000_000
    assert len(set(tables.words)) == len(tables.words) >= 30_000
    assert tables.words[0] == "the" and (np.diff(tables.counts) <= 0).all()
    centre, context = tables.rows(np.array([tables.words.index(w) for w in ("york", "new", "cat")]))
    assert centre[0] @ context[1] > 0 > centre[0] @ context[2]


def test_a_byte_a_number_loses_little(tmp_path):
    both = np.random.default_rng(0).normal(size=(2, 3, 50)).astype(np.float32)
    Tables.of(("a", "é", "c"), np.array([3, 2, 1]), *both).save(tmp_path / "t.npz")
    tables = Tables.load(tmp_path / "t.npz")
    assert tables.words == ("a", "é", "c")
    assert tables.rows() == pytest.approx(both, abs=0.02)
    assert tables.vectors().matrix == pytest.approx(both.sum(0) - both.sum(0).mean(0), abs=0.05)


def test_the_name_means_the_built_in_vectors_and_a_path_means_a_file(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("english").write_text("2 2\nking 1 0\nchess 1 1\n")
    assert load_vectors("./english").words == load_vectors(Path("english")).words
    assert load_vectors("english", limit=2).words == ("the", "of")
    with pytest.raises(InputError, match="at least 1"):
        load_vectors("english", limit=0)
    main(["analogy", "english", "king", "man", "woman"])
    assert "queen" in capsys.readouterr().out
    main(["neighbours", "./english", "king"])
    assert "chess" in capsys.readouterr().out


def test_no_slur_is_in_it_or_is_offered_as_a_spelling():
    assert all(is_slur(word) and is_slur(f"The_{word.title()}'s") for word in SLURS)
    assert not any(map(is_slur, english.vectors().words))
    assert all(word in english.vectors() for word in ("gay", "jew", "black", "sex", "nigeria"))
    own = Vectors((SLURS[0], "bigger"), np.eye(2, dtype=np.float32))
    assert own.near_spellings("rigger") == ["bigger"]
    assert own.find(SLURS[0]) == 0


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("When Gregor woke one morning he found that he had turned into an insect", True),
        ("card declined 4417 1234 5678 9113 please help", True),
        ("Als Gregor eines Morgens erwachte fand er sich in seinem Bett verwandelt", False),
        ("Un matin il se réveilla dans son lit et ne savait pas pourquoi", False),
        ("Toen hij op een morgen wakker werd lag hij in zijn bed", False),
        ("1 2 3", False),
    ],
)
def test_english_is_told_from_other_languages(text, expected):
    assert english.is_english(Corpus.from_sentences("text", [text.split()])) is expected


def test_the_script_builds_a_file_that_opens(tmp_path):
    lines = [
        '<doc id="1" url="http://example.org" title="Pets">',
        "Pets",
        f"The dog's bowl held 12 <br> bones, formula_1 said the {SLURS[0]} cat.",
        f"The dog's bowl held 13 <br> bones, formula_2 said the {SLURS[0]} cat.",
        *(f"A {'o' * n}x saw a dog and a cat." for n in range(1, 90)),
    ]
    (tmp_path / "wiki_00").write_text("\n".join(lines))
    command = ["-m", "scripts.build_english", tmp_path, "--out", tmp_path / "out.npz"]
    subprocess.run([sys.executable, *command], check=True, cwd=Path(__file__).parents[1])
    tables = Tables.load(tmp_path / "out.npz")
    counts = {w: n for w, n in zip(tables.words, tables.counts, strict=True) if w[-1] != "x"}
    once = dict.fromkeys(["bowl", "held", "bones", "said"], 1)
    assert counts == {"a": 267, "dog": 90, "cat": 90, "saw": 89, "and": 89, "the": 2, **once}
