"""Read a lesson: a Markdown file with TOML between two lines of `+++` on top.

docs/teaching.md describes the format. A mistake is an `InputError` that names its key or its line.
"""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from w2v_core import english
from w2v_core.context.uses import MOST_USES, Use, uses_in_sentences
from w2v_core.corpus.builtin import CORPORA
from w2v_core.errors import InputError
from w2v_core.lessons import prose
from w2v_core.lessons.claims import Claim, Measure, Number
from w2v_core.lessons.header import Header, at, read_header, refuse_unknown
from w2v_core.lessons.quantities import LISTS, RUN, SIDES, USES
from w2v_core.settings import Settings

WORD_PICTURES = ("neighbours", "analogy", "answers", "leans", "uses")  # these need only vectors
SIDE_PICTURES = ("luck", "differences", "periods")
PICTURES = ("maps", "player", "loss", "scores", "noise", "keep", *WORD_PICTURES, *SIDE_PICTURES)
MOST_RUNS, MOST_PUZZLES = 6, 4
FOUR_LISTS = 'needs four lists, such as words = ["nurse maid", "pilot judge", "she", "he"].'
LAYOUT = re.compile(r"\s*\+\+\+[ \t]*\n(.*?)^\+\+\+[ \t]*$(.*)", re.DOTALL | re.MULTILINE)


class PlannedRun(NamedTuple):
    label: str
    settings: Settings


@dataclass(frozen=True)
class Lesson:
    title: str
    question: str
    choices: tuple[str, ...]
    answer: int  # an index into `choices`
    corpus: str
    runs: tuple[PlannedRun, ...]
    pictures: tuple[str, ...]
    measures: tuple[Measure, ...]  # shown for every run
    words: tuple[str, ...]  # those that the pictures are about
    uses: tuple[Use, ...]  # of the first of those, for the transformer to read
    sides: tuple[str, ...]  # the two periods, if it compares them
    claims: tuple[Claim, ...]
    introduction: str
    explanation: prose.Section
    further: tuple[prose.Section, ...]
    # Everything that the experiment has to measure, and the key or line that asks for it.
    numbers: Mapping[Number, str] = field(compare=False)

    @property
    def trains(self) -> bool:
        """A lesson on `english` only looks its vectors up, and one with sides makes no runs."""
        return self.corpus != english.NAME and not self.sides

    @property
    def takes_lists(self) -> bool:
        return "leans" in self.pictures or any(n.measure.needs == LISTS for n in self.numbers)


def lesson_files(*folders: Path) -> dict[str, Path]:
    """The lessons in order, by the name that links use: `03-window.md` is "window"."""
    files: dict[str, Path] = {}
    for path in (path for folder in folders for path in sorted(folder.glob("[!.]*.md"))):
        if path.stem.upper() != "README":
            names = re.sub(r"^\d+-(?=.)", "", path.stem), path.stem, f"{path.stem}-{len(files) + 1}"
            files[next(name for name in names if name not in files)] = path
    return files


def read_lesson(path: Path) -> Lesson:
    with at(path.name):
        try:
            return parse_lesson(path.read_text(encoding="utf-8-sig"))
        except UnicodeDecodeError:
            raise InputError("It is not in UTF-8. Save it again as UTF-8.") from None
        except OSError as error:
            raise InputError(f"It cannot be read: {error.strerror}.") from None


def parse_lesson(text: str) -> Lesson:
    parts = LAYOUT.fullmatch(text)
    if not parts:
        raise InputError("The file must start with its settings, between two lines of +++.")
    # Blank lines stand in for what comes before each part, so that line numbers are the file's.
    top, body = ("\n" * text.count("\n", 0, parts.start(n)) + parts[n] for n in (1, 2))
    header = read_header(top)
    _check(header)
    with at("[settings]"):
        _settings(header.settings)
    runs = tuple(_planned(header.settings, own, n) for n, own in enumerate(header.runs, 1))
    with at("measures"):
        measures = tuple(map(Measure.parse, header.measures))
    with at("claims"):
        claims = tuple(map(Claim.parse, header.claims))
    introduction, (explanation, *further) = prose.sections(body)
    numbers = {
        **{Number(measure, n): "measures" for measure in measures for n in range(len(runs))},
        **{number: "claims" for claim in claims for number in claim.numbers},
        **prose.quoted_numbers(body),
    }
    for (measure, run), place in numbers.items():
        if not 0 <= run < len(runs):
            raise InputError(
                f"{place}: {measure.name}[{run + 1}] needs a run from 1 to {len(runs)}."
            )
        if (measure.needs == SIDES) != bool(header.sides):
            how = "is not measured on" if header.sides else "needs"
            raise InputError(f"{place}: {measure.name} {how} sides.")
        if measure.needs == RUN and header.corpus == english.NAME:
            raise InputError(f"{place}: {measure.name} needs training, and english is not trained.")
        if measure.needs == LISTS and len(header.words) != 4:
            raise InputError(f"{place}: {measure.name} {FOUR_LISTS}")
    return Lesson(
        title=header.title,
        question=header.question,
        choices=header.choices,
        answer=header.answer - 1,
        corpus=header.corpus,
        runs=runs,
        pictures=tuple(dict.fromkeys(header.pictures)),
        measures=measures,
        words=header.words,
        uses=_uses(header, needed=any(number.measure.needs == USES for number in numbers)),
        sides=header.sides,
        claims=claims,
        introduction=introduction,
        explanation=explanation,
        further=tuple(further),
        numbers=numbers,
    )


def _uses(header: Header, needed: bool) -> tuple[Use, ...]:
    if not (needed or "uses" in header.pictures):
        return ()
    uses = uses_in_sentences(next(iter(header.words), ""), header.senses)
    sizes = Counter(use.group for use in uses)
    if len(sizes) < 2 or max(sizes.values()) < 2 or len(uses) > MOST_USES:
        raise InputError(
            f"senses: The transformer needs 3 to {MOST_USES} sentences that use the first of the "
            'words, in a list for each sense, such as [["…", "…"], ["…", "…"]].'
        )
    return tuple(uses)


def _settings(values: Mapping[str, Any]) -> Settings:
    refuse_unknown(values, Settings.knobs(), "a setting of a run")
    return Settings(**values)


def _planned(shared: Mapping[str, Any], own: Mapping[str, Any], number: int) -> PlannedRun:
    changes = {name: value for name, value in own.items() if name != "label"}
    label = ", ".join(f"{name} {value}" for name, value in changes.items()) or f"Run {number}"
    with at(f"run {number}"):
        return PlannedRun(str(own.get("label", label)), _settings({**shared, **changes}))


def _check(header: Header) -> None:
    """What the types of the fields cannot say."""
    refuse_unknown([header.corpus], [*CORPORA, english.NAME], "a corpus")
    refuse_unknown(header.pictures, PICTURES, "a picture")
    if header.corpus == english.NAME:
        refuse_unknown(header.pictures, WORD_PICTURES, "a picture of english")
        if (
            header.settings
            or len(header.runs) > 1
            or any(r.keys() - {"label"} for r in header.runs)
        ):
            raise InputError(
                "english is not trained, so it takes no settings and no second run. "
                'To train from it, name another corpus and set start = "english".'
            )
    if header.sides or set(header.pictures) & set(SIDE_PICTURES):
        refuse_unknown(header.pictures, SIDE_PICTURES, "a picture of sides")
        if not header.words or (header.corpus, len(header.sides), len(header.runs)) != (
            "speeches",
            2,
            1,
        ):
            raise InputError(
                'sides: Two periods need corpus = "speeches", a word, one run, and two ranges of '
                'years, such as sides = ["1790..1899", "1934..2026"].'
            )
    if not header.pictures:
        raise InputError(f"pictures: A lesson needs a picture. Choose from {', '.join(PICTURES)}.")
    if len(header.choices) < 2:
        raise InputError("choices: A prediction needs at least two.")
    if not 1 <= header.answer <= len(header.choices):
        raise InputError(f"answer must be the right choice's number, 1 to {len(header.choices)}.")
    if not 1 <= len(header.runs) <= MOST_RUNS:
        raise InputError(f"A lesson has 1 to {MOST_RUNS} runs, not {len(header.runs)}.")
    if "analogy" in header.pictures and len(header.words) != 3:
        raise InputError('The analogy picture needs three words, such as ["king", "man", "woman"].')
    if "answers" in header.pictures and len(header.words) not in range(3, 3 * MOST_PUZZLES + 1, 3):
        raise InputError(
            f"The answers picture needs three words each for 1 to {MOST_PUZZLES} sums."
        )
    if "leans" in header.pictures and len(header.words) != 4:
        raise InputError(f"The leans picture {FOUR_LISTS}")
    if "neighbours" in header.pictures and not header.words:
        raise InputError('The neighbours picture needs words, such as words = ["dog"].')
    for key in ("title", "question", "choices"):
        if prose.QUOTED_NUMBER.search(str(getattr(header, key))):
            raise InputError(f"{key}: No number is known before the experiment. Remove {{{{…}}}}.")
