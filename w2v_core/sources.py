"""From a name or some files to a corpus."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from w2v_core.corpus import builtin
from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import InputError
from w2v_core.formats import open_vectors
from w2v_core.formats.project_file import is_project
from w2v_core.reading.archives import APPLE_FOLDER
from w2v_core.reading.files import Reading
from w2v_core.settings import TEXT, Settings
from w2v_core.start_file import ENGLISH, MOST_WORDS, RANDOM, StartFile
from w2v_core.steps import Steps
from w2v_core.vectors import Vectors

Source: TypeAlias = str | Reading  # the name of a built-in corpus, or files that have been read
Places: TypeAlias = str | Path | Sequence[str | Path]
Paths: TypeAlias = list[tuple[str, Path]]  # files on disk, each with the name that it goes by


def paths_at(places: Places) -> str | Paths:
    """A built-in corpus's name stays a name. Anything else is files or folders to read."""
    places = [places] if isinstance(places, str | Path) else list(places)
    if not all(isinstance(place, str | PathLike) for place in places):
        raise InputError("This needs files, folders or a corpus's name. Only train takes tokens.")
    if len(places) == 1 and isinstance(places[0], str) and places[0] in builtin.CORPORA:
        return places[0]
    return _named_files([Path(place) for place in places])


def text_size(paths: Paths) -> int:
    return sum(path.stat().st_size for name, path in paths if not is_project(name))


@contextmanager
def naming_unreadable() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{error.filename} cannot be read: {error.strerror}.") from None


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


def reading_of(source: Source, settings: Settings) -> Steps[Reading]:
    """The documents of a real text. A made-up corpus has none."""
    if isinstance(source, str):
        return (yield from builtin.read(source, settings))
    return source


def _named_files(places: Sequence[Path]) -> Paths:
    """Files from several folders keep their folders' names, which may well be their labels."""
    folders = [(place if place.is_dir() else place.parent).resolve() for place in places]
    several = len(set(folders)) > 1
    return [
        (f"{folder.name}/{name}" if several else name, path)
        for folder, place in zip(folders, places, strict=True)
        for name, path in _files_in(place)
    ]


def _files_in(place: Path) -> Paths:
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
