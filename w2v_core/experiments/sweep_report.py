"""What a sweep found: as numbers for a chart, as a sentence, and as CSV."""

import csv
import io
from dataclasses import dataclass
from typing import Any

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.experiments.effect import MIN_SEEDS, judge, lone_cause
from w2v_core.experiments.sweep import Point, Sweep
from w2v_core.experiments.sweep_plan import spell
from w2v_core.formats.tables import as_text
from w2v_core.measures.clusters import CLUSTERS
from w2v_core.measures.quality import GroupScores
from w2v_core.settings import MAIN, MODEL, TRAINING, Settings
from w2v_core.training.models import applies, model_of

MATTERS = 0.03  # of a cosine or a share
MATTERS_OF_TIME = 0.1
NAMES = {
    "gap": "{} gap",
    "rare_gap": "{} gap of rare words",
    "frequent_gap": "{} gap of frequent words",
    "purity": "{} purity",
    "way_to_floor": "way to the loss floor",
    "loss_removed": "share of the loss removed",
    "seconds": "training time",
}
SHARES = ("purity", "way_to_floor", "loss_removed")
RUN_COLUMNS = ("seconds", "loss", "untrained_loss", "floor", "way_to_floor", "loss_removed")

CLUSTERS_FLATTER = (
    "This text has no labels, so the groups are the clusters of your own run. That flatters "
    "values near your own settings: read it as “how like my run”, not “how good”."
)
NO_FLOOR = (
    "The lowest possible loss is unknown here, so this is the share of the untrained loss that is "
    "gone. A setting that makes prediction easier raises it, even if the vectors are no better."
)
NO_SEED = "Counting has no random start, so its repeats are identical and cannot show luck."
OTHER_LOSSES = "These models have different losses, so a larger fall does not mean better vectors."
OTHER_GAPS = (
    "Each model spreads its cosines differently, so a wider gap does not mean better vectors. "
    "Purity does compare them."
)


@dataclass(frozen=True)
class Quantity:
    """One number that every run has, such as the gap of the topic grouping."""

    kind: str
    grouping: str = ""

    @property
    def column(self) -> str:
        return f"{self.kind}_{self.grouping}" if self.grouping else self.kind

    @property
    def name(self) -> str:
        return NAMES[self.kind].format("cluster" if self.grouping == CLUSTERS else self.grouping)

    def of(self, point: Point) -> float | None:
        if point.measures is None:
            return None
        holder = point.measures.groups[self.grouping] if self.grouping else point.measures
        return getattr(holder, self.kind)

    def show(self, number: float, difference: bool = False) -> str:
        """A difference may be very small, so it keeps two significant figures."""
        scale, unit, places = (100, "%", 0) if self.kind in SHARES else (1, "", 2)
        if self.kind == "seconds":
            scale, unit, places = (1, " s", 1) if number >= 1 else (1000, " ms", 0)
        text = f"{number * scale:z.{places}f}"
        if difference:
            text = np.format_float_positional(number * scale, 2, fractional=False, trim="-")
        return text.replace("-", "−") + unit


def by_value(sweep: Sweep, quantity: Quantity) -> dict[Any, Floats]:
    """For each value, a number for each seed so far. NaN stands for a run that gave none."""
    points = list(sweep.points)
    return {
        value: np.array([quantity.of(point) for point in points if point.value == value], float)
        for value in sweep.plan.values
    }


def loss_quantity(sweep: Sweep) -> Quantity:
    """The loss that compares across settings, if every run has a floor."""
    measured = [point.measures for point in sweep.points if point.measures]
    known = all(measures.way_to_floor is not None for measures in measured)
    return Quantity("way_to_floor" if known else "loss_removed")


def effect_sentence(sweep: Sweep, quantity: Quantity) -> str:
    """How large the effect is. A value with a failed run is left out: its survivors were lucky."""
    rows = {
        f"{sweep.plan.setting} = {spell(value) or 'none'}": row
        for value, row in by_value(sweep, quantity).items()
        if len(row) >= MIN_SEEDS and not np.isnan(row).any()
    }
    numbers = [quantity.of(point) for point in sweep.points if point.measures]
    if numbers and set(numbers) == {None}:
        reason = "the groups have too few words to measure it"
        if quantity.kind in ("rare_gap", "frequent_gap"):
            reason = "the grouped words are all about equally common, or too few"
        return f"No verdict on the {quantity.name}: {reason}."
    if len(rows) < 2:
        return (
            f"No verdict on the {quantity.name}: that takes two values with a result "
            f"from each of at least {MIN_SEEDS} seeds."
        )
    seeds = min(map(len, rows.values()))
    return describe(np.array([row[:seeds] for row in rows.values()]), list(rows), quantity)


def describe(table: Floats, values: list[str], quantity: Quantity) -> str:
    matters = MATTERS_OF_TIME * table.mean() if quantity.kind == "seconds" else MATTERS
    effect, means = judge(table, matters), table.mean(axis=1)
    size, noise = (quantity.show(n, difference=True) for n in (effect.size, effect.noise))
    if effect.size == 0:
        return f"No effect: the {quantity.name} is the same for every value."
    if effect.verdict == "noise":
        hope = ", so more seeds are needed to tell" if effect.size >= matters else ""
        verdict = "Within the noise"
        if effect.size > 4 * effect.noise:  # with few seeds the test can fail even this
            verdict = "Not proven" if hope else "Too small to matter"
        return (
            f"{verdict}: the mean {quantity.name} differs by {size} between values, "
            f"and seeds alone move it by ±{noise}{hope}."
        )
    if effect.verdict == "tiny":
        return f"Real, but too small to matter: the {quantity.name} moves by only {size}."
    verdict, sentence = "A real effect", f"the {quantity.name} {_change(means, values, quantity)}"
    sentence += f", against seed noise of ±{noise}"
    turn = max(means.argmin(), means.argmax())
    if alone := lone_cause(table, matters):
        odd, rest = alone
        if rest.verdict == "tiny":
            return f"Too small to matter, except at {values[odd]}: {sentence}."
        others = np.delete(means, odd), values[:odd] + values[odd + 1 :]
        remark = {
            "real": f"it {_change(*others, quantity)}",
            "noise": "no difference is clear of the noise",
        }[rest.verdict]
        sentence += f"; but most of that is {values[odd]}, and without that value {remark}"
    elif judge(table[[turn, -1]], matters).verdict == "real":
        sentence += f"; it then {_change(means[[turn, -1]], [values[turn], values[-1]], quantity)}"
    return f"{verdict}: {sentence}."


def _change(means: Floats, values: list[str], quantity: Quantity) -> str:
    """From the lowest mean to the highest, or the other way if the highest comes first."""
    ends = sorted((means.argmin(), means.argmax()))
    first, last = (f"{quantity.show(means[n])} at {values[n]}" for n in ends)
    return f"{'rises' if ends[0] == means.argmin() else 'falls'} from {first} to {last}"


def problems(sweep: Sweep) -> list[str]:
    """A line for each reason why runs diverged or were refused."""
    hit: dict[str, list[str]] = {}
    for value in sweep.plan.values:
        tried = [point for point in sweep.points if point.value == value]
        if failed := [point.problem for point in tried if point.problem]:
            which = f"{sweep.plan.setting} = {spell(value)}"
            count = f"{which} failed in {len(failed)} of {len(tried)} runs"
            hit.setdefault(failed[0], []).append(count)
    return [f"{'; '.join(counts)}. {reason}" for reason, counts in hit.items()]


def caveats(sweep: Sweep, quantity: Quantity) -> list[str]:
    """What else a reader must know before believing the sentence."""
    notes = [CLUSTERS_FLATTER] if quantity.grouping == CLUSTERS else []
    used = [point.settings for point in sweep.points if point.measures]
    if quantity.kind == "loss_removed":
        is_one_loss = len({model_of(settings).about_loss for settings in used}) <= 1
        notes.append(NO_FLOOR if is_one_loss else OTHER_LOSSES)
    if quantity.kind.endswith("gap") and len({settings.model for settings in used}) > 1:
        notes.append(OTHER_GAPS)
    if "corpus_seed" not in sweep.shaping and not all(applies("seed", s) for s in used):
        notes.append(NO_SEED)
    others = Settings.knobs().keys() - {sweep.plan.setting, "seed", "corpus_seed"}
    values = {name: {getattr(s, name) for s in used if applies(name, s)} for name in others}
    if moved := sorted(name for name in others if len(values[name]) > 1):
        notes.append(
            f"These automatic settings changed too, and share the credit: {', '.join(moved)}. "
            "Set them yourself to hold them still."
        )
    return notes


def to_csv(sweep: Sweep) -> str:
    """A row for each run, with the settings that repeat it. Another model's are blank."""
    setting = sweep.plan.setting
    names = [setting, "seed", *sweep.shaping, *Settings().values(MAIN, TRAINING, MODEL)]
    planned = [sweep.plan.settings_for(sweep.settings, value, 0) for value in sweep.plan.values]
    names = [n for n in dict.fromkeys(names) if any(_is_the_models(n, s) for s in planned)]
    quantities = [Quantity(kind, g) for g in sweep.grouping_names for kind in GroupScores._fields]
    quantities += map(Quantity, RUN_COLUMNS)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*names, *(quantity.column for quantity in quantities), "problem"])
    for point in sorted(sweep.points, key=lambda point: sweep.plan.values.index(point.value)):
        numbers = [quantity.of(point) for quantity in quantities]
        used = point.settings
        values = [getattr(used, name) if _is_the_models(name, used) else "" for name in names]
        writer.writerow(
            [as_text(value) if isinstance(value, str) else value for value in values]
            + ["" if number is None else f"{number:.6g}" for number in numbers]
            + [as_text(point.problem)]
        )
    return text.getvalue()


def _is_the_models(name: str, settings: Settings) -> bool:
    """Whatever the objective, so that word2vec's columns are always the same."""
    return applies(name, settings.replace(objective=Settings().objective))
