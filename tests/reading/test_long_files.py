"""A text that streams past must give the corpus that it gives when it is read whole."""

import bz2
import csv
import gzip
import io
import json
import lzma
import random
import tarfile
import zipfile

import pytest

import w2v_core
from w2v_core import InputError, machine, project
from w2v_core.corpus.prepare import long_text, numbering
from w2v_core.errors import Busy
from w2v_core.reading import long_files, portions, unpacking
from w2v_core.steps import finish
from w2v_ui.cli import main

TOPICS = {"pets": "dog cat leash bowl fur", "food": "soup bread oven crème salt"}


def rows(count=1500):
    draw = random.Random(0)
    for n in range(count):
        label = draw.choice(list(TOPICS))
        words = TOPICS[label].split()[: 3 if n < 300 else 5]  # so the start is plain ASCII
        yield label, f"The {' '.join(draw.choices(words, k=6))}, in New York. It is number {n}."


PROSE = "\n".join(text for _, text in rows())
JSON_LINES = "".join(json.dumps({"topic": a, "post": {"text": b}}) + "\n" for a, b in rows())


def table(header=True, title="", **dialect):
    out = io.StringIO(title)
    out.seek(len(title))
    cells = [(n, a, b.replace(". ", '.\n"Yes" ')) for n, (a, b) in enumerate(rows())]
    csv.writer(out, **dialect).writerows([("id", "label", "review")] * header + cells)
    return out.getvalue()


def zipped(**files):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name.replace("_", "."), content)
    return out.getvalue()


def tarred(**files):
    with tarfile.open(fileobj=(out := io.BytesIO()), mode="w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name.replace("_", "."))
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return out.getvalue()


FILES = {
    "plain.txt": PROSE.encode(),
    "windows.txt": PROSE.replace("\n", "\r\n").encode("cp1252"),
    "wide.txt": PROSE.encode("utf-16"),
    "a.txt.gz": gzip.compress(PROSE.encode()),
    "a.xz": lzma.compress(PROSE.encode()),
    "a.jsonl.bz2": bz2.compress(JSON_LINES.encode()),
    "one_value.json": json.dumps([{"text": text} for _, text in rows()], indent=1).encode(),
    "a.csv": table().encode("utf-8-sig"),
    "titled.csv": table(title="Reviews of 2020\n\n", delimiter=";").encode(),
    "bare.csv": table(header=False).encode(),
    "a.zip": zipped(a_txt=PROSE, b_md="# Owls\n\nOwls *hoot* at night.", c_txt=""),
    "a.tar.gz": tarred(a_txt=PROSE.encode(), b_csv=table().encode()),
}


@pytest.fixture(autouse=True)
def small_sizes(monkeypatch):
    monkeypatch.setattr(project, "LONG_TEXT", 20_000)
    monkeypatch.setattr(portions, "PORTION", 10_001)
    monkeypatch.setattr(long_text, "SLICE", 10_000)
    monkeypatch.setattr(numbering, "SLICE", 200_000)


def both_ways(path, **settings):
    whole, streamed = (finish(project.open_places(path, settings, flag)) for flag in (False, True))
    assert isinstance(streamed.corpus, long_text.LongCorpus)
    return whole, streamed


@pytest.mark.parametrize("name", FILES)
def test_streaming_gives_the_corpus_labels_and_notes_of_reading_whole(tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    whole, streamed = both_ways(tmp_path / name)
    expected = finish(whole.prepared())
    assert streamed.corpus.digest == expected.digest
    assert {"crème", "new_york"} <= set(expected.words)
    assert streamed.source.problems == whole.source.problems
    assert [f.summary for f in streamed.source.files] == [f.summary for f in whole.source.files]
    assert streamed.corpus.groupings.keys() == expected.groupings.keys()
    for kind, grouping in expected.groupings.items():
        assert streamed.corpus.groupings[kind].labels.tolist() == grouping.labels.tolist()
    assert not any(document.text for document in streamed.source.documents)


def test_a_folder_streams_with_every_text_setting(tmp_path):
    for name in ("plain.txt", "a.csv", "a.jsonl.bz2"):
        (tmp_path / name).write_bytes(FILES[name])
    whole, streamed = both_ways(tmp_path, stop_words="the it_is", numbers="merge", lowercase=False)
    assert streamed.corpus.digest == finish(whole.prepared()).digest
    assert "#" in streamed.corpus.words and "The" not in streamed.corpus.words


def test_later_records_without_the_text_are_counted_and_not_replaced(tmp_path):
    others = "".join(json.dumps({"note": f"secret words {n} here"}) + "\n" for n in range(2000))
    (tmp_path / "a.jsonl").write_text(JSON_LINES + others)
    assert "secret" not in both_ways(tmp_path / "a.jsonl")[1].corpus.words
    (tmp_path / "a.csv").write_text(table() + "7,pets,\n" * 5000)
    notes = both_ways(tmp_path / "a.csv")[1].source.files[0].notes
    assert notes == ["Rows with no text were left out: 5,000."]


def test_a_quotation_mark_that_never_closes_loses_no_row(tmp_path):
    lines = [f"{a}\t{chr(34) * (n % 700 == 699)}{b}\n" for n, (a, b) in enumerate(rows())]
    (tmp_path / "a.tsv").write_text("label\ttext\n" + "".join(lines))
    whole, streamed = both_ways(tmp_path / "a.tsv")
    assert streamed.corpus.digest == finish(whole.prepared()).digest


@pytest.mark.parametrize(
    ("name", "content", "flags", "message"),
    [
        ("cut.gz", gzip.compress(PROSE.encode())[:-2000], [], "cut.gz: it is damaged"),
        ("bomb.gz", gzip.compress(b"a b " * 10**6), [], "out of all proportion"),
        ("a.csv", FILES["a.csv"], ["--text-column", "reviews"], "no column called “reviews”"),
        ("a.md", PROSE.encode() * 5, [], "only plain text, JSON Lines and CSV may be"),
    ],
    ids=lambda value: "",
)
def test_what_cannot_be_streamed_is_refused_by_name(
    tmp_path, monkeypatch, capsys, name, content, flags, message
):
    monkeypatch.setattr(unpacking, "MAX_BYTES", 100_000)
    monkeypatch.setattr(long_files, "MAX_BYTES", 300_000)
    (tmp_path / name).write_bytes(content)
    assert main(["train", str(tmp_path / name), *flags]) == 2
    assert message in capsys.readouterr().err


def test_documents_in_an_archive_swell_by_their_text(tmp_path, monkeypatch, make):
    monkeypatch.setattr(unpacking, "MAX_BYTES", 100_000)
    wordy = make.docx(["word here " * 30_000])
    (tmp_path / "all.zip").write_bytes(make.zip({f"{n}.docx": wordy for n in range(5)}))
    with pytest.raises(InputError, match="out of all proportion"):
        w2v_core.train(tmp_path / "all.zip")


def test_a_text_that_cannot_fit_is_refused_after_its_first_portions(tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "free_bytes", lambda: 150 * 10**6)
    monkeypatch.setattr("w2v_core.corpus.prepare.cost.LEAN_CHUNK", 10_000)
    (tmp_path / "a.txt").write_text(PROSE)
    fractions = []
    with pytest.raises(Busy, match="this machine has 150 MB free"):
        fractions.extend(p.fraction for p in project.open_places(tmp_path / "a.txt", {}, True))
    assert max(fractions) < 0.2


def test_a_project_keeps_its_text_however_long(tmp_path):
    (tmp_path / "a.txt").write_text(PROSE)
    assert main(["train", str(tmp_path / "a.txt"), "--out", str(tmp_path / "a.w2v")]) == 0
    assert w2v_core.open_project(tmp_path / "a.w2v").files == [("a.txt", PROSE.encode())]


def test_token_lists_give_gensims_vocabulary_and_may_be_a_generator():
    from gensim.models import Word2Vec

    sentences = [text.split() for _, text in rows()] + [[], ["Dog", "dog,"] * 3]
    theirs = Word2Vec(min_count=3)
    theirs.build_vocab(sentences)
    corpus = w2v_core.train(iter(sentences), min_count=3, epochs=1).corpus
    counts = {word: theirs.wv.get_vecattr(word, "count") for word in theirs.wv.index_to_key}
    assert dict(zip(corpus.words, corpus.counts.tolist(), strict=True)) == counts
    assert corpus.sentence_count == len(sentences) - 1


@pytest.mark.parametrize("sentences", [[["a", "b"], "a b"], [[1, 2]], [None], [[]]])
def test_bad_token_lists_get_a_plain_error(sentences):
    with pytest.raises(InputError, match=r"not a list of strings|has no words"):
        w2v_core.train(sentences)
