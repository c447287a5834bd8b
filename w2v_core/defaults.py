"""Where the automatic settings come from: the text's size, and then the model and its engine."""

from w2v_core.corpus.sizes import TINY_TEXT
from w2v_core.training.models import resolve

__all__ = ["TINY_TEXT", "resolve"]
