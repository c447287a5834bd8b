"""A visitor's work: their text, the settings, what was made from those, and their notes on it."""

import copy
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self, TypeVar

from w2v_core.corpus.corpus import Corpus
from w2v_core.notes import Notes
from w2v_core.project import Project
from w2v_core.reading.files import Reading, ReadingOptions
from w2v_core.settings import Settings
from w2v_core.start_file import RANDOM, StartFile

if TYPE_CHECKING:
    from w2v_core.training.run import Run

T = TypeVar("T")

OPENING_CORPUS = "grammar"
OWN_TEXT = "own"


@dataclass(eq=False)
class Text:
    """A built-in corpus, or files and one way of reading them."""

    source: str = OWN_TEXT  # or the name of a built-in corpus
    files: Sequence[tuple[str, bytes]] = ()
    options: ReadingOptions = field(default_factory=ReadingOptions)
    reading: Reading | None = None
    notes: Notes = field(default_factory=Notes)
    saved: Project | None = None  # the project file that it came in, which has a run

    @classmethod
    def of(cls, project: Project) -> Self:
        notes, saved = copy.deepcopy(project.notes), project if project.run else None
        if isinstance(project.source, str):
            return cls(project.source, notes=notes, saved=saved)
        return cls(OWN_TEXT, project.files, project.options, project.source, notes, saved)

    @property
    def name(self) -> str:
        if self.reading:
            return self.reading.name
        return self.files[0][0] if self.files else self.source

    @property
    def private(self) -> bool:
        return self.source == OWN_TEXT or self.saved is not None


@dataclass(frozen=True, eq=False)
class Attachment:
    """A file that is not a text to train on, such as vectors or questions."""

    name: str
    content: bytes
    notes: Notes = field(default_factory=Notes)


class Workspace:
    """A text passes from `incoming` to `text`, `corpus_text` and `run_text` as each step works.

    So when a step fails, the last result that worked is still there, and so is its text.
    """

    def __init__(self) -> None:
        self.settings = Settings()
        # Settings that a link or a lesson made for its own corpus. They do not outlast it.
        self.borrowed: set[str] = set()
        # What a link says that the automatic settings were when it was made.
        self.linked_automatic: dict[str, Any] = {}

        self.incoming: Text | None = None  # still to be read
        self.text = self.corpus_text = self.run_text = Text(OPENING_CORPUS)
        self.texts = {OPENING_CORPUS: self.text}  # the last of each source that worked
        self.corpus: Corpus | None = None
        self.corpus_key: Hashable = None  # what it was prepared from, and how
        self.run: Run | None = None
        self.previous_run: Run | None = None
        self.passing = False  # a slider is being dragged, so this run is no next one's previous

        self.attachments: dict[str, Attachment] = {}
        self.drops = 0  # how many times files have arrived
        self.refusal = ""  # why the last of them could not be used
        self.left_out: list[str] = []  # or which of them could not
        self._parts: dict[type, Any] = {}

    @property
    def source(self) -> str:
        return (self.incoming or self.text).source

    @property
    def own(self) -> Text | None:
        """The visitor's own text, which is kept while they look at a built-in corpus."""
        return self.text if self.text.source == OWN_TEXT else self.texts.get(OWN_TEXT)

    @property
    def uses_own_text(self) -> bool:
        texts = (self.incoming, self.text, self.corpus_text, self.run_text)
        return any(text and text.private for text in texts)

    @property
    def uses_start_file(self) -> bool:
        starts = self.settings.start, self.run and self.run.settings.start
        return any(isinstance(start, StartFile) for start in starts)

    @property
    def holds_files(self) -> bool:
        return bool(self.uses_own_text or self.own or self.attachments or self.uses_start_file)

    @property
    def private(self) -> bool:
        """Whether work may hold something that the visitor brought, and so is not for others."""
        typed = self.settings.stop_words or self.text.notes.groups
        return bool(self.uses_own_text or self.attachments or self.uses_start_file or typed)

    def part(self, kind: type[T]) -> T:
        """What one page keeps here, such as a pinned run: the one instance of its class."""
        if kind not in self._parts:
            self._parts[kind] = kind()
        return self._parts[kind]

    def change(self, **values: Any) -> None:
        self.settings = self.settings.replace(**values)
        self.borrowed -= set(values)

    def borrow(self, **values: Any) -> None:
        self.change(**values)
        self.borrowed |= values.keys() & self.settings.changed().keys()

    def use(self, text: Text) -> None:
        if text.source != self.text.source:
            self.change(**{name: Settings.knobs()[name].default for name in self.borrowed})
            self.linked_automatic = {}
        self.text, self.incoming = text, None

    def use_source(self, source: str) -> None:
        self.dismiss_problems()
        if source == self.text.source:
            self.incoming = None
        else:
            self.use(self.texts.setdefault(source, Text(source)))

    def bring(self, files: Sequence[tuple[str, bytes]]) -> None:
        self.dismiss_problems()
        self.incoming = Text(files=files)
        self.drops += 1

    def reread(self, options: ReadingOptions) -> None:
        """Read the same files with another encoding or other columns. The notes stay."""
        self.dismiss_problems()
        self.incoming = replace(self.text, options=options, reading=None, saved=None)

    def use_corpus(self, corpus: Corpus, key: Hashable) -> None:
        self.corpus, self.corpus_key = corpus, key
        self.corpus_text = self.texts[self.text.source] = self.text

    def use_run(self, run: "Run") -> None:
        if self.run is not None and self.run.done and not self.passing:
            # An earlier upload must not live on in its last run.
            self.previous_run = self.run if self.run_text is self.corpus_text else None
        self.run, self.run_text = run, self.corpus_text

    def go_back(self) -> None:
        """Give up a text that could not be used, for the last that could."""
        self.dismiss_problems()
        self.use(self.text if self.incoming else self.corpus_text)

    def dismiss_problems(self) -> None:
        self.refusal, self.left_out = "", []

    def forget_text(self) -> None:
        """Keep only the settings, and the parts whose class says that they never quote a text."""
        self.use(Text(OPENING_CORPUS if self.text.source == OWN_TEXT else self.text.source))
        fresh = Workspace()
        fresh.use_source(self.text.source)
        fresh.settings, fresh.borrowed = self.settings.replace(stop_words=""), self.borrowed
        if isinstance(self.settings.start, StartFile):
            fresh.change(start=RANDOM)
        fresh.drops = self.drops + 1
        fresh.take_textless_parts(self)
        vars(self).update(vars(fresh))  # in place, as a callback of the last rerun may point here

    def take_textless_parts(self, other: "Workspace") -> None:
        self._parts |= {k: part for k, part in other._parts.items() if hasattr(k, "HOLDS_NO_TEXT")}

    def duplicate(self) -> Self:
        """For a second tab. What can be edited is copied, and what is large is not."""
        texts = {self.text, self.corpus_text, self.run_text, *self.texts.values(), self.incoming}
        twins = {t: replace(t, notes=copy.deepcopy(t.notes)) for t in texts if t}
        twin = _copy_fields(self)
        vars(twin).update({name: twins[v] for name, v in vars(self).items() if isinstance(v, Text)})
        twin.texts = {source: twins[text] for source, text in self.texts.items()}
        twin._parts = {kind: _copy_fields(part) for kind, part in self._parts.items()}
        return twin


def _copy_fields(original: T) -> T:
    twin = copy.copy(original)
    for name, value in vars(original).items():
        if isinstance(value, dict | set | list):
            setattr(twin, name, value.copy())
    return twin
