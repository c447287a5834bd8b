"""`w2v evaluate`: scores on files of analogy questions or similarity judgements."""

import argparse
import json
from pathlib import Path
from typing import Any

from w2v_core.formats.questions import load_questions
from w2v_core.measures.evaluate import TOP_WORDS, AnalogyScore, SimilarityScore, Tally, evaluate
from w2v_ui.cli import lookup, options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        f"As in gensim, case is ignored, the first {TOP_WORDS:,} words take part unless --limit "
        "says otherwise, and a question with an unknown word is skipped, unless fastText can "
        "build that word."
    )
    lookup.add_vectors(parser)
    parser.add_argument(
        "files",
        nargs="+",
        metavar="QUESTIONS",
        help="analogies in Google's format (man woman king queen), or pairs of words with a "
        "similarity score (tiger cat 7.35)",
    )
    lookup.add_training(parser)


def run(args: argparse.Namespace) -> None:
    files = {name: load_questions(Path(name)) for name in args.files}  # before any long work
    args.limit = args.limit or TOP_WORDS
    vectors = lookup.vectors_from(args)
    results = {}
    for name, questions in files.items():
        lookup.warn(f"{name}: {note}" for note in questions.notes)
        score = options.with_progress(evaluate(vectors, questions, args.limit))
        results[name] = summary(score)
        if not args.json:
            print(*map(lookup.printable, in_words(name, score)), sep="\n")
    if args.json:
        print(json.dumps(results))


def summary(score: AnalogyScore | SimilarityScore) -> dict[str, Any]:
    if isinstance(score, SimilarityScore):
        counts = {"asked": len(score.pairs), "total": score.total, "coverage": score.coverage}
        return {
            "kind": "similarity",
            "spearman": score.spearman,
            "pearson": score.pearson,
            **counts,
        }
    sections = {tally.name: _counts(tally) for tally in score.sections}
    return {"kind": "analogies", **_counts(score.overall), "sections": sections}


def _counts(tally: Tally) -> dict[str, Any]:
    names = ("accuracy", "correct", "asked", "total", "coverage")
    return {name: getattr(tally, name) for name in names}


def in_words(name: str, score: AnalogyScore | SimilarityScore) -> list[str]:
    if isinstance(score, SimilarityScore):
        result = "no correlation can be given"
        if score.spearman is not None:
            result = f"Spearman {score.spearman:.4f}, Pearson {score.pearson:.4f}"
        return [f"{name}: {result}; {_coverage(len(score.pairs), score.total)}"]
    return [_line(name, score.overall), *(_line(f"  {s.name}", s) for s in score.sections)]


def _line(name: str, tally: Tally) -> str:
    result = f"{tally.accuracy:.2%} right ({tally.correct:,})" if tally.asked else "none asked"
    return f"{name}: {result}; {_coverage(tally.asked, tally.total)}"


def _coverage(asked: int, total: int) -> str:
    return f"coverage {asked / total:.1%} ({asked:,} of {total:,})"
