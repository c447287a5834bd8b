"""Read a lesson: a Markdown file with TOML between two lines of `+++` on top.

The text before the first `##` heading sets the scene, the section under that heading explains the
result, and each later section answers one more question. docs/teaching.md lists the settings.
"""

import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from w2v_core.corpus.builtin import CORPORA
from w2v_core.errors import InputError
from w2v_core.lessons.claims import Claim, Measure, Number
from w2v_core.settings import Settings

PICTURES = ("maps", "player", "loss", "scores", "noise", "keep", "neighbours", "analogy")
MOST_RUNS = 6
LAYOUT = re.compile(r"\s*\+\+\+[ \t]*\n(.*?)^\+\+\+[ \t]*$(.*)", re.DOTALL | re.MULTILINE)
HEADING = re.compile(r"^## +(.+)$", re.MULTILINE)
QUOTED_NUMBER = re.compile(r"\{\{([^{}]*)\}\}")

KINDS = {str: "text in quotes", int: "a whole number", list: "a list", dict: "a table"}
REQUIRED = {"title": str, "question": str, "choices": list, "answer": int}
OPTIONAL = {
    "corpus": "grammar",
    "pictures": ["maps"],
    "measures": [],
    "words": [],
    "claims": [],
    "settings": {},
    "runs": [{}],
}


class Section(NamedTuple):
    heading: str
    text: str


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
    claims: tuple[Claim, ...]
    introduction: str
    explanation: Section
    further: tuple[Section, ...]

    @property
    def numbers(self) -> set[Number]:
        """Everything that the experiment has to measure."""
        text = "".join(section.text for section in (self.explanation, *self.further))
        return {
            *(Number(measure, n) for measure in self.measures for n in range(len(self.runs))),
            *(number for claim in self.claims for number in claim.numbers),
            *map(Number.parse, QUOTED_NUMBER.findall(text)),
        }


def lesson_files(folder: Path) -> dict[str, Path]:
    """The lessons in order, by the name that links use: `03-window.md` is "window"."""
    files: dict[str, Path] = {}
    for path in sorted(folder.glob("[!.]*.md")):
        name = re.sub(r"^\d+-(?=.)", "", path.stem)
        files[path.stem if name in files else name] = path
    return files


def read_lesson(path: Path) -> Lesson:
    try:
        return parse_lesson(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError(f"{path.name} is not in UTF-8. Save it again as UTF-8.") from None
    except (InputError, OSError) as error:
        raise InputError(f"{path.name}: {error}") from None


def parse_lesson(text: str) -> Lesson:
    parts = LAYOUT.fullmatch(text)
    if not parts:
        raise InputError("The file must start with its settings, between two lines of +++.")
    top = _read_top("\n" * text.count("\n", 0, parts.start(1)) + parts[1])  # keeps line numbers
    introduction, *pieces = (piece.strip() for piece in HEADING.split(parts[2]))
    sections = list(map(Section, pieces[::2], pieces[1::2]))
    if not sections:
        raise InputError("There is no explanation. Put it under a heading such as ## Why.")
    if QUOTED_NUMBER.search(introduction):
        raise InputError("No number is known before the experiment. Move {{…}} below a heading.")
    lesson = Lesson(
        title=top["title"],
        question=top["question"],
        choices=tuple(top["choices"]),
        answer=top["answer"] - 1,
        corpus=top["corpus"],
        runs=tuple(_planned(top["settings"], run, n) for n, run in enumerate(top["runs"], 1)),
        pictures=tuple(dict.fromkeys(top["pictures"])),
        measures=tuple(map(Measure.parse, top["measures"])),
        words=tuple(top["words"]),
        claims=tuple(map(Claim.parse, top["claims"])),
        introduction=introduction,
        explanation=sections[0],
        further=tuple(sections[1:]),
    )
    _check(lesson)
    return lesson


def _read_top(text: str) -> dict[str, Any]:
    try:
        top = OPTIONAL | tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"The settings on top are not valid TOML. {error}.") from None
    kinds = REQUIRED | {name: type(value) for name, value in OPTIONAL.items()}
    _refuse_unknown(top, kinds, "a lesson's setting")
    for name, kind in kinds.items():
        if not isinstance(top.get(name), kind):
            raise InputError(f"{name} must be given as {KINDS[kind]}.")
        item = dict if name == "runs" else str
        if kind is list and not all(isinstance(value, item) for value in top[name]):
            raise InputError(f"Each item of {name} must be {KINDS[item]}.")
    return top


def _planned(shared: Mapping[str, Any], own: Mapping[str, Any], number: int) -> PlannedRun:
    changes = {name: value for name, value in own.items() if name != "label"}
    _refuse_unknown({**shared, **changes}, Settings.knobs(), "a setting of a run")
    label = ", ".join(f"{name} {value}" for name, value in changes.items()) or f"Run {number}"
    return PlannedRun(str(own.get("label", label)), Settings(**{**shared, **changes}))


def _check(lesson: Lesson) -> None:
    _refuse_unknown([lesson.corpus], CORPORA, "a corpus")
    _refuse_unknown(lesson.pictures, PICTURES, "a picture")
    if not lesson.pictures:
        raise InputError(f"A lesson needs a picture. Choose from {', '.join(PICTURES)}.")
    if len(lesson.choices) < 2:
        raise InputError("A prediction needs at least two choices.")
    if not 0 <= lesson.answer < len(lesson.choices):
        raise InputError(f"answer must be the right choice's number, 1 to {len(lesson.choices)}.")
    if not 1 <= len(lesson.runs) <= MOST_RUNS:
        raise InputError(f"A lesson has 1 to {MOST_RUNS} runs, not {len(lesson.runs)}.")
    if "analogy" in lesson.pictures and len(lesson.words) != 3:
        raise InputError('The analogy picture needs three words, such as ["king", "man", "woman"].')
    if "neighbours" in lesson.pictures and not lesson.words:
        raise InputError('The neighbours picture needs words, such as words = ["dog"].')
    for measure, run in lesson.numbers:
        if not 0 <= run < len(lesson.runs):
            raise InputError(f"{measure.name}[{run + 1}] needs a run from 1 to {len(lesson.runs)}.")


def _refuse_unknown(names: Collection[str], known: Collection[str], what: str) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"{name!r} is not {what}. Choose from {', '.join(known)}.")
