"""Files that other tools open, and files of vectors that other tools wrote."""

from w2v_core.formats.load import load_vectors, open_vectors, read_vectors
from w2v_core.formats.save import check_destination, save_vectors

__all__ = ["check_destination", "load_vectors", "open_vectors", "read_vectors", "save_vectors"]
