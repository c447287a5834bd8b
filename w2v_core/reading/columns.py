"""Which of a table's columns hold the text, and which the labels."""

import re
from collections import Counter
from collections.abc import Sequence

from w2v_core.errors import InputError
from w2v_core.reading.prose import UNSPACED
from w2v_core.reading.records import Columns, SparseColumn

SAMPLE = 1000  # cells that a column is judged by
START = 500  # characters that a cell is judged by
MOST_TEXT_COLUMNS = 30
WORD = re.compile(rf"[{UNSPACED}]{{1,3}}|(?<!\S)[^\w\s]?[^\W\d_]{{2,}}(?![\w:@]|\.\w)")
LIST_MARK = re.compile(r"[,;](?! [a-z])|\b[A-Z]\.")  # also an initial
DATE = re.compile(r"\d+[-/.:]\d+[-/.:]\d+")

TEXT_NAME = re.compile(
    r"(?i)((full|self)_?)?(text|sentence|review|comment|content|body|message|tweet|abstract)s?"
)
LABEL_NAME = re.compile("label|categor|class|topic|genre|section|intent|sentiment|group|target")
WEAK_LABEL_NAME = re.compile("type|tag|subject|theme|rating|star|score|author|speaker|title")
# Wordy columns of bibliographies and social sites that are about a text, and no part of it.
METADATA_NAME = re.compile(
    r"reference|citation|cited|author(?!it)|affiliation|addresses|correspond|funding|keyword|mesh"
    r"|publisher|journal|conference|source.?title|copyright|licen[cs]e|user.?desc|\bbio\b|reply"
    r"|^(cr|c1|c3|rp|fu|fx|fp|au|af|de|so|wc|sc)$"  # Web of Science's tags for the same
)


def sample(cells: Sequence[str]) -> tuple[list[str], int]:
    """Filled cells from all over a column, which may be sorted; and how many each stands for."""
    cells = list(cells.filled.values()) if isinstance(cells, SparseColumn) else cells
    step = len(cells) // SAMPLE + 1
    return [cell for cell in map(str.strip, cells[::step]) if cell], step


def word_counts(columns: Columns) -> dict[str, float]:
    """Roughly the words in each column. A cell that is repeated counts once."""
    counts = {}
    for name, cells in columns.items():
        some, step = sample(cells)
        counts[name] = step * sum(
            len(WORD.findall(cell[:START])) * max(len(cell) / START, 1) for cell in set(some)
        )
    return counts


def is_text_name(name: str) -> bool:
    """A nested field goes by the last part of its path."""
    return bool(TEXT_NAME.fullmatch(name.rpartition(".")[2]))


def is_metadata(name: str) -> bool:
    """A survey's question may well mention authors or funding, so only short names count."""
    if "?" in name or len(name.split()) > 4 or is_text_name(name):
        return False
    return bool(METADATA_NAME.search(name.lower()))


def is_list(cells: Sequence[str]) -> bool:
    """Whether these are authors, keywords or citations: too few words stand between the marks."""
    text = " ".join(cell[:START] for cell in sample(cells)[0][:200])
    words = len(WORD.findall(text))
    return len(re.findall(r"[;|]", text)) > words / 6 or len(LIST_MARK.findall(text)) > words / 3


def main_column(columns: Columns, counts: dict[str, float]) -> str:
    """The column with the most words, passing over references and the like if any other will do."""
    if not any(counts.values()):
        raise InputError("no column holds words. Choose a table with a column of sentences.")
    ranked = sorted(counts, key=counts.__getitem__, reverse=True)
    wordy = (name for name in ranked if counts[name] > counts[ranked[0]] / 50)
    fitting = (
        name
        for name in wordy
        if is_text_name(name) or not (is_metadata(name) or is_list(columns[name]))
    )
    return next(fitting, ranked[0])


def text_columns(columns: Columns, main: str | None = None) -> tuple[str, ...]:
    """The main column, and every other in which people wrote freely, in the table's order."""
    counts = word_counts(columns)
    chosen = [main or main_column(columns, counts)]
    variety = len(set(sample(columns[chosen[0]])[0]))
    for name in sorted(counts, key=counts.__getitem__, reverse=True)[:MOST_TEXT_COLUMNS]:
        if name in chosen or is_metadata(name) or not is_free_text(name, columns[name], variety):
            continue
        original = next((c for c in chosen if is_copy(columns[name], columns[c])), None)
        if original is None:
            chosen.append(name)
        elif TEXT_NAME.fullmatch(name) and not TEXT_NAME.fullmatch(original):
            chosen[chosen.index(original)] = name
    return tuple(name for name in columns if name in chosen)


def is_free_text(name: str, cells: Sequence[str], variety: int) -> bool:
    """Whether these are people's own words, and not names, lists, or answers ticked in a form.

    `variety` is how many different cells the main column has, to measure repetition against.
    """
    some = [cell[:START] for cell in sample(cells)[0]]
    words = [WORD.findall(cell) for cell in some]
    count = sum(map(len, words))
    if not count or count < (1.5 if "?" in name else 3) * len(some):
        return False
    if is_list(some):
        return False
    if sum(cell[-1] in ".?!。？！" for cell in some) > len(some) / 2:
        return len(set(some)) >= min(variety / 4, len(some) / 2)
    capitals = sum(word.istitle() or word.isupper() for cell in words for word in cell[1:])
    phrases = {phrase.strip() for cell in some for phrase in re.split("[,;]", cell)}
    return capitals < (count - len(some)) / 2 and len(phrases) > len(some) / 2


def is_copy(cells: Sequence[str], others: Sequence[str]) -> bool:
    """Whether a column repeats another row by row, perhaps cleaned or cut short."""
    step, shared, total, other_total = len(cells) // 200 + 1, 0, 0, 0
    for cell, other in zip(cells[::step], others[::step], strict=True):
        words, other_words = (set(re.findall(r"\w+", c[:100].lower())) for c in (cell, other))
        shared += len(words & other_words)
        total, other_total = total + len(words), other_total + len(other_words)
    return shared > 0.7 * min(total, other_total) and shared > 0.5 * total


def label_column(columns: Columns) -> str | None:
    """The column that best sorts the rows into a few groups, if any does."""
    scores = {name: label_score(name.lower(), cells) for name, cells in columns.items()}
    return max((n for n in scores if scores[n]), key=scores.__getitem__, default=None)


def label_score(name: str, cells: Sequence[str]) -> float:
    some, step = sample(cells)
    sizes, filled = Counter(some), len(some)
    if len(sizes) < 2 or filled * step < len(cells) / 3 or max(map(len, sizes)) > 80:
        return 0
    named = 4 if LABEL_NAME.search(name) else 1 if WEAK_LABEL_NAME.search(name) else 0
    if len(sizes) > (max(filled / 2, 10) if named == 4 else min(filled / 2, 100)):
        return 0
    if any(map(DATE.search, sizes)):
        return 0
    in_words = all(WORD.match(label) for label in sizes)
    if not (named or in_words or len(sizes) <= 10):
        return 0
    evenness = 1 - max(sizes.values()) / filled
    return named + 1.5 * in_words + evenness + (len(sizes) <= 20)
