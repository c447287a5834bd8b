"""How the inner loops of training and of preparing text are compiled.

Each is compiled once for all settings, so no setting ever waits for the compiler. None of them
allocates, which is why numba's reference counting (`_nrt`) can be off.
"""

import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba import njit
from numba.core.caching import FunctionCache

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_PASTED: dict[str, Any] = {"forceinline": True, "no_cpython_wrapper": True}


class _OptionalCache(FunctionCache):
    """numba's own cache raises on a full disk, though the function is compiled and ready."""

    def _guard_against_spurious_io_errors(self) -> Any:
        return suppress(OSError)


@cache
def _checksum(folder: Path) -> int:
    return zlib.crc32(b"".join(path.read_bytes() for path in sorted(folder.glob("*.py"))))


def compiled(function: Any) -> Any:
    """For a function that Python calls: kept on disk between launches, and lets other threads run.

    numba's cache watches only the function's own file, and would miss an edit to one that it uses.
    So its name in the cache carries a checksum of its whole folder.
    """
    function.__qualname__ += f"_{_checksum(Path(function.__code__.co_filename).parent):x}"
    dispatcher = njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # no folder can be written to, so each launch compiles afresh
        dispatcher._cache = _OptionalCache(function)
    return dispatcher


# For a function that only compiled code calls: pasted into its caller.
inlined: Any = njit(**_PASTED, **_OPTIONS)
