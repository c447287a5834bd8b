"""What a user has typed about one text. It is all plain JSON, so a project file can keep it."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class ThemeAnchor:
    """A theme as it was when it was edited."""

    name: str
    size: int  # in different passages
    rows: tuple[int, ...]  # fingerprints of some of them


@dataclass(frozen=True)
class ThemeEdit:
    action: str  # rename, merge, split or hide
    themes: tuple[ThemeAnchor, ...]
    name: str = ""


@dataclass(frozen=True)
class ThemeNotes:
    count: int | None = None  # before edits; None lets the text choose
    text_alone: bool = False  # no head start
    hide_names: bool = False
    edits: tuple[ThemeEdit, ...] = ()  # oldest first; see themes/edits.py


@dataclass(frozen=True)
class ComparisonNotes:
    by: str = ""  # the field that divides the text
    sides: tuple[str, ...] = ()  # two, as `Field.select` reads them; none lets the field choose
    word: str = ""
    close_to: tuple[str, ...] = ()  # the words that it is measured against over time
    text_alone: bool = False
    hide_names: bool = False


@dataclass
class Notes:
    groups: str = ""  # word lists, one group a line
    grouping: str = ""  # the name of the grouping that colours the map
    typed: dict[str, str] = field(default_factory=dict)  # the words in each box of a page
    themes: ThemeNotes = field(default_factory=ThemeNotes)
    comparison: ComparisonNotes = field(default_factory=ComparisonNotes)
