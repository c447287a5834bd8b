import csv
import io
import os
import subprocess
import sys
import zipfile

import numpy as np
import pytest

import w2v_core
from w2v_core.corpus import builtin
from w2v_core.formats import tables
from w2v_core.formats.snippet import snippet
from w2v_core.grouping import Grouping
from w2v_core.reading.documents import ReadingOptions
from w2v_core.settings import TEXT
from w2v_core.vectors import Vectors
from w2v_ui.paths import ROOT

WORDS = ("café", "=cmd()", "-1", "a,b", "007", "x;=1", "true")
MATRIX = np.random.default_rng(0).normal(size=(len(WORDS), 3)).astype(np.float32)
COUNTS = np.arange(len(WORDS), 0, -1)
GROUPING = Grouping(("@first\tgroup", "zwölf"), np.array([0, 1, -1, 0, 1, 1, 1]))


@pytest.mark.parametrize(
    "counts, groupings, header",
    [
        (None, {}, None),
        (COUNTS, {}, ["word", "count"]),
        (COUNTS, {"topic": GROUPING}, ["word", "count", "topic group"]),
    ],
)
def test_projector_row_i_labels_vector_i_with_a_header_only_for_several_columns(
    counts, groupings, header
):
    packed = tables.zipped(tables.projector_files(Vectors(WORDS, MATRIX, counts), groupings))
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        numbers = np.loadtxt(archive.open("vectors.tsv"), np.float32, delimiter="\t")
        rows = [line.split("\t") for line in archive.read("metadata.tsv").decode().splitlines()]
    if header:
        assert rows.pop(0) == header
    assert {len(row) for row in rows} == {len(header or ["word"])}
    assert tuple(row[0] for row in rows) == WORDS
    np.testing.assert_array_equal(numbers, MATRIX)
    if groupings:
        assert [row[2] for row in rows[:3]] == ["@first group", "zwölf", "none"]


def test_the_csv_keeps_accents_and_runs_no_formula():
    ids = np.arange(len(WORDS))[::-1]
    content = tables.spreadsheet(Vectors(WORDS, MATRIX, COUNTS), ids, MATRIX[ids, :2], GROUPING)
    assert content.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))[::-1]
    assert [r["word"] for r in rows] == ["café", "'=cmd()", "'-1", "a,b", "'007", "x;'=1", "'true"]
    assert [row["cluster"] for row in rows[:3]] == ["'@first\tgroup", "zwölf", ""]
    assert [int(row["count"]) for row in rows] == COUNTS.tolist()
    points = [[float(row["x"]), float(row["y"])] for row in rows]
    np.testing.assert_allclose(points, MATRIX[:, :2], atol=1e-5)


def test_the_snippet_reproduces_a_built_in_run():
    run = w2v_core.train("grammar", k=3, seed=4, topics=3, ambiguous=True, architecture="cbow")
    names = {}
    exec(snippet(run, "grammar", builtin.sections("grammar"), "dog"), names)
    assert names["run"].vectors.words == run.vectors.words
    np.testing.assert_array_equal(names["run"].vectors.matrix, run.vectors.matrix)


def test_the_snippet_reproduces_a_run_on_a_file_in_another_process(tmp_path):
    draw, name = np.random.default_rng(0), "it's café.csv"
    lines = [" ".join(draw.choice(list("abcdefghijkl"), 9)) + f",row {i}" for i in range(200)]
    (tmp_path / name).write_text("\n".join(["first,second", *lines]))
    options = {"text_column": "first", "encoding": None}
    run = w2v_core.train(tmp_path / name, stop_words="a, b", min_count=3, seed=2, **options)
    code = (
        snippet(run, [name], [TEXT], "c", ReadingOptions(**options))
        + "\nw2v_core.save_vectors(run.vectors, 'v.bin')"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
    again = w2v_core.load_vectors(tmp_path / "v.bin")
    assert again.words == run.vectors.words
    np.testing.assert_array_equal(again.matrix, run.vectors.matrix)
