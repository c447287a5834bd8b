"""The `w2v` command. Each subcommand is a module with `add_arguments(parser)` and `run(args)`."""

import argparse
import importlib
import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from w2v_core.errors import InputError

COMMANDS = {
    "app": "open the playground in a browser",
    "train": "train word vectors on a text or a built-in corpus",
    "themes": "find the themes of a text, and give each row or passage one",
    "compare": "find the words that two texts, authors or periods use differently",
    "neighbours": "list the words nearest to a word",
    "analogy": "work out A - B + C, as in king - man + woman",
    "evaluate": "score vectors on analogy questions or similarity judgements",
    "sweep": "train each value of a setting with several seeds, and write the results as CSV",
    "transformer": "download the small transformer that gives a word a vector for each use",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See {self.prog} --help.")


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected on Windows, it has a code page that lacks most of the world's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    # Python's own answer to SIGTERM skips every `finally`, and would leave drafts behind.
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except BrokenPipeError:  # as in `w2v neighbours … | head`; Python would flush again on exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except InputError as error:
        print("w2v:", *str(error).split(), file=sys.stderr)
        return 2
    except MemoryError:
        print("w2v: Memory ran out. Use less text, or a lower dimension.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    finally:
        signal.signal(signal.SIGTERM, before)
    return 0


def _run(argv: list[str]) -> None:
    parser = Parser(prog="w2v", description="Train word2vec and look at what it learned.")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        if argv[:1] == [name]:  # only the command in use is imported, so --help is instant
            module = importlib.import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args, unknown = parser.parse_known_args(argv)
    if unknown and "streamlit_flags" not in args:
        parser.error(f"unknown arguments: {' '.join(unknown)}")
    args.streamlit_flags = unknown
    args.notes = []  # held back to the end, so that a command that fails says one thing
    args.run(args)
    for note in args.notes:
        print("w2v:", *note.split(), file=sys.stderr)
