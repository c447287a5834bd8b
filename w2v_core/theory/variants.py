"""Runs that differ from another in one respect: its objective, or a deliberate mistake."""

from dataclasses import dataclass
from typing import Any

from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import Diverged
from w2v_core.settings import Resolved, Settings
from w2v_core.steps import Steps
from w2v_core.training.models import engine_of
from w2v_core.training.run import Run

STANDARD = {
    "model": "word2vec",
    "architecture": "skipgram",
    "objective": "negative",
    "mistake": "none",
}
# Far too high, yet low enough that a run gets under way and leaves vectors to draw.
HUGE_RATE, HUGE_ADAM_RATE = 0.4, 2.0
BREAKAGES: dict[str, dict[str, Any]] = {
    "Intact": {},
    "No negatives": {"k": 0},
    "Minus sign forgotten": {"mistake": "no_minus"},
    "One shared table": {"mistake": "one_table"},
    "Huge learning rate": {"learning_rate": HUGE_RATE},
}


@dataclass(frozen=True)
class Attempt:
    """A run that may have blown up. If so, it holds the last state that was still sound."""

    run: Run
    blew_up: bool

    @property
    def nbytes(self) -> int:
        return self.run.nbytes


def variant(settings: Resolved, **changes: Any) -> Settings:
    """These settings with some changed. What suits one engine does not suit the other, so a
    change of engine puts the learning rate and the epochs back to automatic."""
    values = settings.values()
    if changes.get("engine", settings.engine) != settings.engine:
        values |= {"learning_rate": None, "epochs": None}
    return Settings(**values | changes)


def is_standard(settings: Settings) -> bool:
    """Whether this is skip-gram with negative sampling, unbroken."""
    return all(getattr(settings, name) == value for name, value in STANDARD.items())


def objectives(settings: Resolved) -> dict[str, Settings]:
    """Each objective on the same engine, but for full softmax, which only torch can train."""
    changes: dict[str, dict[str, Any]] = {
        "softmax": {"k": 0, "engine": "torch"},
        "hierarchical": {"k": 0},
        "negative": {"k": some_k(settings)},
    }
    return {
        objective: variant(settings, objective=objective, mistake="none", **change)
        for objective, change in changes.items()
    }


def breakages(settings: Resolved) -> dict[str, Settings]:
    """The standard model and each way to break it."""
    intact = {**STANDARD, "k": some_k(settings)}
    changes = dict(BREAKAGES)
    if engine_of(settings).uses_adam:
        changes["Huge learning rate"] = {"learning_rate": HUGE_ADAM_RATE}
    return {name: variant(settings, **intact | change) for name, change in changes.items()}


def some_k(settings: Settings) -> int:
    """Without negatives there is no negative sampling to show, so 0 gives way to the default."""
    return settings.k or Settings().k


def attempt(corpus: Corpus, settings: Settings, snapshots: int = 30) -> Steps[Attempt]:
    run = Run(corpus, settings, snapshots)
    try:
        yield from run.steps()
    except Diverged:
        return Attempt(run, blew_up=True)
    return Attempt(run, blew_up=False)
