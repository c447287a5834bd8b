import json
import os
import subprocess
import sys

import numpy as np
import pytest
from gensim.models import KeyedVectors

import w2v_core
from w2v_core.settings import Settings
from w2v_ui.cli import main

TIED_COUNTS = "red green blue.\ncat dog fox.\n" * 200


def python(*arguments, **environment):
    return subprocess.run(
        [sys.executable, *arguments],
        env={**os.environ, **environment},
        capture_output=True,
        text=True,
        check=True,
    ).stdout


def test_json_reports_the_run(capsys):
    assert main(["train", "grammar", "--window", "10", "--exponent", "-0.5", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    run = w2v_core.train("grammar", window=10, exponent=-0.5)
    assert (result["tokens"], result["vocabulary"]) == (
        len(run.corpus.tokens),
        len(run.corpus.words),
    )
    assert result["settings"] == run.settings.values()
    assert result["loss"][0] == pytest.approx(6 * np.log(2), abs=0.01)
    assert result["loss"][-1] == run.latest.loss
    assert set(result["cosines"]) == {"topic", "role"}
    assert result["cosines"]["topic"]["same"] > result["cosines"]["topic"]["different"] + 0.3


def test_gensim_opens_what_out_writes(tmp_path):
    assert main(["train", "topics", "--seed", "3", "--out", str(tmp_path / "v.txt")]) == 0
    loaded = KeyedVectors.load_word2vec_format(tmp_path / "v.txt")
    vectors = w2v_core.train("topics", seed=3).vectors
    assert tuple(loaded.index_to_key) == vectors.words
    assert np.array_equal(loaded.vectors, vectors.matrix)


def test_every_setting_has_a_flag(capsys):
    with pytest.raises(SystemExit):
        main(["train", "--help"])
    listed = capsys.readouterr().out
    assert all(f"--{name.replace('_', '-')} " in listed for name in Settings.knobs())


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["nowhere.txt"], "neither a file nor a built-in corpus"),
        (["empty.txt"], "empty.txt"),
        (["topics", "--k", "26"], "k must be a whole number from 0 to 25"),
        (["topics", "--dim", "many"], "dim must be"),
        (["topics", "--colour", "red"], "unknown arguments"),
        (["grammar", "--learning-rate", "10", "--k", "25"], "learning rate"),
        (["kept.txt"], "overwrite"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_the_output_alone(
    tmp_path, monkeypatch, capsys, arguments, reason
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.txt").touch()
    (tmp_path / "kept.txt").write_text("earlier vectors")
    assert main(["train", *arguments, "--out", "kept.txt"]) != 0
    printed = capsys.readouterr()
    assert not printed.out and printed.err.count("\n") == 1 and reason in printed.err
    assert (tmp_path / "kept.txt").read_text() == "earlier vectors"


def test_a_folder_is_read_and_a_bad_file_in_it_is_named(tmp_path, capsys):
    (tmp_path / "good.txt").write_text(TIED_COUNTS)
    (tmp_path / "blank.txt").touch()
    (tmp_path / ".hidden").write_text("invisible words here. " * 50)
    assert main(["train", str(tmp_path), "--phrases", "0", "--json"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["vocabulary"] == 6
    assert "blank.txt" in printed.err


def test_tied_counts_export_alike_under_any_hash_seed(tmp_path):
    (tmp_path / "text.txt").write_text(TIED_COUNTS)
    for seed in "12":
        command = ["train", tmp_path / "text.txt", "--out", tmp_path / f"{seed}.txt"]
        python("-m", "w2v_ui.cli", *command, PYTHONHASHSEED=seed)
    assert (tmp_path / "1.txt").read_bytes() == (tmp_path / "2.txt").read_bytes()


def test_the_library_starts_without_the_heavy_imports_and_never_needs_the_ui():
    listing = "; import sys; print(*sys.modules)"
    at_start = python("-c", "import w2v_core, w2v_ui.cli.train" + listing).split()
    assert not {"numba", "torch", "sklearn", "pandas", "streamlit"} & set(at_start)
    everything = (
        "import pkgutil, w2v_core; "
        "[__import__(m.name) for m in pkgutil.walk_packages(w2v_core.__path__, 'w2v_core.')]"
    )
    assert not {"streamlit", "plotly", "w2v_ui"} & set(python("-c", everything + listing).split())


def test_a_reader_that_has_gone_causes_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "w2v_ui.cli", "neighbours", "grammar", "dog"]
    ended = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True, check=False)
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (141, "")
