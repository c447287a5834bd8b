"""`w2v analogy`: the words nearest A − B + C."""

import argparse
import json

from w2v_ui.cli import lookup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lookup.add_vectors(parser)
    parser.add_argument("a", metavar="A", help="the word to start from, such as king")
    parser.add_argument("b", metavar="B", help="the word to take away, such as man")
    parser.add_argument("c", metavar="C", help="the word to add, such as woman")
    parser.add_argument(
        "-n", "--count", type=lookup.positive, default=10, metavar="N", help="how many (default 10)"
    )
    parser.add_argument("--keep-inputs", action="store_true", help="let A, B and C be answers too")
    lookup.add_training(parser)


def run(args: argparse.Namespace) -> None:
    typed = (args.a, args.b, args.c)
    vectors = lookup.vectors_from(args, typed)
    a, b, c = (vectors.words[vectors.find(word)] for word in typed)
    answers = vectors.analogy(a, b, c, args.count, args.keep_inputs)
    if args.json:
        question = {"a": a, "b": b, "c": c, "keep_inputs": args.keep_inputs}
        print(json.dumps({**question, "answers": [match._asdict() for match in answers]}))
        return
    left_out = "" if args.keep_inputs else " (these three are left out; see --keep-inputs)"
    lookup.print_matches(f"{a} - {b} + {c}{left_out}", answers)
