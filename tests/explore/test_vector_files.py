import bz2
import contextlib
import gzip
import io
import lzma
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from hypothesis import given, settings
from hypothesis import strategies as some

import w2v_core
from w2v_core.errors import InputError
from w2v_core.formats import load_vectors, read_vectors, save, save_vectors
from w2v_core.formats.load import holds_vectors
from w2v_core.formats.tables import projector_files, zipped
from w2v_core.steps import finish
from w2v_core.vectors import Vectors
from w2v_ui.cli import main

WORDS = ("the", "café", "new_york", "1984", "nan", "null", "<b>x</b>", "日本語", '"', "#")
TEXT = b"3 2\ndog 0.5 -1\ncat 1e-2 2\nfox 3 4\n"
FAULTS = Path(__file__).parents[1] / "reading" / "faults"
GLOVE = TEXT.partition(b"\n")[2]


@pytest.fixture
def vectors():
    draw = np.random.default_rng(0)
    matrix = draw.normal(size=(len(WORDS), 7)) * 10.0 ** draw.integers(-12, 6, (len(WORDS), 7))
    return Vectors(WORDS, matrix.astype(np.float32))


def read(content, *limits):
    return finish(read_vectors(io.BytesIO(content), "file", *limits))


def assert_equal(vectors, words, matrix):
    assert list(vectors.words) == list(words)
    np.testing.assert_array_equal(vectors.matrix, matrix, strict=True)


@pytest.mark.parametrize("name", ["v.txt", "v.bin", "v.vec", "V.BIN", "v.txt.gz", "v.bin.gz"])
def test_gensim_and_the_app_load_the_same_words_order_and_values(vectors, tmp_path, name):
    save_vectors(vectors, tmp_path / name)
    theirs = KeyedVectors.load_word2vec_format(tmp_path / name, binary="bin" in name.lower())
    assert_equal(vectors, theirs.index_to_key, theirs.vectors)
    assert_equal(load_vectors(tmp_path / name), vectors.words, vectors.matrix)


@pytest.mark.parametrize("options", [{}, {"binary": True}, {"write_header": False}])
@pytest.mark.parametrize("name", ["misleading.txt", "misleading.bin.gz"])
def test_what_gensim_writes_is_read_whatever_its_name(vectors, tmp_path, options, name):
    theirs = KeyedVectors(vectors.dim)
    theirs.add_vectors(list(vectors.words), vectors.matrix)
    theirs.save_word2vec_format(str(tmp_path / name), **options)
    assert holds_vectors(tmp_path / name)
    assert_equal(load_vectors(tmp_path / name), vectors.words, vectors.matrix)
    first = load_vectors(tmp_path / name, limit=4)
    assert_equal(first, vectors.words[:4], vectors.matrix[:4])
    assert "first 4" in first.notes[0]
    assert load_vectors(tmp_path / name, limit=len(vectors)).notes == ()


@pytest.mark.parametrize("name", ["v.txt", "v.bin"])
def test_phrases_from_a_text_with_tabs_and_no_break_spaces_load_in_gensim(tmp_path, name):
    draw, phrases = np.random.default_rng(0), ["new\u00a0york", "san\tdiego", "", "", ""]
    filler = [" ".join(f"w{n}" for n in draw.integers(0, 40, 8)) for _ in range(400)]
    lines = [f"{words} {phrases[i % 5]} w{i % 37}." for i, words in enumerate(filler)]
    (tmp_path / "text.txt").write_text("\n".join(lines), encoding="utf-8")
    trained = w2v_core.train(
        tmp_path / "text.txt", phrase_threshold=20, epochs=1, phrases=1
    ).vectors
    assert {"new_york", "san_diego"} <= set(trained.words)
    save_vectors(trained, tmp_path / name)
    theirs = KeyedVectors.load_word2vec_format(tmp_path / name, binary=name == "v.bin")
    assert_equal(trained, theirs.index_to_key, theirs.vectors)


def test_words_with_spaces_are_read_and_stay_distinct_when_written():
    loaded = read(b"a_b 1 2\na b 3 4\n. . . 5 6\nx\xc2\xa0y 7 8\n")
    assert loaded.words == ("a_b", "a b", ". . .", "x\u00a0y")
    assert read(b"".join(save.text_format(loaded))).words == ("a_b", "a_b_", "._._.", "x_y")


@pytest.mark.parametrize(
    "content",
    [
        GLOVE,
        TEXT.replace(b"\n", b" \n"),
        TEXT.replace(b"\n", b"\r\n"),
        TEXT.replace(b" ", b"\t"),
        TEXT.rstrip(),
        b"\xef\xbb\xbf" + TEXT,
        b"\xef\xbb\xbf" + GLOVE,
        b"\n" + TEXT.replace(b"\n", b"\n\n"),
        gzip.compress(GLOVE),
        TEXT.replace(b"\n", b"\r"),
        b",0.0,1.0\ndog , 0.5, -1\ncat,1e-2,2\nfox,3,4\n",
        bz2.compress(TEXT),
        lzma.compress(TEXT),
        zipped({"crawl.vec": TEXT, "__MACOSX/._crawl.vec": b"?"}),
        TEXT.decode().encode("utf-16"),
        b'"dog" 0.5 -1\n"cat" 1e-2 2\n"fox" 3 4\n',
        b'"V1" "V2"\n"dog" 0.5 -1\n"cat" 1e-2 2\n"fox" 3 4\n',
        b"V1 V2\n" + GLOVE,
        b'"word" "V1" "V2"\n"1" "dog" 0.5 -1\n"2" "cat" 1e-2 2\n"3" "fox" 3 4\n',
        b'"";"V1";"V2"\r\n"dog";0,5;-1\r\n"cat";0,01;2\r\n"fox";3;4\r\n',
        b"My vectors,,\n,,\n,0,1\n" + GLOVE.replace(b" ", b",") + b",,\n",
    ],
)
def test_text_files_are_read_as_tools_and_editors_save_them(content):
    assert_equal(read(content), ["dog", "cat", "fox"], np.float32([[0.5, -1], [0.01, 2], [3, 4]]))


def test_repeats_and_stray_bytes_are_reported():
    loaded = read(b"a 1 2\ncaf\xc3 3 4\na 5 6\n")
    assert_equal(loaded, ["a", "caf\\xc3"], np.float32([[1, 2], [3, 4]]))
    assert "not UTF-8 (1)" in loaded.notes[0] and "Repeats of a word (1)" in loaded.notes[1]


@pytest.mark.parametrize(
    "content, message",
    [
        (b"", "does not start like"),
        (b"Once upon a time\n", "does not start like"),
        (b"0 50\n", "holds no vectors"),
        (b"5 999999\n", "dimension 999,999"),
        (b"3000000 300\n", "first 833,333 words"),
        (TEXT[:-8], "ends after 2 of the 3"),
        (TEXT.replace(b" 2\nfox", b"\nfox"), "line 3 should have a word and 2 numbers"),
        (TEXT.replace(b"3 4", b"3 4 5"), "line 4 should have a word and 2 numbers"),
        (TEXT.replace(b"0.5", b"0,5"), "line 2 has '0,5'"),
        (TEXT.replace(b"1e-2", b"nan"), "number for 'cat'"),
        (TEXT.replace(b"1e-2", b"1e99"), "number for 'cat'"),
        (b"2 2\ndog " + bytes(8) + b"cat " + bytes(5), "ends after 1 of the 2"),
        (gzip.compress(TEXT)[:-12], "damaged"),
        (gzip.compress(TEXT + b"\n" * 10**6), "empty lines"),
        (gzip.compress(TEXT + b"x" * 10**6), "too long"),
        (b"PK\x03\x04....", "damaged"),
        (bz2.compress(TEXT)[:-12], "damaged"),
        (zipped({"50d.txt": TEXT, "100d.txt": TEXT}), "zip archive of 2 files"),
        (b"0.9\t0.1\t0.2\n-0.5\t0.9\t0.3\n", "numbers but no words"),
        (zipped({"v.tsv": b"0.9\t0.1\t2\n1\t2\t3", "metadata.tsv": b"a"}), "line 2 has no word"),
        (zipped({"v.tsv": b"0.9\t0.1\t2\n", "metadata.tsv": b"a\nb"}), "a line more"),
        (b",0,1\ndog,0.5,1\ncat,1,2\nfox,,4\n", "number for 'fox'"),
        (b"\xba\x16\x4f\x2f....", "fastText model"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_file_with_no_header_is_refused_once_it_passes_the_size_limit():
    with pytest.raises(InputError, match="more than 5 numbers"):
        read(GLOVE, None, 5)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(some.integers(0, len(TEXT)), some.integers(0, 4), some.binary(max_size=6))
def test_a_damaged_file_gives_finite_vectors_or_a_message(at, cut, junk):
    with contextlib.suppress(InputError):
        loaded = read(TEXT[:at] + junk + TEXT[at + cut :])
        assert loaded.matrix.shape[0] == len(loaded.words)
        assert np.isfinite(loaded.directions).all()


def test_prose_is_not_taken_for_vectors(tmp_path):
    (tmp_path / "book.txt").write_text("Chapter 1 2\nIt cost 3.50 in 1984, or so they say.")
    assert not holds_vectors(tmp_path / "book.txt")


def test_a_failed_save_leaves_the_older_file(vectors, tmp_path, monkeypatch):
    def disk_fills(_):
        yield b"10 7\n"
        raise OSError(28, "No space left on device")

    path = tmp_path / "v.txt"
    path.write_text("older")
    monkeypatch.setitem(save.FORMATS, ".txt", disk_fills)
    with pytest.raises(InputError, match="No space left"):
        save_vectors(vectors, path)
    with pytest.raises(InputError, match="not finite"):
        save_vectors(Vectors(("a",), np.array([[np.nan, 1]])), path)
    assert path.read_text() == "older" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("name, message", [("v.csv", ".txt or .bin"), ("no/v.txt", "no folder")])
def test_a_bad_destination_is_refused(vectors, tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        save_vectors(vectors, tmp_path / name)


@pytest.mark.parametrize("separator", [",", ";", "\t", " "])
@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("numbered", [False, True])
def test_what_pandas_writes_is_read(vectors, tmp_path, separator, header, numbered):
    words = (*vectors.words[:-2], "a,b", "pier 9") if separator != " " else vectors.words[:-2]
    table = pd.DataFrame(vectors.matrix[: len(words)], index=words)
    table = table.reset_index(names="word") if numbered else table
    table.to_csv(tmp_path / "v.csv", sep=separator, header=header)
    assert holds_vectors(tmp_path / "v.csv")
    assert_equal(load_vectors(tmp_path / "v.csv"), words, vectors.matrix[: len(words)])


def test_a_word_may_be_a_space_or_end_in_a_number():
    loaded = read(b"3 2\nold town hall 0.9 0.1\npier 9 0.8 0.2\n  0.1 0.7\n")
    words = ["old town hall", "pier 9", " "]
    assert_equal(loaded, words, np.float32([[0.9, 0.1], [0.8, 0.2], [0.1, 0.7]]))
    assert read(b"7 0.5 1.5\n12 0.1 0.2\n").words == ("7", "12")


@pytest.mark.parametrize("counts", [None, np.arange(len(WORDS))])
@pytest.mark.parametrize("dim", [2, 7])
def test_the_projector_export_opens_zipped_or_unpacked(vectors, tmp_path, capsys, counts, dim):
    matrix = vectors.matrix[:, :dim]
    files = projector_files(Vectors(WORDS, matrix, counts), {})
    for name, content in {**files, "export.zip": zipped(files)}.items():
        (tmp_path / name).write_bytes(content)
    for name in ("export.zip", "vectors.tsv"):
        assert_equal(load_vectors(tmp_path / name), WORDS, matrix)
        assert load_vectors(tmp_path / name, limit=3).words == WORDS[:3]
        assert main(["neighbours", str(tmp_path / name), "café"]) == 0
        assert not capsys.readouterr().err


def test_a_zip_of_prose_or_a_table_of_ratings_is_not_taken_for_vectors(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"book.txt": b"It cost 3.50, or so they say."}))
    (tmp_path / "b.csv").write_text("id,stars,text\n" + "1,4.5,good bread here\n" * 9)
    assert not any(map(holds_vectors, tmp_path.iterdir()))


@pytest.mark.parametrize("row", (FAULTS / "vectors.tsv").read_text().splitlines()[1:])
def test_files_from_other_tools_give_their_word_or_are_refused(row):
    name, word, dimension = row.split("\t")
    path = FAULTS / "inputs" / name
    assert holds_vectors(path)
    if word:
        loaded = load_vectors(path)
        assert word in loaded.words and loaded.dim == int(dimension)
    else:
        with pytest.raises(InputError, match="no words"):
            load_vectors(path)
