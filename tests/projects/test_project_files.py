import hashlib
import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import w2v_core
from w2v_core.corpus.builtin.synthetic import grammar
from w2v_core.errors import InputError
from w2v_core.formats import project_file
from w2v_core.notes import Notes
from w2v_core.settings import Settings
from w2v_core.training.run import Run
from w2v_ui.cli import main

VERSION_1 = Path(__file__).with_name("version-1.w2v")  # never to be written again


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    corpus = grammar(Settings(sentences=300))
    rows = [f"{n},x{n % 2},{corpus.sentence_text(n)},yes no maybe" for n in range(300)]
    path = tmp_path_factory.mktemp("text") / "notes.csv"
    path.write_text("\n".join(["id,kind,body,answer", *rows]))
    return path


@pytest.fixture
def saved(table, tmp_path):
    project = w2v_core.open_project(table, text_column="body", label_column="kind", k=3, workers=2)
    project = replace(project, notes=Notes(groups="pets: dog cat"), view={"axes": "3"})
    project.save(tmp_path / "work.w2v")
    return project, tmp_path / "work.w2v"


@pytest.fixture
def no_training(monkeypatch):
    return lambda: monkeypatch.setattr(Run, "__init__", pytest.fail)


def rewritten(path, change, checksum=True):
    """The same file with its members changed, and if asked a checksum that fits them."""
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    if checksum:
        del members["sha256.txt"]
        joined = b"".join(n.encode() + hashlib.sha256(m).digest() for n, m in members.items())
        members["sha256.txt"] = hashlib.sha256(joined).hexdigest()
    with zipfile.ZipFile(path, "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return path


def in_manifest(**changes):
    def change(members):
        members[project_file.MANIFEST] = json.dumps(
            json.loads(members[project_file.MANIFEST]) | changes
        ).encode()

    return change


def with_array(name, array):
    np.save(file := io.BytesIO(), array)
    return lambda members: members.update({f"{name}.npy": file.getvalue()})


def test_everything_comes_back_without_training(saved, table, no_training):
    before, path = saved
    no_training()
    after = w2v_core.open_project(path)
    assert list(after.files) == [("notes.csv", table.read_bytes())]
    for part in ("options", "settings", "notes", "view"):
        assert getattr(after, part) == getattr(before, part)
    assert after.run.done and after.run.settings == before.run.settings
    assert after.run.corpus.trace("dog").words == ("dog",)
    for then, now in zip(before.run.snapshots, after.run.snapshots, strict=True):
        assert (then.progress, then.loss) == (now.progress, now.loss)
    assert np.array_equal(after.run.latest.context, before.run.latest.context)
    for vectors in (after.run.vectors, w2v_core.load_vectors(path), w2v_core.train(path).vectors):
        assert vectors.words == before.run.vectors.words
        assert np.array_equal(vectors.matrix, before.run.vectors.matrix)


def test_a_changed_setting_trains_again_and_keeps_the_others(saved):
    run = w2v_core.train(saved[1], window=2)
    assert (run.settings.window, run.settings.k, run.corpus.label_names) == (2, 3, ("x0", "x1"))
    assert set(w2v_core.train(saved[1], text_column="answer").corpus.words) >= {"yes", "no"}


def test_a_large_run_keeps_its_last_tables_exactly_and_stays_small(tmp_path):
    project = w2v_core.open_project("speeches", first_year=1950, last_year=1960, epochs=1)
    project.save(path := tmp_path / "large.w2v")
    run = w2v_core.train(path)
    assert np.array_equal(run.latest.centre, project.run.latest.centre)
    ids = run.corpus.map_words
    assert np.allclose(run.snapshots[20].rows(ids), project.run.snapshots[20].rows(ids), atol=2e-3)
    assert path.stat().st_size < project.run.nbytes / 4


def test_the_vectors_stay_when_a_later_release_reads_the_text_otherwise(saved, no_training):
    before, path = saved
    rewritten(path, lambda members: members.update({"text/0": members["text/0"] + b"\n9,x0,a b,c"}))
    no_training()
    run = w2v_core.train(path)
    assert run.corpus.digest == before.run.corpus.digest
    assert np.array_equal(run.vectors.matrix, before.run.vectors.matrix)


def test_the_file_is_json_and_arrays_with_no_pickle(saved):
    with zipfile.ZipFile(saved[1]) as archive:
        assert json.loads(archive.read("word2vec-project.json"))["version"] == project_file.VERSION
        arrays = [name for name in archive.namelist() if name.endswith(".npy")]
        assert set(archive.namelist()) - set(arrays) == {
            project_file.MANIFEST,
            "text/0",
            "sha256.txt",
        }
        for name in arrays:
            assert np.load(archive.open(name), allow_pickle=False).size


@pytest.mark.parametrize(
    ("change", "checksum"),
    [
        (in_manifest(settings={"k": 9}), False),
        (lambda members: members.update({"text/0": b"body\nother words"}), False),
        (lambda members: members.pop("centre/0.npy"), True),
        (in_manifest(settings={"k": 999}), True),
        (in_manifest(settings={"start": "/etc/passwd"}), True),
        (in_manifest(files=[], built_in="../x"), True),
        (with_array("tokens", np.array([10**6], np.int32)), True),
        (with_array("offsets", np.array([0, 10**9])), True),
        (with_array("centre/1", np.zeros((2, 2), np.float32)), True),
        (with_array("tokens", np.array([print], object)), True),
    ],
)
def test_an_altered_file_is_refused_by_name(saved, change, checksum):
    with pytest.raises(InputError, match=r"work\.w2v is cut short or altered"):
        w2v_core.train(rewritten(saved[1], change, checksum))


def test_a_cut_or_flipped_file_is_refused_by_name(saved):
    path, whole = saved[1], saved[1].read_bytes()
    middle = len(whole) // 2
    for broken in (b"", whole[:middle], whole[:-1], whole[:middle] + b"??" + whole[middle + 2 :]):
        path.write_bytes(broken)
        for opener in (w2v_core.train, w2v_core.load_vectors):
            with pytest.raises(InputError, match=r"work\.w2v is cut short"):
                opener(path)


def test_a_newer_file_is_refused_by_name(saved):
    with pytest.raises(InputError, match=r"work\.w2v was saved by a newer.*version 99"):
        w2v_core.train(rewritten(saved[1], in_manifest(version=99, run="another shape")))


def test_a_renamed_project_is_still_a_project(saved, no_training):
    no_training()
    assert w2v_core.train(saved[1].rename(saved[1].with_suffix(".zip"))).settings.k == 3


def test_every_command_takes_a_project(table, tmp_path, capsys, no_training):
    path, questions = str(tmp_path / "made.w2v"), tmp_path / "pairs.txt"
    questions.write_text("dog cat 9\ndog the 1\ncat the 2\n")
    assert main(["train", str(table), "--text-column", "body", "--k", "7", "--out", path]) == 0
    assert main(["sweep", path, "--setting", "window", "--values", "1,2", "--seeds", "3"]) == 0
    no_training()
    capsys.readouterr()
    assert main(["train", path, "--json", "--out", str(tmp_path / "v.bin")]) == 0
    assert json.loads(capsys.readouterr().out)["settings"]["k"] == 7
    assert main(["neighbours", path, "dog", "--json"]) == 0
    nearest = w2v_core.load_vectors(tmp_path / "v.bin").neighbours("dog")[0].word
    assert json.loads(capsys.readouterr().out)["dog"][0]["word"] == nearest
    assert main(["analogy", path, "dog", "cat", "the"]) == 0
    assert main(["evaluate", path, str(questions)]) == 0


def test_a_file_of_version_1_opens_whole(no_training):
    no_training()
    project = w2v_core.open_project(VERSION_1)
    assert [name for name, _ in project.files] == ["notes.csv"]
    assert project.source.files[0].text_columns == ("body",)
    assert project.settings == Settings(k=3, dim=8, stop_words="the")
    assert (project.notes.groups, project.view) == ("pets: dog cat", {"axes": "3", "word": "dog"})
    assert (
        hashlib.sha256(project.run.vectors.matrix.tobytes()).hexdigest()[:16] == "d25b1e9e9b64015b"
    )
    assert project.run.done and len(project.run.snapshots) == 5


def test_a_column_that_overrides_a_files_own_choice_is_the_one_saved(table, tmp_path):
    own = {table.name: {"text_column": "answer"}}
    w2v_core.open_project(table, per_file=own).save(path := tmp_path / "work.w2v")
    w2v_core.open_project(path, text_column="body").save(path)
    assert w2v_core.open_project(path).source.files[0].text_columns == ("body",)


def test_a_run_that_was_saved_unfinished_says_so(saved, capsys):
    project, path = saved
    replace(project, run=Run(project.run.corpus, project.settings)).save(path)
    with pytest.warns(UserWarning, match="saved 0.0% of the way"):
        w2v_core.train(path)
    main(["neighbours", str(path), "dog"])
    assert "saved 0.0% of the way" in capsys.readouterr().err
