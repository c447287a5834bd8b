"""`w2v neighbours`: the words with the highest cosine to each word given."""

import argparse
import json

from w2v_ui.cli import lookup


def add_arguments(parser: argparse.ArgumentParser) -> None:
    lookup.add_vectors(parser)
    parser.add_argument("words", nargs="+", metavar="WORD")
    parser.add_argument(
        "-n", "--count", type=lookup.positive, default=10, metavar="N", help="how many (default 10)"
    )
    lookup.add_training(parser)


def run(args: argparse.Namespace) -> None:
    vectors = lookup.vectors_from(args, args.words)
    words = [vectors.words[vectors.find(typed)] for typed in args.words]
    found = {word: vectors.neighbours(word, args.count) for word in words}
    if args.json:
        print(json.dumps({word: [m._asdict() for m in near] for word, near in found.items()}))
        return
    for word, near in found.items():
        lookup.print_matches(word, near)
