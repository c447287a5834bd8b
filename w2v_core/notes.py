"""What a user has typed about one text. It is all plain JSON, so a project file can keep it."""

from dataclasses import dataclass, field


@dataclass
class Notes:
    groups: str = ""  # word lists, one group a line
    grouping: str = ""  # the name of the grouping that colours the map
    typed: dict[str, str] = field(default_factory=dict)  # the words in each box of a page
