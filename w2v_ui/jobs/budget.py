"""How much memory the server may use, with its worker processes."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

import psutil

from w2v_core.memory import BUDGET

LIMIT_VARIABLE = "W2V_MEMORY_MB"
CONTAINER_SHARE = 0.8  # estimates are rough, and past a container's limit the server is killed


def set_budget() -> None:
    BUDGET.limit = limit()


def limit(root: Path = Path("/")) -> int:
    """Half of the machine's memory unless told otherwise, and within any container's limit."""
    wanted = int(os.environ.get(LIMIT_VARIABLE) or 0) * 10**6 or psutil.virtual_memory().total // 2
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
