"""`w2v compare`: the words that two texts, authors or periods use differently."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from w2v_core.comparison import Comparison, of_projects, overridden, report, wording
from w2v_core.comparison.frequency import PER
from w2v_core.errors import InputError
from w2v_core.formats.project_file import SUFFIX, is_project
from w2v_core.slurs import is_slur
from w2v_ui.cli import options

LISTED = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_source(parser)
    parser.add_argument(
        "--by",
        metavar="FIELD",
        help="divide the text by a column, file, folder or year (without it, two SOURCEs are a "
        "side each)",
    )
    parser.add_argument(
        "--sides",
        nargs=2,
        metavar=("FIRST", "SECOND"),
        help="the field's values on each side: one, a list (1,2), a range (1790..1899, "
        "2018-05..2018-06), or rest. Years and dates are split in the middle unless given",
    )
    parser.add_argument("--word", metavar="W", help="show how each side uses this word or phrase")
    parser.add_argument(
        "--close-to",
        metavar="W",
        action="append",
        help="over time, measure --word against this word; repeat it for several",
    )
    switch = argparse.BooleanOptionalAction
    parser.add_argument("--hide-names", action=switch, help="leave names out of the lists")
    parser.add_argument(
        "--text-alone", action=switch, help="learn from this text alone, with no head start"
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="FILE",
        help="write every word (.csv), a report (.html), a figure (.svg) or a project (.w2v)",
    )
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    options.add_settings(parser)


def run(args: argparse.Namespace) -> None:
    are_two = len(args.source) == 2 and not (args.by or args.sides)
    places = [[place] for place in args.source] if are_two else [args.source]
    if args.out:
        _check_out(args.out, args.source, are_two)
    if args.phrases not in (None, "0"):
        args.notes.append("a comparison glues no phrases. Give one as --word 'civil rights'.")
    projects = [
        options.project_from(argparse.Namespace(**vars(args) | {"source": p})) for p in places
    ]
    names = ("by", "sides", "word", "close_to", "hide_names", "text_alone")
    given = {name: getattr(args, name) for name in names}
    if args.start == "random" and args.text_alone is None:
        given["text_alone"] = True
    notes = overridden(projects[0].notes.comparison, **given)
    found = options.with_progress(of_projects(projects, args.source, notes))
    if args.close_to and not (notes.word and found.time):
        lacking = "a text with years or dates" if notes.word else "--word"
        args.notes.append(f"--close-to was not used: it needs {lacking}.")
    shown = json.dumps(found.as_json()) if args.json else "\n".join(in_words(found))
    if args.out and is_project(args.out.name):
        sides = found.compared.sides
        notes = replace(notes, by=sides.field.name, sides=notes.sides or sides.spelled)
        replace(projects[0], notes=replace(projects[0].notes, comparison=notes)).save(args.out)
    elif args.out:
        report.save_comparison(found, args.out)
    print(shown)
    if args.out and not args.json:
        print(f"wrote {args.out}")


def _check_out(out: Path, sources: list[str], are_two: bool) -> None:
    if out.exists() and any(out.resolve().is_relative_to(Path(s).resolve()) for s in sources):
        raise InputError(f"--out would overwrite the text {out}. Choose another name.")
    if not is_project(out.name):
        report.check_destination(out)
    elif are_two:
        raise InputError(f"A {SUFFIX} file holds one text. Add --by file or --by folder.")


def in_words(found: Comparison) -> Iterator[str]:
    compared = found.compared
    yield wording.sides(compared)
    yield from found.cautions
    if found.notes.word:
        yield from _one_word(found)
        return
    yield f"\n{wording.summary(compared)}"
    if listed := [word for word in found.words if not is_slur(word.word)][:LISTED]:
        yield f"  {'word':<22}{'size':>5}{'uses on each side':>19}"
    for word in listed:
        mark = "beyond chance" if word.differs else "within chance"
        yield f"  {word.word:<22}{word.size:>5.2f}{word.uses[0]:>10,}{word.uses[1]:>9,}  {mark}"
    yield f"\n{wording.summary(compared, more=True)}"
    for side, name in enumerate(found.names):
        more = [k.word for k in found.used_more if k.differs and k.side == side]
        if more := [word for word in more if not is_slur(word)][:LISTED]:
            yield f"  {name}: {', '.join(more)}"


def _one_word(found: Comparison) -> Iterator[str]:
    profile = found.word(found.notes.word)
    verdicts = wording.verdict(found.compared, profile), wording.frequency_verdict(profile)
    yield f"\n{profile.word}: {' '.join(verdicts)}"
    for side in profile.sides:
        yield f"\n{side.name}: {wording.counted(side.uses, 'uses')}, {side.rate:,.1f} per {PER:,}"
        for title, words in (("neighbours", side.neighbours), ("contexts", side.contexts)):
            if words:
                yield f"  {title}: {', '.join(near.word for near in words)}"
        yield from (
            f"  “{said[:400]}{'…' * (len(said) > 400)}” ({by})" for said, by in side.quotations
        )
    if found.time and (timeline := found.over_time(profile.word, found.notes.close_to)).chosen:
        width = max(len(period.name) for period in timeline.periods)
        yield f"\n{'':{width}}{'uses':>7}" + "".join(f"{word:>14}" for word in timeline.chosen)
        for period, *row in zip(timeline.periods, timeline.closeness, timeline.errors, strict=True):
            cells = (f"{value:>8.2f} ±{error:.2f}" for value, error in zip(*row, strict=True))
            near = f"{''.join(cells)}  {', '.join(match.word for match in period.neighbours)}"
            yield f"{period.name:<{width}}{period.uses:>7,}{near * bool(period.neighbours)}"
