"""The words in a chunk, which is a run of characters between spaces.

ICU knows where words end in every script, those without spaces included.

>>> split_chunk("“Don’t--please!”")
['', "Don't", '', 'please', '']
>>> split_chunk("well-known")
['well', 'known']
"""

import re
import unicodedata
from string import ascii_letters, digits

from icu4py.breakers import WordBreaker

PAUSE = ""  # stands for punctuation, which no phrase may cross
LONGEST_WORD = 100

OPENERS = "\"'“‘«„‚‹([{_*¿¡"
CLOSERS = "\"'”’»«“‘›)]}_*」』）"
FULL_STOPS = (".", "!", "?", "…", "。", "！", "？", "।", "॥", "؟", "۔", "።", "։", "។", "။")
# fmt: off
ABBREVIATIONS = {
    "mr", "mrs", "ms", "dr", "prof", "st", "mt", "messrs", "rev", "gen", "col", "capt", "lt", "sgt",
    "gov", "sen", "rep", "hon", "vs", "cf", "fig", "vol", "pp", "mme", "mlle", "sr", "sra", "nr",
    "bzw",
}
# fmt: on
SPELLINGS = str.maketrans(
    {"’": "'", "ʼ": "'", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
    | {chr(ord(plain) + 0xFEE0): plain for plain in ascii_letters + digits}  # full-width
    | dict.fromkeys("\xad\ufeff\u2060\u200e\u200f", "")
)
PLAIN_WORD = re.compile(r"([\"“‘(\[]*)([A-Za-zÀ-ÖØ-öø-ſЁА-яё]+|[0-9]+)([.,;:!?\"”’)\]]*)")
ADDRESS = re.compile(r"\W*((?:https?://|www\.)[!-~]*\w|[\w.+-]{1,64}@[\w-]+\.[\w.-]*\w)\W*")
INITIALS = re.compile(r"(?:[^\W\d]\.){2,}|[A-HJ-ZА-Ю]\.")
# French and Italian join a little word to the next: l'école, dell'arte.
ELISION = re.compile(
    r"([cdjlmnst]'|(?:jus|lors|puis)?qu'|(?:d[ae]|a|ne|su)ll'|un')([aeiouyhàâéèêîôœ].*)", re.I
)
HAS_LETTER_OR_DIGIT = re.compile(r"[^\W_]").search


def normalise(text: str) -> str:
    """One spelling for what looks alike: composed accents, a straight apostrophe, no ligatures."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(SPELLINGS))


def split_words(text: str) -> list[str]:
    """The words of a short text, as they are written."""
    return [word for chunk in text.split() for word in split_chunk(chunk) if word != PAUSE]


def split_chunk(chunk: str) -> list[str]:
    """The chunk's words in order, with a PAUSE wherever there is punctuation."""
    if chunk.endswith(".") and is_abbreviation(chunk):
        chunk = chunk[:-1]
    if plain := PLAIN_WORD.fullmatch(chunk):  # most chunks, at a tenth of ICU's cost
        before, word, after = plain.groups()
        if len(word) <= LONGEST_WORD:
            return [PAUSE] * bool(before) + [word] + [PAUSE] * bool(after)
    if len(chunk) <= 10 * LONGEST_WORD and (address := ADDRESS.fullmatch(chunk)):
        return [PAUSE, address[1][:LONGEST_WORD], PAUSE]
    pieces = []
    segments = list(WordBreaker(normalise(chunk), "en"))
    for place, segment in enumerate(segments):
        if HAS_LETTER_OR_DIGIT(segment) and len(segment) <= LONGEST_WORD:
            word = segment.strip("_")  # _emphasis_
            elided = ELISION.fullmatch(word)
            pieces += [elided[1], PAUSE, elided[2]] if elided else [word]
        elif not (is_hyphen(segments, place) or pieces[-1:] == [PAUSE]):
            pieces.append(PAUSE)
    return pieces


def is_hyphen(segments: list[str], place: int) -> bool:
    return (
        segments[place] in "-‐\u200b"
        and 0 < place < len(segments) - 1
        and segments[place + 1][0].isalnum()
    )


def is_abbreviation(chunk: str) -> bool:
    bare = chunk.lstrip(OPENERS)
    return bare[:-1].lower() in ABBREVIATIONS or bool(INITIALS.fullmatch(bare))


def ends_sentence(chunk: str) -> bool:
    return chunk.rstrip(CLOSERS).endswith(FULL_STOPS) and not is_abbreviation(chunk)
