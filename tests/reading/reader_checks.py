"""Reading one file in this process, so that a reader's own exception shows."""

from w2v_core.corpus.prepare.words import split_words
from w2v_core.reading.formats import identify
from w2v_core.reading.records import File, Table
from w2v_core.steps import finish


def opened(name, source):
    file = File(name, source.encode() if isinstance(source, str) else source)
    return file, finish(identify(file))[0]


def content(name, source):
    file, format = opened(name, source)
    found = format.read(file)
    return found if isinstance(found, str | Table) else finish(found)


def rows(name, source, *fields):
    table = content(name, source)
    return list(zip(*(table.columns[field] for field in fields), strict=True))


def lines(name, source):
    found = content(name, source)
    text = found if isinstance(found, str) else "\n".join(found.columns["text"])
    return [" ".join(split_words(line.lower())) for line in text.splitlines() if line.strip()]
