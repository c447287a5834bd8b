"""A file of vectors as a value of the setting `start`."""

from typing import Self

from w2v_core.vectors import Vectors

RANDOM, ENGLISH = "random", "english"
MOST_WORDS = 200_000  # of a file; later ones are rarer than almost any word of a text


class StartFile(str):
    """The file's name, with the vectors that were read from it.

    Wherever settings are shown or written, it is just that name. But a name alone is no start:
    settings never open a path, so neither a link nor a lesson can make them.
    """

    vectors: Vectors

    def __new__(cls, name: str, vectors: Vectors) -> Self:
        file = super().__new__(cls, f"./{name}" if name in (RANDOM, ENGLISH) else name)
        file.vectors = vectors
        return file

    def __getnewargs__(self) -> tuple[str, Vectors]:  # type: ignore[override]
        return str(self), self.vectors

    # Settings are keys of caches, and two files may well share a name.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, StartFile) and other.vectors is self.vectors

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.vectors)
