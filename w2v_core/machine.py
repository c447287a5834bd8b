"""How much memory this machine, and any container round the program, lets it have."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

import psutil

LIMIT_VARIABLE = "W2V_MEMORY_MB"
CONTAINER_SHARE = 0.8  # estimates are rough, and past a container's limit the program is killed


def server_limit(root: Path = Path("/")) -> int:
    """For the server and its workers: half of the machine's memory unless told otherwise."""
    return _limit(psutil.virtual_memory().total // 2, root)


def free_bytes() -> int:
    """What a command or a script may still take: all that is free, unless told otherwise."""
    held = psutil.Process().memory_info().rss
    return _limit(held + psutil.virtual_memory().available, Path("/")) - held


def _limit(usual: int, root: Path) -> int:
    wanted = int(os.environ.get(LIMIT_VARIABLE) or 0) * 10**6 or usual
    return min([wanted, *(int(CONTAINER_SHARE * most) for most in _cgroup_limits(root))])


def _cgroup_limits(root: Path) -> Iterator[int]:
    """Those of this process's control groups and their parents, in versions 2 and 1."""
    groups = [Path()]
    with contextlib.suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if controllers in ("", "memory"):
                groups += [Path(path.lstrip("/")), *Path(path.lstrip("/")).parents]
    for group in groups:
        for file in (group / "memory.max", "memory" / group / "memory.limit_in_bytes"):
            with contextlib.suppress(OSError, ValueError):  # "max" means none
                yield int((root / "sys/fs/cgroup" / file).read_text())
