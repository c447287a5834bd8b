"""A project: a text, the choices made about it, and the run that they gave, saved as one file."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

import numpy as np

from w2v_core.corpus import builtin
from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import Busy, InputError
from w2v_core.formats import project_file
from w2v_core.formats.drafts import replacing
from w2v_core.formats.project_file import is_project
from w2v_core.memory import USE_LESS, check_room
from w2v_core.notes import Notes
from w2v_core.reading.archives import TooLarge
from w2v_core.reading.files import ReadingOptions, check_size, read_files
from w2v_core.settings import Settings
from w2v_core.sources import (
    Paths,
    Places,
    Source,
    corpus_values,
    load_corpus,
    naming_unreadable,
    open_start,
    paths_at,
    text_size,
)
from w2v_core.start_file import StartFile
from w2v_core.steps import Steps, as_part, finish
from w2v_core.vectors import Vectors

if TYPE_CHECKING:
    from w2v_core.training.run import Run

Files = Sequence[tuple[str, bytes]]
LONG_TEXT = 64_000_000  # bytes, unpacked. A shorter text is kept, at several times the memory.
RESTORING = 2  # bytes for each that is stored, as a run's past is kept at half precision


@dataclass(frozen=True, eq=False, repr=False)
class Project:
    source: Source
    files: Files = ()  # what `source` was read from, unless it is built in
    options: ReadingOptions = field(default_factory=ReadingOptions)
    settings: Settings = field(default_factory=Settings)
    notes: Notes = field(default_factory=Notes)
    view: Mapping[str, str] = field(default_factory=dict)  # the app's, spelled as in a link
    corpus: Corpus | None = None  # these two are None until they are made
    run: "Run | None" = None

    @property
    def caveats(self) -> list[str]:
        """What whoever takes the vectors must be told."""
        if self.run is None or self.run.done:
            return []
        reached = self.run.latest.progress
        return [f"This project was saved {reached:.1%} of the way through its training."]

    def changed(self, **settings: Any) -> "Project":
        """With other settings, and without what was made from the old ones."""
        new = self.settings.replace(**settings)
        if new == self.settings:
            return self
        same_text = corpus_values(self.source, new) == corpus_values(self.source, self.settings)
        return replace(self, settings=new, corpus=self.corpus if same_text else None, run=None)

    def prepared(self) -> Steps[Corpus]:
        return self.corpus or (yield from load_corpus(self.source, self.settings))

    def trained(self) -> Steps["Run"]:
        """The saved run if there is one, and otherwise a new one."""
        from w2v_core.training.run import Run  # numba is slow to import

        return self.run or (yield from Run((yield from self.prepared()), self.settings).steps())

    def write(self, file: BinaryIO) -> None:
        from w2v_core.formats.stored_run import store

        run, arrays = store(finish(self.trained()))
        manifest = project_file.Manifest(
            project_file.VERSION,
            built_in=self.source if isinstance(self.source, str) else None,
            files=[name for name, _ in self.files],
            reading=asdict(self.options),
            settings=self.settings.changed(),
            notes=self.notes,
            view=dict(self.view),
            run=run,
        )
        if isinstance(start := self.settings.start, StartFile):
            manifest.start_words, arrays["start"] = list(start.vectors.words), start.vectors.matrix
        texts = {f"text/{n}": content for n, (_, content) in enumerate(self.files)}
        project_file.write(file, manifest, texts | arrays)

    def save(self, path: str | Path) -> None:
        with replacing(path) as file:
            self.write(file)


def open_places(places: Places, given: Mapping[str, Any], to_train: bool = False) -> Steps[Project]:
    """Whatever a command takes as its SOURCE, with the settings and reading options `given`.

    If it is only `to_train` on, a text has no limit: a long one comes back as its corpus alone.
    """
    reading = {f.name: given[f.name] for f in fields(ReadingOptions) if f.name in given}
    settings = with_start({name: value for name, value in given.items() if name not in reading})
    chosen = Settings(**settings)  # a mistake is reported before any long work
    with naming_unreadable():
        paths = paths_at(places)
        if isinstance(paths, str):
            return Project(paths, settings=chosen)
        project = yield from _open_paths(paths, ReadingOptions(**reading), to_train)
        if project is None:
            from w2v_core.corpus.prepare.long_text import from_files

            read, corpus = yield from from_files(paths, ReadingOptions(**reading), chosen)
            return Project(read, settings=chosen, corpus=corpus)
    if (options := replace(project.options, **reading)) != project.options and project.files:
        options = replace(options, per_file=())  # or each file's own choices would win
        read = yield from read_files(project.files, options)
        project = replace(project, source=read, options=options, corpus=None, run=None)
    return project.changed(**settings)


def _open_paths(paths: Paths, options: ReadingOptions, only_short: bool) -> Steps[Project | None]:
    room = LONG_TEXT if only_short and not any(is_project(name) for name, _ in paths) else 0
    if 0 < room < text_size(paths):
        return None
    check_size(text_size(paths))
    files = [(name, path.read_bytes()) for name, path in paths]
    try:
        return (yield from open_files(files, options, room))
    except TooLarge:
        return None


def with_start(settings: dict[str, Any]) -> dict[str, Any]:
    if isinstance(start := settings.get("start"), str | Path | Vectors):
        return settings | {"start": finish(open_start(start))}
    return settings


def open_files(files: Files, options: ReadingOptions, room: int = 0) -> Steps[Project]:
    """Texts to read, or one project file."""
    saved = [name for name, content in files if is_project(name, content[:99])]
    if not saved:
        return Project((yield from read_files(files, options, room)), files, options)
    if len(files) > 1:
        raise InputError(f"{saved[0]} is a project, with its own text. Open it by itself.")
    return (yield from _reopen(project_file.Contents(io.BytesIO(files[0][1]), saved[0])))


def _reopen(contents: project_file.Contents) -> Steps[Project]:
    from w2v_core.formats.stored_run import restore

    stored = contents.manifest
    with contents.checking():
        if stored.start_words:
            table = contents.array("start", np.float32, len(stored.start_words), -1)
            vectors = Vectors(tuple(stored.start_words), table)
            stored.settings["start"] = StartFile(stored.settings["start"], vectors)
        options, settings = ReadingOptions(**stored.reading), Settings(**stored.settings)
        files = [(name, contents.parts[f"text/{n}"]) for n, name in enumerate(stored.files)]
        if stored.built_in not in (builtin.CORPORA if not files else [None]):
            raise ValueError
    source = stored.built_in or (yield from as_part(read_files(files, options), 0, 0.4))
    corpus = None
    try:
        if not isinstance(source, str) or builtin.is_at_hand(source):
            corpus = yield from as_part(load_corpus(source, settings), 0.4, 1)
    except Busy:
        raise
    except InputError:
        pass  # today's preparation refuses these settings, but the run has its own token ids
    stored_bytes = sum(map(len, contents.parts.values()))
    check_room(RESTORING * stored_bytes, f"Opening {contents.name}", USE_LESS)
    run = restore(contents, settings, corpus)
    corpus = run.corpus if corpus is None or corpus.digest == run.corpus.digest else corpus
    return Project(source, files, options, settings, stored.notes, stored.view, corpus, run)
