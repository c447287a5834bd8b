"""Where words begin and end. ICU knows that for every script, those without spaces included.

>>> split_words("“Don’t--please!” said the well-known _l’artiste_.")
["Don't", 'please', 'said', 'the', 'well', 'known', "l'", 'artiste']
>>> split_words("It was great.The U.S.A. and example.org")
['It', 'was', 'great', 'The', 'U.S.A', 'and', 'example.org']
>>> split_words("C, C++ or C#? 😍")
['C', 'C++', 'or', 'C#', '😍']
"""

import re
import unicodedata
from string import ascii_letters, digits

import regex
from icu4py.breakers import WordBreaker

LONGEST_WORD = 100
LONGEST_ID = 400  # between spaces; web addresses run longer than words
OPENERS = "\"'“‘«„‚‹([{_*¿¡"
CLOSERS = "\"'”’»«“‘›)]}_*」』）"
FULL_STOPS = (".", "!", "?", "…", "。", "！", "？", "।", "॥", "؟", "۔", "።", "։", "។", "။")

SPELLINGS = (
    {"’": "'", "ʼ": "'", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
    | {chr(ord(plain) + 0xFEE0): plain for plain in ascii_letters + digits}  # full-width
    | dict.fromkeys("\xad\ufeff\u2060\u200e\u200f", "")  # invisible
    | {"\u0640": ""}  # Arabic's elongation mark only stretches a word
)
RESPELT = re.compile(f"[{''.join(SPELLINGS)}]")

TITLES = (
    "mr|mrs|ms|dr|prof|st|mt|messrs|rev|gen|col|capt|lt|sgt|gov|sen|rep|hon|vs|cf|fig|vol|pp|"
    "mme|mlle|sr|sra|nr|bzw"
)
ABBREVIATION = re.compile(rf"\W*(?:(?i:{TITLES})|(?:[^\W\d]\.)+[^\W\d]|[A-HJ-ZА-Ю])\.").fullmatch
ADDRESS = re.compile(r"(?:https?://(?:www\.)?|www\.)([\w.-]+)(?:[!-~]*[\w/])?")
HYPHEN = re.compile(r"[-‐\u200b](?<=\w.)(?=\w)")
EMPHASIS = re.compile(r"_(?:(?<![^\W_]_)|(?![^\W_]))")
MISSING_SPACE = re.compile(r"\.(?<=[^\W\d]{2}\.)(?=[A-ZÀ-ÞА-Я][a-zß-ÿа-я])")  # "great.The"
# French and Italian join a little word to the next: l'école, dell'arte.
LITTLE_WORDS = ("[cdjlmnst]", "qu|un", "all", "d[ae]ll|nell|sull", "jusqu", "(?:lors|puis)qu")
ELISION = re.compile(
    "'(?=[aeiouyhàâéèêîôœ])(?:{})".format("|".join(rf"(?<=\b(?:{w})')" for w in LITTLE_WORDS)),
    re.IGNORECASE,
)
NAME_SIGN = re.compile(
    r"\+(?<=[A-Za-z]\+)\+(?![A-Za-z+])"  # C++, g++, C++11
    r"|#(?<=\b[A-Za-z]#)(?![A-Za-z#])"  # C#
    r"|\.(?<![\w.]\.)(?=NET\b)"
)
# ICU would cut these signs off their word, so rare letters stand in for them while it works.
STAND_INS = {"'": "ʼ", "+": "\ua717", "#": "\ua718", ".": "\ua719"}
AS_LETTERS = str.maketrans(STAND_INS)
AS_SIGNS = str.maketrans({letter: sign for sign, letter in STAND_INS.items()})
HAS_STAND_IN = re.compile(f"[{''.join(STAND_INS.values())}]").search
# Unicode counts ©, ™, arrows and square bullets as emoji too, but in a text they are punctuation.
IS_EMOJI = regex.compile(r"(?=[⌚-⏺☀-🫿])\p{Emoji}").match
IN_COLOUR = "\ufe0f"  # some keyboards put it after an emoji, and some do not


def normalise(text: str) -> str:
    """One spelling for what looks alike: composed accents, a straight apostrophe, no ligatures."""
    return unicodedata.normalize("NFC", RESPELT.sub(lambda found: SPELLINGS[found[0]], text))


def segments(text: str) -> WordBreaker:
    """Words, and the spaces and punctuation between them. A hyphen counts as a space."""
    text = normalise(text)
    if "://" in text or "www." in text:  # far quicker than the search that it spares
        text = ADDRESS.sub(r"\1", text)
    if "++" in text or "#" in text or ".NET" in text:
        text = NAME_SIGN.sub(lambda found: found[0].translate(AS_LETTERS), text)
    text = HYPHEN.sub(" ", EMPHASIS.sub("*", MISSING_SPACE.sub(". ", text)))
    return WordBreaker(ELISION.sub(STAND_INS["'"] + ",", text), "en")


def as_word(segment: str) -> str | None:
    """The word that a segment spells, if it is one."""
    if len(segment) > LONGEST_WORD:
        return None
    if segment[0].isalnum():
        plain = segment.isascii() or not HAS_STAND_IN(segment)
        return segment if plain else segment.translate(AS_SIGNS)
    return segment.removesuffix(IN_COLOUR) if IS_EMOJI(segment) else None


def as_id(chunk: str) -> str | None:
    """What stands between two spaces, whole."""
    return (normalise(chunk) or None) if len(chunk) <= LONGEST_ID else None


def split_words(text: str) -> list[str]:
    """The words of a short text, as they are written."""
    return [word for word in map(as_word, segments(text)) if word]


def without_abbreviation_stop(chunk: str) -> str:
    """The stop of "Mr." ends no sentence, and does not keep it from the name that follows."""
    return chunk[:-1] if ABBREVIATION(chunk) else chunk
