"""`w2v sweep`: the Experiments page's sweep. CSV goes to stdout, and the verdicts to stderr."""

import argparse
import sys

from w2v_core.errors import InputError
from w2v_core.experiments import sweep_report as report
from w2v_core.experiments.sweep import Sweep
from w2v_core.experiments.sweep_plan import Plan
from w2v_core.training.cost import in_words
from w2v_ui.cli import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_source(parser)
    parser.add_argument("--setting", required=True, metavar="NAME", help="such as k or window")
    parser.add_argument(
        "--values",
        default="",
        metavar="LIST",
        help="separated by commas, as in --values=-0.5,0,1 (default: some across its range)",
    )
    parser.add_argument("--seeds", type=int, default=5, help="runs of each value (default 5)")
    options.add_settings(parser)


def run(args: argparse.Namespace) -> None:
    if args.setting == "start" and args.values:  # only here may a value be a path
        starts = (options.start_from(value.strip()) for value in args.values.split(","))
        plan = Plan("start", tuple(starts), args.seeds)
    else:
        plan = Plan.parse(args.setting.replace("-", "_"), args.values, args.seeds)
    project = options.project_from(args)
    settings, corpus = project.settings, options.with_progress(project.prepared())
    sweep = Sweep(project.source, corpus, settings, plan)
    _say(f"{plan.runs} runs, about {in_words(plan.estimate_seconds(settings, corpus))}.")
    try:
        options.with_progress(sweep.steps())
    finally:  # after Ctrl-C too, so that the runs which finished are not lost
        if sweep.points:
            sys.stdout.write(report.to_csv(sweep))
    if not any(point.measures for point in sweep.points):
        raise InputError(f"Every run failed. {sweep.points[0].problem}")
    _say(*report.problems(sweep))
    gaps = [report.Quantity("gap", name) for name in sweep.grouping_names]
    _say(*(report.effect_sentence(sweep, gap) for gap in gaps), *report.caveats(sweep, gaps[0]))


def _say(*lines: str) -> None:
    for line in lines:
        print(line, file=sys.stderr)
