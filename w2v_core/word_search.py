"""Find words of a vocabulary in text as it was written."""

import re
from collections.abc import Sequence

# Not \w, or no word would ever be found inside Chinese or Thai, which have no spaces.
LETTER = r"[0-9a-zà-ӿא-תء-ي]"


def any_of(words: Sequence[str]) -> re.Pattern[str]:
    choices = "|".join(
        re.escape(word.replace(" ", "_")).replace("_", r"[\W_]*").replace("'", "['’]")
        for word in sorted(words, key=len, reverse=True)
    )
    return re.compile(rf"(?<!{LETTER})({choices or '(?!)'})(?!{LETTER})", re.IGNORECASE)


def trimmed_around(found: re.Match[str], reach: int) -> tuple[str, str]:
    """What stands before and after a match, in whole words and up to `reach` characters."""
    before, after = found.string[: found.start()], found.string[found.end() :]
    if len(before) > reach:
        before = "…" + re.sub(r"^\S{,20}\s", "", before[-reach:])
    if len(after) > reach:
        after = re.sub(r"\s\S{,20}$", "", after[:reach]) + "…"
    return before, after
