"""`w2v themes`: list a text's themes, and give each row or passage one."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from w2v_core.comparison import of_projects
from w2v_core.comparison.report import section
from w2v_core.errors import InputError
from w2v_core.reporting.saving import check_destination, save_themes
from w2v_core.start_file import RANDOM
from w2v_core.themes import Themes, overridden, themes_of
from w2v_core.themes.edits import describe
from w2v_ui.cli import options

SHOWN_WORDS = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_source(parser)
    parser.add_argument(
        "--count", type=int, metavar="N", help="how many themes (default: chosen from the text)"
    )
    switch = argparse.BooleanOptionalAction
    parser.add_argument(
        "--text-alone", action=switch, help="learn from this text alone, with no head start"
    )
    parser.add_argument("--hide-names", action=switch, help="leave out the names of people")
    parser.add_argument(
        "--out",
        type=Path,
        metavar="FILE",
        help="write the table with theme columns added (.csv or .xlsx), or a report (.html)",
    )
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    options.add_settings(parser)


def run(args: argparse.Namespace) -> None:
    if args.out:
        check_destination(args.out)
        if args.out.exists() and any(_holds(Path(place), args.out) for place in args.source):
            raise InputError(f"--out would overwrite the text {args.out}. Choose another name.")
    project = options.project_from(args)
    text_alone = True if args.start == RANDOM else args.text_alone
    notes = overridden(project.notes.themes, args.count, text_alone, args.hide_names)
    found = options.with_progress(themes_of(project.source, project.settings, notes))
    args.notes += [f"this edit fits no theme: {describe(notes.edits[n])}" for n in found.unplaced]
    if args.out:
        more = []
        if args.out.suffix.lower() == ".html" and (kept := project.notes.comparison).by:
            compared = options.with_progress(
                of_projects([project], args.source, replace(kept, word=""))
            )
            more.append(section(replace(compared, notes=kept).with_known_words()))
        save_themes(found, args.out, more)
    print(json.dumps(found.as_json()) if args.json else in_words(found))
    if args.out and not args.json:
        print(f"wrote {args.out}")


def _holds(place: Path, file: Path) -> bool:
    return place.exists() and (place.samefile(file) or place.resolve() in file.resolve().parents)


def in_words(found: Themes) -> str:
    passages = found.passages
    counts = {"repeated": passages.repeated, "without a theme": found.unassigned}
    asides = "".join(f", {count:,} {what}" for what, count in counts.items() if count)
    lines = [f"{passages.reading.name}: {len(passages):,} {passages.noun}s{asides}", found.recipe]
    for theme in found.themes:
        mark = "" if theme.holds else "  (unsure)"
        lines.append(f"{theme.rows:>8,} {theme.rows / len(passages):>4.0%}  {theme.name}{mark}")
        lines.append(f"{'':17}{', '.join(theme.words[:SHOWN_WORDS])}")
    return "\n".join([*lines, found.verdict])
