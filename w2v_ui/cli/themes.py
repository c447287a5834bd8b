"""`w2v themes`: list a text's themes, and give each row or passage one."""

import argparse
import json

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
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    options.add_settings(parser)


def run(args: argparse.Namespace) -> None:
    project = options.project_from(args)
    notes = overridden(project.notes.themes, args.count, args.text_alone, args.hide_names)
    found = options.with_progress(themes_of(project.source, project.settings, notes))
    args.notes += [f"this edit fits no theme: {describe(notes.edits[n])}" for n in found.unplaced]
    print(json.dumps(found.as_json()) if args.json else in_words(found))


def in_words(found: Themes) -> str:
    passages = found.passages
    counts = {"repeated": passages.repeated, "without a theme": found.unassigned}
    asides = "".join(f", {count:,} {what}" for what, count in counts.items() if count)
    lines = [f"{passages.reading.name}: {len(passages):,} {passages.noun}s{asides}", found.recipe]
    for theme in found.themes:
        mark = "" if theme.holds else "  (unsteady)"
        lines.append(f"{theme.rows:>8,} {theme.rows / len(passages):>4.0%}  {theme.name}{mark}")
        lines.append(f"{'':17}{', '.join(theme.words[:SHOWN_WORDS])}")
    return "\n".join([*lines, found.verdict])
