"""`w2v train`: train on a source, say how it went, and write the vectors."""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from w2v_core import formats
from w2v_core.cosines import group_cosines
from w2v_core.errors import InputError
from w2v_core.experiments.sweep_plan import spell
from w2v_core.formats.project_file import SUFFIX, is_project
from w2v_core.settings import MAIN, MODEL, TRAINING
from w2v_core.start_file import RANDOM
from w2v_core.training.head_start import is_borrowed
from w2v_core.training.models import in_use
from w2v_ui.cli import options

if TYPE_CHECKING:
    from w2v_core.training.run import Run


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_source(parser)
    parser.add_argument(
        "--out",
        type=Path,
        metavar="FILE",
        help="write the vectors (.txt is text, .bin is binary), or a project with its text (.w2v)",
    )
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    options.add_settings(parser)


def run(args: argparse.Namespace) -> None:
    if args.out:
        formats.check_destination(args.out, SUFFIX)
        if any(Path(place).resolve() == args.out.resolve() for place in args.source):
            raise InputError(f"--out would overwrite the text {args.out}. Choose another name.")
    keeps_text = args.out and is_project(args.out.name)
    project = options.project_from(args, to_train=not keeps_text)
    trained = options.with_progress(project.trained())
    if keeps_text:
        replace(project, run=trained).save(args.out)
    elif args.out:
        formats.save_vectors(trained.vectors, args.out)
    if note := getattr(trained.corpus, "label_note", ""):
        args.notes.append(note)
    result = summary(trained)
    print(json.dumps(result) if args.json else in_words(trained, result))
    if args.out and not args.json:
        print(f"wrote {args.out}")


def summary(trained: "Run") -> dict[str, Any]:
    corpus = trained.corpus
    cosines = {
        name: group_cosines(trained.latest.centre, grouping.labels)
        for name, grouping in corpus.groupings.items()
    }
    return {
        "corpus": corpus.name,
        "tokens": len(corpus.tokens),
        "sentences": corpus.sentence_count,
        "vocabulary": len(corpus.words),
        "settings": trained.settings.values(),
        "kept_share": trained.kept_share,
        "progress": [snapshot.progress for snapshot in trained.snapshots],
        "loss": [snapshot.loss for snapshot in trained.snapshots],
        "cosines": {name: found._asdict() for name, found in cosines.items() if found},
        "seconds": trained.seconds,
    }


def in_words(trained: "Run", result: dict[str, Any]) -> str:
    settings, model = trained.settings, trained.model
    used = in_use(settings, MAIN, TRAINING, MODEL)
    numbers = {name: value for name, value in used.items() if not isinstance(value, str)}
    loss = "loss" if model.predicts else model.loss_parts[0]
    lines = [
        f"{result['corpus']}: {result['tokens']:,} tokens, {result['vocabulary']:,} distinct words",
        f"{settings.model}: " * ("model" in settings.changed())
        + ", ".join(f"{name.replace('_', ' ')} {spell(value)}" for name, value in numbers.items()),
        f"{loss} {result['loss'][0]:.3f} -> {result['loss'][-1]:.3f} in {trained.seconds:.2f} s"
        + f" on the {settings.engine} engine" * ("engine" in used)
        + f"; subsampling kept {trained.kept_share:.0%}" * ("subsample" in used),
    ]
    if (start := trained.settings.start) != RANDOM:
        known = is_borrowed(trained.corpus.words, start).sum()
        lines.insert(1, f"head start from {start}, which knows {known:,} of them")
    for name, found in result["cosines"].items():
        lines.append(
            f"cosine by {name}: same {found['same']:+.2f}, different {found['different']:+.2f}"
        )
    return "\n".join(lines)
