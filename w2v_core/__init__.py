"""Train word2vec and look at what it learned.

>>> import w2v_core
>>> run = w2v_core.train("grammar", window=10)
>>> len(run.vectors.neighbours("dog"))
10
"""

import importlib
from typing import TYPE_CHECKING

# A name is imported when it is first used, so that a command or a worker loads only its own part.
_HOMES = {
    "Diverged": "errors",
    "InputError": "errors",
    "Settings": "settings",
    "Vectors": "vectors",
    "compare": "comparison",
    "find_themes": "themes",
    "load_vectors": "formats",
    "open_project": "library",
    "save_comparison": "comparison",
    "save_themes": "reporting.saving",
    "save_vectors": "formats",
    "train": "library",
}

if TYPE_CHECKING:  # the same names, for editors and type checkers
    from w2v_core.comparison import compare as compare
    from w2v_core.comparison import save_comparison as save_comparison
    from w2v_core.errors import Diverged as Diverged
    from w2v_core.errors import InputError as InputError
    from w2v_core.formats import load_vectors as load_vectors
    from w2v_core.formats import save_vectors as save_vectors
    from w2v_core.library import open_project as open_project
    from w2v_core.library import train as train
    from w2v_core.reporting.saving import save_themes as save_themes
    from w2v_core.settings import Settings as Settings
    from w2v_core.themes import find_themes as find_themes
    from w2v_core.vectors import Vectors as Vectors
else:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *_HOMES]
