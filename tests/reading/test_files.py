import bz2
import gzip
import io
import lzma
import random
import tarfile
import tempfile
import textwrap
import unicodedata

import pytest

from w2v_core.corpus.prepare.words import split_words
from w2v_core.errors import InputError
from w2v_core.reading import archives, files
from w2v_core.reading.files import ReadingOptions, read_files
from w2v_core.steps import finish

LINES = [
    "The keeper climbed the stairs of the lighthouse, and lit the lamp before the storm came in.",
    "Far below him, the boats of the village turned for the harbour, one after another.",
    "Nobody slept that night, and in the morning they counted the boats and found them all.",
]
PROSE = "\n".join(LINES)


def read(name, data, **options):
    data = data.encode() if isinstance(data, str) else data
    return finish(read_files([(name, data)], ReadingOptions(**options)))


def text_of(reading):
    return "\n".join(document.text for document in reading.documents).strip()


def tarred(name, data):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()


def every_format(make):
    page = "<html><head><title>no</title><style>p{}</style></head><body><script>no()</script>"
    page += "".join(f"<p>{line.replace('boats', '<b>bo</b>ats')}</p>" for line in LINES)
    marked = "\n\n".join(LINES).replace("lamp", "[*lamp*](http://example.org/no)")
    return {
        "a.txt": PROSE.encode(),
        "A.HTML": page.encode(),
        "page": page.encode(),
        "a.xml": f"<feed>{''.join(f'<title>{line}</title>' for line in LINES)}</feed>".encode(),
        "a.md": f"---\ntitle: no\n---\n{marked}\n\n```py\nno()\n```\n".encode(),
        "a.docx": make.docx(LINES),
        "misnamed.txt": make.docx(LINES),
        "a.rtf": ("{\\rtf1 " + "\\par ".join(LINES) + "}").encode(),
        "a.epub": make.epub(LINES),
        "a.pdf": make.pdf([LINES]),
        "no_copying.pdf": make.pdf([LINES], password=""),
        "a.xlsx": make.xlsx({"one": [["text"], *([line] for line in LINES)]}),
        "a.txt.gz": gzip.compress(PROSE.encode()),
        "a.html.XZ": lzma.compress(page.encode()),
        "a.bz2": bz2.compress(PROSE.encode()),
        "a.tgz": tarred("a.docx", make.docx(LINES)),
        "a.zip": make.zip({"in/a.txt": PROSE, "__MACOSX/in/._a.txt": "\0\5", "in/.DS_Store": "\0"}),
    }


def test_every_format_gives_the_same_words_and_touches_no_disk(make, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    for name, data in every_format(make).items():
        reading = read(name, data)
        assert split_words(text_of(reading)) == split_words(PROSE), name
        assert not reading.problems
    assert not list(tmp_path.iterdir())


def test_a_damaged_file_of_any_format_is_read_or_refused_by_name(make):
    chance = random.Random(0)
    for name, data in every_format(make).items():
        for _ in range(12):
            place = chance.randrange(len(data))
            for damaged in (data[:place], data[:place] + chance.randbytes(3) + data[place + 3 :]):
                try:
                    assert read(name, damaged).documents
                except InputError as error:
                    assert str(error).startswith(name.split(".")[0])


@pytest.mark.parametrize(
    ("encoding", "sentence"),
    [
        ("utf-8-sig", "Ça va très bien, dit-elle à l’élève. "),
        ("utf-16", "Die Tür öffnete sich, und die Füße waren kalt. "),
        ("cp1252", "Ça va très bien, dit-elle à l’élève qui était là. "),
        ("cp1251", "Утром они пересчитали лодки и нашли их все. "),
        ("gbk", "早上他们数了数船，发现一条也没有少。"),
        ("shift_jis", "朝になって船を数えると、全部そろっていました。"),
    ],
)
def test_common_encodings_are_recognised(encoding, sentence):
    assert text_of(read("a.txt", (sentence * 20).encode(encoding))) == (sentence * 20).strip()


def test_the_encoding_can_be_set_for_all_files_or_for_one():
    data = "café au lait".encode()
    assert text_of(read("a", data, encoding="latin-1")) == "cafÃ© au lait"
    assert text_of(read("a", data, per_file={"b": {"encoding": "latin-1"}})) == "café au lait"
    with pytest.raises(InputError, match="no encoding called"):
        ReadingOptions(encoding="zip")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "  \n"])
def test_hard_wrapped_paragraphs_are_rejoined(line_end):
    paragraph = " ".join(LINES)
    wrapped = "\n\n".join([textwrap.fill(paragraph, 70)] * 3).replace("\n", line_end)
    assert text_of(read("a.txt", wrapped)) == "\n\n".join([paragraph] * 3)


def test_wrapped_chinese_is_rejoined_without_spaces():
    paragraph = "早上他们数了数船，发现一条也没有少。" * 10
    assert text_of(read("a.txt", textwrap.fill(paragraph, 35))) == paragraph


def test_a_sentence_to_a_line_stays_so():
    chance = random.Random(0)
    words = split_words(PROSE.lower())
    for size in (1, 5, 8, 14):
        text = "\n".join(" ".join(chance.choices(words, k=size)) for _ in range(200))
        assert text_of(read("a.txt", text)) == text


@pytest.mark.parametrize("gap", ["\t", ",", ", "])
def test_prose_with_a_regular_tab_or_comma_is_not_taken_for_a_table(gap):
    text = "\n".join(line.replace(",", "").replace(" the ", gap, 1) for line in LINES * 4)
    assert split_words(text_of(read("a.txt", text))) == split_words(text)


def test_gutenberg_wrappers_go_and_every_book_stays():
    header = "The Project Gutenberg eBook of X\n\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\n"
    header += "\nProduced by a volunteer\n\n"
    licence = "\n*** END OF THE PROJECT GUTENBERG EBOOK X ***\nTerms, to hear about new eBooks.\n"
    text = f"{header}one [Illustration: a [b]]{licence}two{licence}{header}three{licence}"
    assert text_of(read("a.txt", text)).split() == ["one", "two", "three"]
    mention = "It was not the end of Project Gutenberg, which went on."
    assert text_of(read("a.txt", mention)) == mention


@pytest.mark.parametrize("line_end", ["\n", "\r\n\r\n"])
def test_a_gutenberg_list_of_illustrations_goes_and_a_lone_number_stays(line_end):
    entries = [f"Heading to Chapter {page}.      {page}" for page in ("iv", 1, 18, 22, 140)]
    lines = ["*** START OF THE PROJECT GUTENBERG EBOOK X ***", *entries, "So.", "It was"]
    lines += ["in    1813", "End"]
    assert text_of(read("a.txt", line_end.join(lines))).split() == [
        "So.",
        "It",
        "was",
        "in",
        "1813",
        "End",
    ]


def test_a_scanned_cover_does_not_cost_the_book(make):
    reading = read("a.pdf", make.pdf([None, LINES]))
    assert split_words(text_of(reading)) == split_words(PROSE)
    assert reading.files[0].notes == ["Scanned pages were left out: 1 of 2."]


def test_each_bad_file_is_named_with_its_cause_and_the_others_stay(make):
    locked = bytearray(make.zip({"a.txt": PROSE}))
    locked[locked.index(b"PK\1\2") + 8] |= 1
    bad = {
        "empty.txt": (b"", "empty"),
        "marks.txt": (b"... !!! ???\n", "no words"),
        "noise.txt": (random.Random(0).randbytes(5000), "binary"),
        "scan.pdf": (make.pdf([None]), "scanned"),
        "locked.pdf": (make.pdf([LINES], password="secret"), "encrypted"),
        "locked.zip": (bytes(locked), "encrypted"),
        "half.docx": (make.docx(LINES)[:200], "damaged"),
        "half.gz": (gzip.compress(PROSE.encode())[:50], "damaged"),
        "half.json": (b'[{"text": "one two"},\n {"text": ', "broken at line 2"),
        "numbers.csv": (b"a,b\n1,2\n3,4\n", "no column holds words"),
        "essay.pages": (make.zip({"Index/Document.iwa": "\0", "Metadata/Id": "A B"}), "Export To"),
        "half.parquet": (b"PAR1\x15" + bytes(50), "damaged"),
    }
    given = [(name, data) for name, (data, _) in bad.items()]
    reading = finish(read_files([*given, ("good.txt", PROSE.encode())]))
    assert (reading.name, text_of(reading)) == ("good.txt", PROSE)
    problems = dict(problem.split(": ", 1) for problem in reading.problems)
    for name, (data, cause) in bad.items():
        assert cause in problems[name]
        with pytest.raises(InputError, match=f"{name}.*{cause}"):
            read(name, data)


def test_the_limit_holds_for_packed_and_unpacked_sizes(make, monkeypatch):
    for module in (files, archives):
        monkeypatch.setattr(module, "MAX_BYTES", 1_000_000)
    most = b"word " * 150_000
    for name, data in {
        "a.txt": most * 2,
        "a.gz": gzip.compress(most * 2),
        "a.zip": make.zip({"a.txt": most, "b.txt": most}),
        "nested.zip": make.zip({"a.gz": gzip.compress(most), "b.gz": gzip.compress(most)}),
        "a.docx": make.docx([most.decode()] * 2),
    }.items():
        with pytest.raises(InputError, match=r"limit (is|of) 1 MB"):
            read(name, data)
    assert read("a.gz", gzip.compress(most)).documents


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["emma.txt", "1984.txt"], ["1984", "emma"]),
        (["news/a.txt", "news/b.txt", "sport/a.txt"], ["news", "news", "sport"]),
        (["essay1.txt", "essay2.txt"], ["essay1", "essay2"]),
    ],
)
def test_files_are_labelled_by_name_or_folder(make, names, labels):
    reading = read("all.zip", make.zip(dict.fromkeys(names, PROSE)))
    assert [document.label for document in reading.documents] == labels
    assert reading.labelled_by == "file"


def test_the_digest_follows_content_and_options():
    digests = [read("a", "one two"), read("a", "one too"), read("a", "one two", encoding="utf-8")]
    assert len({reading.digest for reading in digests}) == 3
    assert read("a", "one two").digest == digests[0].digest


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_mac_zips_folders_keep_their_accents(make, form):
    folder = unicodedata.normalize(form, "été").encode()
    stand_in = "x" * len(folder)  # zipfile would mark any other name as UTF-8, as a Mac does not
    data = make.zip({f"{stand_in}/a.txt": PROSE}).replace(stand_in.encode(), folder)
    assert read("all.zip", data).files[0].name == "all.zip/été/a.txt"


def test_a_pdf_may_have_a_space_after_its_version(make):
    data = make.pdf([LINES]).replace(b"\n%", b" \n", 1)
    assert split_words(text_of(read("a.pdf", data))) == split_words(PROSE)
    assert read("a.txt", "A PDF starts with %PDF-1.4 and so on.").files[0].format == "plain text"


def test_a_pages_document_saved_as_a_folder_is_refused_once(make):
    parts = {"a.pages/Index.zip": "x", "a.pages/Metadata/Properties.plist": PROSE, "b.txt": PROSE}
    reading = read("all.zip", make.zip(parts))
    assert [file.name for file in reading.files] == ["all.zip/b.txt"]
    assert [problem.split(":")[0] for problem in reading.problems] == ["all.zip/a.pages"]
