"""Small files that would take gigabytes if every cell or every copy were spelled out."""

import io
import zipfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from w2v_core.errors import InputError
from w2v_core.reading import archives
from w2v_core.reading.files import read_files
from w2v_core.steps import finish

LINES = ["The soup was hot.", "The bed was soft.", "The bread was stale."]


def read(name, data):
    return finish(read_files([(name, data)]))


@pytest.mark.parametrize("stray", ["XFD1048576", "CV1000000", "XFD900"])
def test_a_stray_cell_is_left_out_and_named(make, stray):
    reading = read("a.xlsx", make.xlsx({"one": [[line] for line in LINES]}, stray))
    assert [document.text for document in reading.documents] == LINES
    assert reading.files[0].notes == [f"Stray cells were left out: 1, the first at {stray}."]


@pytest.mark.parametrize("row", ["The soup was hot.", "The soup was hot.,5"])
def test_empty_cells_of_a_wide_table_cost_nothing(row):
    header = ",".join(["text", *(f"q{n}" for n in range(3000))])
    reading = read("a.csv", "\n".join([header, *[row] * 3000]).encode())
    assert [document.text for document in reading.documents] == LINES[:1] * 3000
    assert list(reading.files[0].table.columns["q7"]) == [""] * 3000
    assert reading.nbytes < 2_000_000


def test_a_string_that_rows_share_counts_once_for_each(make):
    book = zipfile.ZipFile(io.BytesIO(make.xlsx({"one": [[0]] * 3000})))
    parts = {name: book.read(name).replace(b'"><v>', b'" t="s"><v>') for name in book.namelist()}
    parts["xl/sharedStrings.xml"] = f"<sst><si><t>{'word ' * 20_000}</t></si></sst>"
    with pytest.raises(InputError, match=r"a\.xlsx: its text goes past the limit"):
        read("a.xlsx", make.zip(parts))


def test_a_string_that_parquet_stores_once_counts_for_each_row():
    stored = io.BytesIO()
    text = pa.DictionaryArray.from_arrays([0] * 3000, ["word " * 20_000])
    pq.write_table(pa.table({"text": text}), stored)
    with pytest.raises(InputError, match=r"a\.parquet: its text goes past the limit"):
        read("a.parquet", stored.getvalue())


def test_documents_in_an_archive_count_by_their_text(make, monkeypatch):
    monkeypatch.setattr(archives, "MAX_BYTES", 100_000)
    wordy, marked_up = make.docx(["word " * 6000]), make.docx(["a"] * 1000)
    with pytest.raises(InputError, match=r"all\.zip: unpacked, it goes past the limit"):
        read("all.zip", make.zip({f"{n}.docx": wordy for n in range(4)}))
    assert len(read("all.zip", make.zip({f"{n}.docx": marked_up for n in range(4)})).files) == 4
