"""Other processes, for work that can crash, hold Python's lock or swell."""

from w2v_core.workers.calls import Call, Caps, Workers

__all__ = ["Call", "Caps", "Workers"]
