"""Parquet files to tables."""

import json
from dataclasses import replace

from w2v_core.errors import InputError
from w2v_core.reading import json_records
from w2v_core.reading.documents import check_text_size
from w2v_core.reading.records import File, Table
from w2v_core.steps import Progress, Steps

SIGNATURE = b"PAR1\x15"  # and the first byte of the first page
BATCH = 256  # rows; few, as one stored string may stand for the text of them all


def read(file: File) -> Steps[Table]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    columns: dict[str, list[object]] = {}
    size = done = 0
    try:
        stored = pq.ParquetFile(pa.BufferReader(file.data))
        # A column of categories is spelled out, so that its size is that of its text.
        schema = pa.schema(
            (f.name, f.type.value_type if pa.types.is_dictionary(f.type) else f.type)
            for f in stored.schema_arrow
        )
        for batch in stored.iter_batches(BATCH, use_threads=False):
            batch = batch.cast(schema)
            yield Progress(done / stored.metadata.num_rows, "Reading rows")
            size, done = size + batch.nbytes + batch.num_rows * batch.num_columns, done + len(batch)
            check_text_size(size)
            for name, cells in batch.to_pydict().items():
                columns.setdefault(name, []).extend(cells)
    except InputError:
        raise
    except (pa.ArrowException, OSError, ValueError, OverflowError):
        raise InputError("it is damaged or cut short. Save or download it again.") from None
    if any(pa.types.is_nested(field.type) for field in stored.schema_arrow):
        rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
        text = "\n".join(json.dumps(row, default=plain, ensure_ascii=False) for row in rows)
        return (yield from json_records.read(replace(file, text=text)))
    return Table({name: list(map(plain, cells)) for name, cells in columns.items()})


def plain(cell: object) -> str:
    """Bytes are pictures or sound."""
    return "" if cell is None or isinstance(cell, bytes) else str(cell)
