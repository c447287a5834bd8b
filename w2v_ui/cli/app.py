"""`w2v app`: serve the playground. Flags that are not ours go to `streamlit run`."""

import argparse
import os
import re
import sys
import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING

from w2v_core.errors import InputError
from w2v_ui.paths import ROOT
from w2v_ui.server import launch

if TYPE_CHECKING:
    from w2v_core.project import Project

KEY_VARIABLE = "W2V_TEACHER_KEY"  # for a teacher's link that outlasts a restart


def add_arguments(parser: argparse.ArgumentParser) -> None:
    # No argument of argparse's, which would take the 9000 of a flag that it does not know for it.
    parser.usage = "w2v app [FILE.w2v] [options]"
    parser.epilog = (
        "FILE.w2v is a project to open. "
        "Other flags, such as --server.port 9000, are passed on to Streamlit."
    )
    parser.set_defaults(streamlit_flags=[])
    parser.add_argument(
        "--classroom",
        action="store_true",
        help="let everyone on the local network in, and print the teacher's link",
    )
    parser.add_argument(
        "--lessons",
        type=Path,
        action="append",
        default=[],
        metavar="FOLDER",
        help="add the lessons in a folder of your own; may be given more than once",
    )
    parser.add_argument(
        "--vectors", type=Path, metavar="FILE", help="open a file of vectors on the Explore page"
    )
    parser.add_argument(
        "--transformer",
        type=Path,
        metavar="FOLDER",
        help="read the transformer from a folder, and not from what w2v transformer downloads",
    )
    parser.add_argument(
        "--limit",
        type=int,
        default=launch.OPTIONS.vectors_limit,
        metavar="N",
        help="how many of that file's first words to open (default %(default)s)",
    )


def run(args: argparse.Namespace) -> None:
    if args.vectors:
        if not args.vectors.is_file():
            raise InputError(f"{args.vectors} is not a file.")
        if args.limit < 1:
            raise InputError(f"--limit must be 1 or more, not {args.limit}.")
        launch.OPTIONS.vectors, launch.OPTIONS.vectors_limit = args.vectors.resolve(), args.limit
    if args.transformer:
        from w2v_core.context import stored

        os.environ[stored.FOLDER_VARIABLE] = str(args.transformer.resolve())
        stored.folder()  # a wrong folder is refused now, and not in front of the class
    launch.OPTIONS.classroom = args.classroom
    if args.classroom and (key := os.environ.get(KEY_VARIABLE)):
        if not re.fullmatch(r"[\w-]{16,}", key, re.ASCII):
            raise InputError(f"{KEY_VARIABLE} needs 16 or more of a-z, A-Z, 0-9, - and _.")
        launch.OPTIONS.teacher_key = key
    launch.OPTIONS.lesson_folders = tuple(map(_proofread, args.lessons))

    from w2v_ui.jobs.umap_worker import WORKER

    WORKER.warm_up()  # it compiles in its own process while Streamlit starts

    from streamlit.web.cli import main as streamlit

    from w2v_ui.server import network

    network.stay_offline()
    flags = [flag for flag in args.streamlit_flags if not flag.lower().endswith(".w2v")]
    if projects := [flag for flag in args.streamlit_flags if flag not in flags]:
        launch.OPTIONS.project = _open(projects, args.classroom)
    if args.classroom:  # ours come first, so that the user's own flags win
        flags = [f"--server.address={network.EVERY_INTERFACE}", *CLASSROOM_FLAGS, *flags]
    threading.Thread(target=_once_serving, args=(args.classroom,), daemon=True).start()
    streamlit(["run", str(ROOT / "app.py"), *flags], prog_name="w2v app")


def _proofread(folder: Path) -> Path:
    """Now, and not in front of the class."""
    from w2v_core.lessons.proofreading import proofread_folder

    for slip in proofread_folder(folder):
        print(f"w2v: {slip}", file=sys.stderr)
    return folder.resolve()


def _open(names: list[str], classroom: bool) -> "Project":
    from w2v_core.project import open_places
    from w2v_ui.cli.options import with_progress

    project = with_progress(open_places(names, {}))
    if classroom:
        text = ", with its whole text" * bool(project.files)
        print(f"\n  Every visitor gets {Path(names[0]).name}{text}.", flush=True)
    return project


CLASSROOM_FLAGS = ["--logger.hideWelcomeMessage=true", "--client.showErrorDetails=type"]


def _once_serving(classroom: bool) -> None:
    """Use the moments before the first browser arrives."""
    from streamlit import runtime

    from w2v_ui.server import network

    while not runtime.exists():
        time.sleep(0.02)
    if classroom:
        urls = network.own_urls()
        print("\n  Students on this network can open:\n", *urls, sep="\n    ", flush=True)
        print("\n  Anyone who can reach that address can use the app.\n", flush=True)
        print("  The teacher starts a class here. Keep this link off the projector:\n")
        print(f"    {urls[0]}/teach/{launch.OPTIONS.teacher_key}\n", flush=True)

    from w2v_core.training.warming import warm_up

    warm_up()
