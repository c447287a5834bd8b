"""`w2v transformer`: download the transformer, once the user has agreed to its size."""

import argparse
import os
import sys

from w2v_core.context import stored
from w2v_core.errors import InputError
from w2v_ui.cli.options import with_progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--yes", action="store_true", help=f"agree to a download of {stored.MEGABYTES} MB"
    )


def run(args: argparse.Namespace) -> None:
    if not (stored.is_at_hand() or os.environ.get(stored.FOLDER_VARIABLE)):
        offer = f"{stored.NAME} is a download of {stored.MEGABYTES} MB from Hugging Face."
        if not (args.yes or _agrees(offer)):
            raise InputError(f"{offer} Nothing was downloaded. To agree, add --yes.")
        with_progress(stored.download())
    print(f"{stored.NAME} is in {stored.folder()}")


def _agrees(offer: str) -> bool:
    if not sys.stdin.isatty():
        return False
    print(f"{offer} Download it? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
