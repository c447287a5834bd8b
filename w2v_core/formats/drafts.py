"""Write a file whole or not at all."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from w2v_core.errors import InputError


def check_writable(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}. Create it, or save somewhere else.")


@contextmanager
def replacing(path: str | Path) -> Iterator[BinaryIO]:
    """A draft to write to, which then takes the place of `path`.

    After a failure or an interruption the draft is gone, and any older file is intact.
    """
    target = Path(path).resolve()  # write through a link, rather than replace it
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        file = draft.open("wb")
        try:
            with file:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                yield file
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Save somewhere else.") from error
