"""What `w2v neighbours`, `analogy` and `evaluate` share: their vectors, and a list of matches."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from w2v_core import english
from w2v_core.corpus.builtin import CORPORA
from w2v_core.errors import InputError
from w2v_core.formats.load import holds_vectors, open_vectors
from w2v_core.formats.project_file import is_project
from w2v_core.vectors import Match, UnknownWord, Vectors
from w2v_ui.cli import options


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 up, not {text!r}")
    return int(text)


def add_vectors(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        nargs=1,
        metavar="SOURCE",
        help=f"{english.NAME}, the built-in vectors; a file of vectors (word2vec, GloVe, .vec, CSV "
        "or the Projector's zip); a project (.w2v); or something to train on first: a text, a "
        f"folder or a built-in corpus ({', '.join(CORPORA)})",
    )
    parser.add_argument(
        "--limit", type=positive, metavar="N", help="use only the first (commonest) N words"
    )
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")


def add_training(parser: argparse.ArgumentParser) -> None:
    options.add_reading(parser)
    options.add_settings(parser)


def vectors_from(args: argparse.Namespace, needed: Sequence[str] = ()) -> Vectors:
    """The source's vectors. If one of the `needed` words has none, the error says why."""
    (place,) = args.source
    is_file = place not in CORPORA and not is_project(place)
    if place == english.NAME or (is_file and holds_vectors(Path(place))):
        if changed := list(options.given(args)):
            flag = "--" + changed[0].replace("_", "-")
            raise InputError(f"{place} holds trained vectors, so {flag} cannot apply. Remove it.")
        vectors = options.with_progress(open_vectors(place, args.limit))
        warn(vectors.notes)
        return vectors
    if is_file and Path(place).is_file():
        warn([f"{place} is not a file of vectors, so it is taken as a text to train on."])
    run = options.with_progress(options.project_from(args, to_train=True).trained())
    vectors = run.vectors.including(needed)
    for word in needed:
        if word not in vectors and (trace := getattr(run.corpus, "trace", None)):
            raise UnknownWord(word, vectors.near_spellings(word), reason=trace(word).message)
    vectors = run.vectors.first(args.limit).including(needed)
    warn(
        f"“{word}” is not in the vocabulary, so it was built from its pieces."
        for word in vectors.built
    )
    return vectors


def warn(notes: Iterable[str]) -> None:
    for note in notes:
        print("w2v:", printable(note), file=sys.stderr)


def printable(text: str) -> str:
    """A word from a file must not send the terminal commands."""
    return "".join(ascii(c)[1:-1] if c < " " or "\x7f" <= c <= "\x9f" else c for c in text)


def print_matches(heading: str, matches: Sequence[Match]) -> None:
    print(printable(heading))
    for match in matches:
        print(f"  {match.cosine:6.3f}  {printable(match.word)}")
