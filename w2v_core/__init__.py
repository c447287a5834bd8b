"""Train word2vec and look at what it learned.

>>> import w2v_core
>>> run = w2v_core.train("grammar", window=10)
>>> len(run.vectors.neighbours("dog"))
10
"""

from w2v_core.comparison import compare, save_comparison
from w2v_core.errors import Diverged, InputError
from w2v_core.formats import load_vectors, save_vectors
from w2v_core.library import open_project, train
from w2v_core.reporting.saving import save_themes
from w2v_core.settings import Settings
from w2v_core.themes import find_themes
from w2v_core.vectors import Vectors

__all__ = [
    "Diverged",
    "InputError",
    "Settings",
    "Vectors",
    "compare",
    "find_themes",
    "load_vectors",
    "open_project",
    "save_comparison",
    "save_themes",
    "save_vectors",
    "train",
]
