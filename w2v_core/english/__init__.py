"""General English: vectors that this project's trainer learned from Wikipedia.

`scripts/build_english.py` makes them, and CREDIT.md gives their source and licence.

>>> vectors().analogy("king", "man", "woman")[0].word
'queen'
"""

from w2v_core.english.language import is_english
from w2v_core.english.stored import CREDIT, DIM, NAME, tables, vectors

__all__ = ["CREDIT", "DIM", "NAME", "is_english", "tables", "vectors"]
