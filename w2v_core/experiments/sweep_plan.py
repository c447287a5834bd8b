"""What a sweep will train: one setting, its values, and how many seeds for each.

>>> Plan.parse("window", "10, 1, 3", seeds=5)
Plan(setting='window', values=(1, 3, 10), seeds=5)
>>> Plan.parse("architecture").values
('skipgram', 'cbow')
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import InputError
from w2v_core.knobs import Knob
from w2v_core.settings import MAIN, MODEL, TRAINING, Settings, later_seed
from w2v_core.sources import Source, corpus_values
from w2v_core.training import cost
from w2v_core.training.models import applies, engine_of, resolve, switch_to_apply

MOST_VALUES, MOST_SEEDS = 12, 30
PREPARING_SECONDS = 3e-7  # a token, to build a corpus again
OVERHEAD_SECONDS = 0.01  # a run, to set it up and measure it

# Where even steps through the setting's range would miss the interesting part.
USUAL_VALUES: dict[str, tuple[Any, ...]] = {
    "k": (0, 1, 2, 5, 10, 20),
    "window": (1, 2, 3, 5, 10, 15),
    "exponent": (-0.5, 0.0, 0.5, 0.75, 1.0, 1.5),
    "dim": (2, 4, 8, 16, 48, 100),
    "epochs": (1, 2, 5, 10, 20, 60),
    "learning_rate": (0.001, 0.005, 0.025, 0.05, 0.1, 1.0),
    "subsample": (0.0, 1e-5, 1e-4, 1e-3, 1e-2, 1e-1),
    "seed": (0, 100, 200, 300, 400, 500),
    "corpus_seed": (0, 100, 200, 300, 400, 500),
    "workers": (1, 2, 4),
    "sentences": (50, 100, 200, 800, 2000, 5000),
    "min_count": (1, 2, 3, 5, 10, 20),
    "stop_words": ("", "the a an", "the a an of to and in"),
    "first_year": (1790, 1850, 1900, 1950, 1990),
    "last_year": (1830, 1870, 1920, 1970, 2020),
}


@dataclass(frozen=True)
class Plan:
    setting: str
    values: tuple[Any, ...]
    seeds: int = 5

    def __post_init__(self) -> None:
        described = _knob(self.setting)
        values = list(dict.fromkeys(described.check(self.setting, v) for v in self.values))
        if None in values:
            raise InputError(f"A sweep needs definite values of {self.setting}, not auto.")
        if not 2 <= len(values) <= MOST_VALUES:
            raise InputError(
                f"A sweep needs 2 to {MOST_VALUES} different values, separated by commas, "
                f"not {len(values)}."
            )
        if not 1 <= self.seeds <= MOST_SEEDS:
            raise InputError(f"seeds must be from 1 to {MOST_SEEDS}, not {self.seeds}.")
        object.__setattr__(self, "values", tuple(sorted(values) if described.limits else values))

    @classmethod
    def parse(cls, setting: str, values: str = "", seeds: int = 5) -> Self:
        """Read values separated by commas. With none, take some that span the setting's range."""
        described = _knob(setting)
        if not values.strip():
            return cls(setting, usual_values(setting), seeds)
        typed = [value.strip() for value in values.split(",")]
        if described.limits or described.choices:
            typed = values.replace(",", " ").split()
        return cls(setting, tuple(described.parse(setting, value) for value in typed), seeds)

    @property
    def runs(self) -> int:
        return len(self.values) * self.seeds

    def held_still(self, settings: Settings, corpus: Corpus) -> Settings:
        """Fix the automatic settings, which would otherwise move with the one being swept.

        Another model may need the other engine, and then the rate and epochs that suit it.
        """
        names = ["window", "subsample"]
        if self.setting != "start":  # a head start brings its own
            names += ["dim"]
        if _knob(self.setting).section != MODEL:
            names += ["epochs", "learning_rate"]
        resolved = resolve(settings, corpus)
        return settings.replace(**{n: getattr(resolved, n) for n in names if applies(n, settings)})

    def settings_for(self, settings: Settings, value: Any, repeat: int) -> Settings:
        """Repeats count from 1, so that none is the run in which clusters were found."""
        settings = settings.replace(**{self.setting: value})
        return settings.replace(
            seed=later_seed(settings.seed, repeat),
            corpus_seed=later_seed(settings.corpus_seed, repeat),
        )

    def estimate_seconds(self, settings: Settings, corpus: Corpus) -> float:
        """To within a factor of about two."""
        settings, total = self.held_still(settings, corpus), 0.0
        for value in self.values:
            resolved = resolve(self.settings_for(settings, value, 1), corpus)
            seconds = cost.estimate_seconds(corpus, resolved)
            if self.setting == "sentences":
                seconds *= value / corpus.sentence_count
            if seconds <= engine_of(resolved).limit_seconds:  # a slower run is refused at once
                total += self.seeds * (seconds + OVERHEAD_SECONDS)
            if _knob(self.setting).section not in (MAIN, TRAINING, MODEL):
                total += PREPARING_SECONDS * len(corpus.tokens)
        return total


class SwitchedOff(InputError):
    """Every run of the sweep would be the same, until `switch` is applied to the settings."""

    def __init__(self, setting: str, switch: dict[str, Any]) -> None:
        self.switch = switch
        remedy = " and ".join(f"{name} to {spell(value)}" for name, value in switch.items())
        super().__init__(
            f"{setting} is switched off by your other settings, so a sweep would show nothing. "
            f"Set {remedy} first."
        )


def sweepable(source: Source) -> list[str]:
    """The settings that can make a difference to this source."""
    return [*Settings().values(MAIN, TRAINING, MODEL), *dict(corpus_values(source, Settings()))]


def switch_for(setting: str, settings: Settings) -> dict[str, Any]:
    """If another setting has switched this one off, the change that switches it on."""
    if switch := switch_to_apply(setting, settings):
        return switch
    if setting == "exponent" and settings.k == 0:
        return {"k": Settings().k}
    if setting == "workers" and not engine_of(settings).is_quick:
        quick = {"engine": "fast", "objective": Settings().objective}
        return {name: value for name, value in quick.items() if getattr(settings, name) != value}
    if setting == "sense_mix" and not settings.ambiguous:
        return {"ambiguous": True}
    if setting == "phrase_threshold" and settings.phrases == 0:
        return {"phrases": Settings().phrases}
    return {}


def usual_values(setting: str) -> tuple[Any, ...]:
    described = _knob(setting)
    if setting in USUAL_VALUES:
        return USUAL_VALUES[setting]
    if described.stops:
        return described.stops[:6]
    if described.limits:
        steps = np.linspace(*described.limits, 6).round(0 if described.kind is int else 2)
        return tuple(dict.fromkeys(map(described.kind, steps)))
    return described.choices or (False, True)


def spell(value: Any) -> str:
    """A value as one would type it."""
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:g}" if isinstance(value, float) else str(value)


def _knob(setting: str) -> Knob:
    if setting not in Settings.knobs():
        names = ", ".join(Settings.knobs())
        raise InputError(f"There is no setting called {setting[:40]!r}. Choose from {names}.")
    return Settings.knobs()[setting]
