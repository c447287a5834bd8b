"""How the fast engine's functions are compiled.

Each is compiled once for every k, window and dimension, so no setting ever waits for the compiler.
None of them allocates, which is why numba's reference counting (`_nrt`) can be off.

numba's cache watches only the file of the function that Python calls. After editing anything that
kernel.py or draws.py uses, delete this folder's `__pycache__`.
"""

from typing import Any

from numba import njit

_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_PASTED: dict[str, Any] = {"forceinline": True, "no_cpython_wrapper": True}

# Called from Python: kept on disk between launches, and lets other threads run meanwhile.
compiled: Any = njit(cache=True, nogil=True, **_OPTIONS)
# Called from compiled code only, and pasted into its caller.
inlined: Any = njit(**_PASTED, **_OPTIONS)
