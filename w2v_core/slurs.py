"""The words that the app never brings up by itself: English slurs, and the coarsest swearing.

A user can still look one up in their own text. The list is model-labelled, and `slurs.txt` holds
only a fingerprint of each word, so that nobody has to read it. To add a word, add its fingerprint.

>>> fingerprint("Dog"), is_slur("dog")
('cd6357efdd96', False)
"""

import hashlib
import re
from pathlib import Path

FINGERPRINTS = frozenset(Path(__file__).with_suffix(".txt").read_text("ascii").split())


def fingerprint(word: str) -> str:
    return hashlib.sha256(word.casefold().encode()).hexdigest()[:12]


def is_slur(word: str) -> bool:
    """Whether a word is on the list, or is a phrase or a possessive of one that is."""
    return any(fingerprint(part) in FINGERPRINTS for part in re.findall(r"[^\W_]+", word))
