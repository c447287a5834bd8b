"""What the user insists on when files are read. Whatever is left open is found from the content.

>>> options = ReadingOptions(encoding="utf-8").choose("a.csv", text_column=["Title", "Abstract"])
>>> options.of("a.csv").text_column, options.of("b.csv").text_column
(('Title', 'Abstract'), ())
>>> import dataclasses, json
>>> ReadingOptions(**json.loads(json.dumps(dataclasses.asdict(options)))) == options
True
"""

from dataclasses import asdict, dataclass, replace
from typing import Any

from w2v_core.errors import InputError

NO_LABEL = ""  # as `label_column`: use no labels, whatever the table holds
NO_HEADER = 0  # as `header_row`: the first row is data already


@dataclass(frozen=True)
class FileOptions:
    """How to read one file."""

    encoding: str | None = None
    text_column: tuple[str, ...] = ()  # may be given as one name, or as a list
    label_column: str | None = None
    header_row: int | None = None  # counted from 1, as a spreadsheet does

    def __post_init__(self) -> None:
        given: Any = self.text_column
        names = [given] if isinstance(given, str) else given or ()
        object.__setattr__(self, "text_column", tuple(dict.fromkeys(names)))
        row = self.header_row
        if row is not None and not (isinstance(row, int) and row >= 0):
            raise InputError(f"The header row cannot be {row}. Give its number, or 0 for none.")
        try:
            b"text".decode(self.encoding or "utf-8", "replace")
        except (LookupError, UnicodeError):
            raise InputError(
                f"There is no encoding called “{self.encoding}”. Try utf-8 or windows-1252."
            ) from None


@dataclass(frozen=True)
class ReadingOptions(FileOptions):
    """Options for all files, and ahead of them each file's own."""

    per_file: tuple[tuple[str, FileOptions], ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        given: dict[str, Any] = dict(self.per_file)  # plain dictionaries, if they come from JSON
        own = {name: FileOptions(**o) if isinstance(o, dict) else o for name, o in given.items()}
        object.__setattr__(self, "per_file", tuple(sorted(own.items())))

    def of(self, file: str) -> FileOptions:
        shared = FileOptions(self.encoding, self.text_column, self.label_column, self.header_row)
        own = asdict(dict(self.per_file).get(file, shared))
        return replace(shared, **{name: v for name, v in own.items() if v not in (None, ())})

    def choose(self, *files: str, **choices: Any) -> "ReadingOptions":
        """These options, with some of these files' own changed."""
        own = dict(self.per_file)
        own |= {file: replace(own.get(file, FileOptions()), **choices) for file in files}
        return replace(self, per_file=tuple(own.items()))
