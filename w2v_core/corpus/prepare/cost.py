"""The memory that preparing a text takes at its peak, roughly."""

import math

from w2v_core.reading.documents import Reading

TOKENISING = 3  # bytes for each byte of the text
LATER_STAGES = 4
EACH_WORD = 350  # bytes for each different word
LEAN_CHUNK, LEAN_WORD = 7, 200  # bytes for each, and each different one, if no text is kept
GROWTH = 0.6  # the exponent in Heaps' law, for prose
SAMPLE = 200_000  # characters


def estimate_bytes(reading: Reading) -> float:
    texts = [document.text for document in reading.documents[:: len(reading.documents) // 2000 + 1]]
    sample = " ".join(text[: SAMPLE // len(texts)] for text in texts)
    scale = sum(file.characters for file in reading.files) / max(len(sample), 1)
    size = scale * len(sample.encode(errors="replace"))
    if "tokenise" in reading.prepared:
        return LATER_STAGES * size
    return (TOKENISING + LATER_STAGES) * size + EACH_WORD * _vocabulary(sample.split(), scale)


def lean_bytes(chunks: int, different: int, share: float) -> float:
    """For a whole text that streams past, judged from this share of it."""
    return LEAN_CHUNK * chunks / share + LEAN_WORD * different / share**GROWTH


def _vocabulary(words: list[str], scale: float) -> float:
    """Heaps' law: each doubling of a text multiplies its vocabulary by about the same factor."""
    whole, half = len(set(words)) + 1, len(set(words[: len(words) // 2])) + 1
    return whole * scale ** min(math.log2(whole / half), 1)
