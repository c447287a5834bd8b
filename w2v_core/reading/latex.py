"""LaTeX to the sentences that it would print."""

import re
from unicodedata import lookup, normalize

from w2v_core.reading.records import File
from w2v_core.reading.webpages import MARK, paragraph_lines

COMMENT = re.compile(r"%(?<![^\\]\\%).*(?:\n(?![ \t]*\n))?")
GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"  # braces, up to three deep
OPTIONS = r"(?:\[[^][]*+\])*+"
NOT_PROSE = re.compile(
    r"(?s)\\begin\{((?:equation|align|alignat|eqnarray|gather|multline|displaymath|math|tabular[xy]?"
    r"|longtable|[vV]erbatim|lstlisting|minted|tikzpicture|algorithmic|comment|thebibliography)\*?)"
    r"\}.*?(?:\\end\{\1\}|\Z)|\\verb\*?([^\w\s])[^\n]{0,200}?\2"
)
# An escaped sign comes first, so that \$ and \\[2em] open no formula.
FORMULA = re.compile(
    r"(?s)(\\[\\$])|\$\$[^$]*+\$\$|\$(?:[^$\n\\]|\\[^$]|\n(?!\n))*+\$"
    r"|\\[(\[](?:[^\\]|\\[^][()])*+\\[])]"
)
# Commands whose arguments are not printed, or not as part of a sentence.
SILENT = re.compile(
    r"\\(?:(?:re)?new(?:command|environment|theorem)|providecommand|def)\*?(?:\\\w+)?"
    rf"(?:{GROUP}|\[[^][]*+\]|#\d)*+"
    r"|\\(?:[a-zA-Z]{0,9}[cC]ite[a-z]*|(?:eq|auto|page|name|[cCv])?ref|label|url|input|include[a-z]*"
    r"|bibliography[a-z]*|usepackage|documentclass|[vh]space|set[a-z]+|addto[a-z]+|todo|index|author"
    r"|date|thanks|email|affiliation|address|[a-z]*pagestyle|rule|color|addcontentsline|markboth)"
    rf"\*?{OPTIONS}(?:{GROUP})++"
    rf"|\\(?:href|textcolor|colorbox|foreignlanguage|parbox|scalebox){OPTIONS}{GROUP}"
)
FOOTNOTE = re.compile(rf"\\footnote{OPTIONS}({GROUP})")
HEADING = re.compile(
    rf"\\(?:(?:sub)*(?:section|paragraph)|chapter|part|(?:frame)?title|caption)\*?{OPTIONS}({GROUP})"
)
BREAK = re.compile(
    rf"\n[ \t]*\n|\\(?:item|par)\b|\\end\{{[^{{}}]*\}}|\\begin\{{frame\}}{OPTIONS}"
    rf"|\\begin(?:{GROUP}|\[[^][]*+\])++"
)
ACCENT = re.compile(r"""\\([`'^"~=.]|[cuvHkrd](?![a-zA-Z])) ?(?:\{\\?([a-zA-Z])\}|\\?([a-zA-Z]))""")
COMBINING = {
    **{"`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", "u": "\u0306"},
    **{".": "\u0307", '"': "\u0308", "r": "\u030a", "H": "\u030b", "v": "\u030c", "d": "\u0323"},
    **{"c": "\u0327", "k": "\u0328"},
}
LETTERS = {"ss": "ß", "ae": "æ", "oe": "œ", "o": "ø", "aa": "å", "l": "ł", "i": "ı"}
GREEK = ["alpha", "beta", "gamma", "delta", "epsilon", "kappa", "mu", "pi", "sigma", "tau"]
PRINTED = {
    **{name: lookup(f"GREEK SMALL LETTER {name}") for name in GREEK},
    **{name: f"{name} " for name in ("LaTeX", "TeX")},
    **{sign: sign for sign in "%&$#_"},
    **dict.fromkeys(["-", "/", "@"], ""),
    **dict.fromkeys(["ldots", "dots", "textendash", "textemdash", "quad", "newline"], " "),
    **LETTERS,
    **{name.upper(): letter.upper() for name, letter in LETTERS.items()},
    "textquoteright": "’",
    "textquotesingle": "’",
}
COMMAND = re.compile(rf"\\([a-zA-Z]+)\*?{OPTIONS} ?|\\(\\){OPTIONS}|\\(?s:(.))|[{{}}$]")


def sniff(file: File) -> object:
    return re.match(r"(?:\s|%.*)*+\\(?:document(?:class|style)|chapter|section)\b", file.head)


def read(file: File) -> str:
    file.notes.append("LaTeX's preamble, comments, formulas, tables and citations were left out.")
    source = COMMENT.sub("", file.text)
    body = source.split(r"\begin{document}", 1)[-1]
    body = FORMULA.sub(lambda found: found[1] or " ", NOT_PROSE.sub(" ", body))
    body = SILENT.sub("", body.split(r"\end{document}")[0])
    # A footnote would part the sentence that it hangs from.
    body = MARK.join([FOOTNOTE.sub("", body), *FOOTNOTE.findall(body)])
    return paragraph_lines(printed(BREAK.sub(MARK, HEADING.sub(rf"{MARK}\1{MARK}", body))))


def printed(source: str) -> str:
    r"""
    >>> printed(r"\emph{Caf\'e} {B}r{\o}d~in Stra\ss e, na\"{\i}ve \& co.")
    'Café Brød in Straße, naïve & co.'
    """

    def accented(found: re.Match[str]) -> str:
        return normalize("NFC", (found[2] or found[3]) + COMBINING[found[1]])

    def command(found: re.Match[str]) -> str:
        name, sign = found[1], found[2] or found[3]
        return PRINTED.get(name or sign, " " if sign else "")

    text = COMMAND.sub(command, ACCENT.sub(accented, source))
    return text.replace("~", " ").replace("``", "“").replace("''", "”").replace("`", "‘")
