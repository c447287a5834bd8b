"""How a run's training stands, for the player's bar and its Stop button."""

from typing import Any

from w2v_core.training.run import Run
from w2v_ui.state.visitor import me


def status_of(run: Run, slot: str) -> dict[str, Any]:
    job = me().jobs.get(slot)
    if run.done:
        return {"state": "done"}
    if job is None or (job.result and not run.done):  # as when saved before its end
        return {"state": "stopped"}
    if job.error:
        return {"state": "failed", "problem": str(job.error)}
    return {
        "state": "stopped" if me().jobs.stopped(slot) else "training",
        "fraction": job.progress.fraction,
        "task": job.progress.label,
        "queued": job.queued,
        "stoppable": True,
    }
