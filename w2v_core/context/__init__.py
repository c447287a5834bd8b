"""A vector for each use of a word, from a small pretrained transformer. See docs/relatives.md."""

from w2v_core.context.placing import Placed, place
from w2v_core.context.stored import download, folder, is_at_hand
from w2v_core.context.uses import Use, uses_in_corpus, uses_in_sentences

__all__ = [
    "Placed",
    "Use",
    "download",
    "folder",
    "is_at_hand",
    "place",
    "uses_in_corpus",
    "uses_in_sentences",
]
