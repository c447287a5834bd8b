"""What the commands share: a flag for every setting, the source, and a progress bar."""

import argparse
import sys
from typing import TYPE_CHECKING, Any, TypeVar

from w2v_core.corpus.builtin import CORPORA
from w2v_core.reading.formats import FORMAT_NAMES
from w2v_core.settings import Settings
from w2v_core.steps import Steps, finish

if TYPE_CHECKING:  # a look-up in a file of vectors reads no text and trains nothing
    from w2v_core.project import Project
    from w2v_core.reading.files import Reading

T = TypeVar("T")


def add_source(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        nargs="+",
        metavar="SOURCE",
        help=f"files, folders, a project file (.w2v), or a built-in corpus: {', '.join(CORPORA)}",
    )
    add_reading(parser)


def add_reading(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "reading files (chosen from the content unless given)",
        f"Formats: {', '.join(FORMAT_NAMES)}; also inside zip, tar, gz, xz or bz2.",
    )
    group.add_argument("--encoding", help="such as utf-8 or cp1252")
    group.add_argument(
        "--text-column",
        metavar="NAME",
        action="append",
        help="a table's column of text; repeat it for several",
    )
    group.add_argument("--label-column", metavar="NAME", help="a table's column of labels")
    group.add_argument(
        "--header-row",
        metavar="N",
        type=int,
        help="the row that names a table's columns; 0 for none",
    )


def add_settings(parser: argparse.ArgumentParser) -> None:
    knobs = Settings.knobs()
    sections = dict.fromkeys(knob.section for knob in knobs.values())
    groups = {section: parser.add_argument_group(f"{section} settings") for section in sections}
    for name, knob in knobs.items():
        default = "auto" if knob.default is None else str(knob.default).lower() or "none"
        allowed = knob.allowed + (", or a file of vectors" if name == "start" else "")
        group = groups[knob.section]
        group.add_argument(
            "--" + name.replace("_", "-"),
            metavar="VALUE",
            nargs="?" if knob.kind is bool else None,
            const="true" if knob.kind is bool else None,
            help=f"{knob.help} ({allowed}; default {default})".replace("%", "%%"),
        )


def given(args: argparse.Namespace) -> dict[str, Any]:
    """The settings and reading options that have a flag on this command line."""
    reading = ("encoding", "text_column", "label_column", "header_row")
    flags = {name: getattr(args, name) for name in (*Settings.knobs(), *reading)}
    return {
        name: value if name in (*reading, "start") else Settings.knobs()[name].parse(name, value)
        for name, value in flags.items()
        if value is not None
    }


def start_from(text: str) -> str:
    from w2v_core.sources import open_start

    return with_progress(open_start(text))


def project_from(args: argparse.Namespace, to_train: bool = False) -> "Project":
    """Read the source. A file that cannot be read is named on stderr, and the others are used."""
    from w2v_core.project import open_places
    from w2v_core.training.models import applies

    project = with_progress(open_places(args.source, given(args), to_train))
    for name in given(args):
        if not applies(name, project.settings):
            args.notes.append(f"--{name.replace('_', '-')} makes no difference to this model.")
    args.notes += project.caveats
    source = project.source
    if not isinstance(source, str):
        for problem in source.problems:
            print(f"w2v: left out: {problem}", file=sys.stderr)
        args.notes += reading_notes(source)
    return project


def reading_notes(reading: "Reading") -> list[str]:
    """Which columns were used and what was left out. Files with the same note share a line."""
    names: dict[str, list[str]] = {}
    for file in reading.files:
        for note in file.summary:
            names.setdefault(note, []).append(file.name)
    return [
        f"{first}{f' and {len(others):,} more' if others else ''}: {note}"
        for note, (first, *others) in names.items()
    ]


def with_progress(steps: Steps[T]) -> T:
    """Finish the work, with a bar on stderr if that is a terminal."""
    if not sys.stderr.isatty():
        return finish(steps)
    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"
    with tqdm(total=1.0, bar_format=layout, leave=False, miniters=0) as bar:
        while True:
            try:
                progress = next(steps)
            except StopIteration as end:
                return end.value
            bar.set_description_str(progress.label, refresh=False)
            bar.update(min(progress.fraction, 1.0) - bar.n)
