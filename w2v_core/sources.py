"""From a name or some files to a corpus, and on to a finished run."""

import warnings
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from w2v_core.corpus import builtin
from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import InputError
from w2v_core.formats import open_vectors
from w2v_core.reading.archives import APPLE_FOLDER
from w2v_core.reading.files import Reading, ReadingOptions, check_size, read_files
from w2v_core.settings import TEXT, Settings
from w2v_core.start_file import ENGLISH, MOST_WORDS, RANDOM, StartFile
from w2v_core.steps import Steps, finish
from w2v_core.vectors import Vectors

if TYPE_CHECKING:
    from w2v_core.training.run import Run

Source: TypeAlias = str | Reading  # the name of a built-in corpus, or files that have been read
Places: TypeAlias = str | Path | Sequence[str | Path]


def train(source: Places | Reading | Corpus, **settings: Any) -> "Run":
    """Train on a built-in corpus, a file, a folder or a list of files.

    The keywords are the fields of `Settings` and of `ReadingOptions`. Besides "random" and
    "english", `start` may be the path of a file of vectors, or `Vectors`.

    >>> run = train("topics", window=2)
    >>> run.latest.loss < run.untrained_loss
    True
    """
    from w2v_core.training.run import Run

    reading_names = {field.name for field in fields(ReadingOptions)} & settings.keys()
    options = ReadingOptions(**{name: settings.pop(name) for name in reading_names})
    if isinstance(settings.get("start"), str | Path | Vectors):
        settings["start"] = finish(open_start(settings["start"]))
    chosen = Settings(**settings)
    if not isinstance(source, Reading | Corpus):
        source = finish(open_source(source, options))
    if isinstance(source, Reading) and source.problems:
        warnings.warn(" ".join(source.problems), stacklevel=2)
    corpus = source if isinstance(source, Corpus) else finish(load_corpus(source, chosen))
    return finish(Run(corpus, chosen).steps())


def open_source(places: Places, options: ReadingOptions) -> Steps[Source]:
    """A built-in corpus's name stays a name. Anything else is files or folders to read."""
    places = [places] if isinstance(places, str | Path) else list(places)
    if len(places) == 1 and isinstance(places[0], str) and places[0] in builtin.CORPORA:
        return places[0]
    try:
        files = _named_files([Path(place) for place in places])
        check_size(sum(path.stat().st_size for _, path in files))
        contents = [(name, path.read_bytes()) for name, path in files]
    except OSError as error:
        raise InputError(f"{error.filename} cannot be read: {error.strerror}.") from None
    return (yield from read_files(contents, options))


def open_start(start: str | Path | Vectors) -> Steps[str]:
    """A value for the setting `start`. It may open any path, so never give it a visitor's text."""
    if isinstance(start, Vectors):
        return StartFile("vectors", start)
    if isinstance(start, StartFile) or start in (RANDOM, ENGLISH):
        return start
    if not Path(start).is_file():
        raise InputError(f"start must be {RANDOM}, {ENGLISH} or a file of vectors, not '{start}'.")
    return StartFile(str(start), (yield from open_vectors(start, MOST_WORDS)))


def corpus_values(source: Source, settings: Settings) -> tuple[tuple[str, Any], ...]:
    """The settings that shape this source's corpus. While they stay, so does the corpus."""
    sections = builtin.sections(source) if isinstance(source, str) else (TEXT,)
    return tuple(settings.values(*sections).items()) if sections else ()


def load_corpus(source: Source, settings: Settings) -> Steps[Corpus]:
    if isinstance(source, str):
        return (yield from builtin.load(source, settings))
    from w2v_core.corpus.prepare.text import build_corpus

    return (yield from build_corpus(source, settings))


def _named_files(places: Sequence[Path]) -> list[tuple[str, Path]]:
    """Files from several folders keep their folders' names, which may well be their labels."""
    folders = [(place if place.is_dir() else place.parent).resolve() for place in places]
    several = len(set(folders)) > 1
    return [
        (f"{folder.name}/{name}" if several else name, path)
        for folder, place in zip(folders, places, strict=True)
        for name, path in _files_at(place)
    ]


def _files_at(place: Path) -> list[tuple[str, Path]]:
    if not place.exists():
        raise InputError(
            f"{place} is neither a file nor a built-in corpus ({', '.join(builtin.CORPORA)})."
        )
    if not place.is_dir():
        return [(place.name, place)]
    if APPLE_FOLDER.match(f"{place.name}/"):  # one document, which must be known by its name
        return [(f"{place.name}/{path.name}", path) for path in place.iterdir() if path.is_file()]
    inside = {path.relative_to(place): path for path in place.rglob("*") if path.is_file()}
    return [
        (name.as_posix(), path)
        for name, path in sorted(inside.items())
        if not any(part.startswith(".") for part in name.parts)
    ]
