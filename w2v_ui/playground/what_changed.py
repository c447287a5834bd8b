"""The line above the map: one thing to try, and after that what the last change did.

A line is a lead, which is set in bold, and the rest.
"""

from collections.abc import Sequence

import numpy as np

from w2v_core.cosines import group_cosines, nearest
from w2v_core.maps.projection import COLLAPSED, spread
from w2v_core.settings import Settings
from w2v_core.training.models import applies
from w2v_core.training.run import Run
from w2v_ui.widgets.controls import CHOICE_NAMES

Line = tuple[str, str]

NOTICEABLE = 0.05  # in a gap; another seed makes less, at the default settings
NEIGHBOURS = 10


def invitation(run: Run, sliders: Sequence[str]) -> Line:
    if "window" in sliders and "role" in run.corpus.groupings and run.corpus.synthetic:
        way = "down to 1" if run.settings.window > 2 else "up to 10"
        return f"Try this: drag Window {way} and back.", "Watch which words keep together."
    if "k" in sliders and run.corpus.synthetic:
        way = "up to 25" if run.settings.k < 15 else "down to 1"
        return f"Try this: drag Negatives {way} and back.", "Watch the map and the two cosines."
    return "Try this: click a word.", "You will see which words have the most similar vectors."


def describe(before: Run | None, after: Run, table: str) -> Line | None:
    """None unless both are finished runs on one text, with different settings."""
    if not (before and before.done and after.done and before.corpus.name == after.corpus.name):
        return None
    old, new = before.settings.values(), after.settings.values()
    shared = (n for n in new if applies(n, before.settings) and applies(n, after.settings))
    changed = [name for name in shared if new[name] != old[name]]
    if not changed or not (before.model.second_table_holds_words or table == "centre"):
        return None
    # An automatic setting only follows the others, so it is not the cause.
    changed = [
        n for n in changed if getattr(before.chosen, n) != getattr(after.chosen, n)
    ] or changed
    name = changed[0]
    cause = f"{Settings.knobs()[name].label} {_spelled(old[name])} → {_spelled(new[name])}"
    if len(changed) > 1:
        cause += f" and {len(changed) - 1} more"

    if _has_collapsed(after, table):
        verb = "stay collapsed" if _has_collapsed(before, table) else "collapse"
        return f"{cause}: the words {verb}.", "Their mean cosine is over 0.99: all are alike."
    effect = (_gaps if after.corpus.synthetic else _neighbours)(before, after, table)
    return (f"{cause}: {effect[0]}.", effect[1]) if effect else None


def _has_collapsed(run: Run, table: str) -> bool:
    return bool(spread(run.latest.rows(run.corpus.map_words, table)) < COLLAPSED)


def _gaps(before: Run, after: Run, table: str) -> Line | None:
    verdicts, figures = [], []
    for name in list(after.corpus.groupings)[:2]:
        old, new = (_gap(run, name, table) for run in (before, after))
        if old is None or new is None:
            continue
        if round(abs(new - old), 2) >= NOTICEABLE:
            verdicts.append(f"{name}s {'sharpen' if new > old else 'blur'}")
        figures.append(f"{name} {old:z.2f} → {new:z.2f}".replace("-", "−"))
    if not figures:
        return None
    verdict = " and ".join(verdicts) or "little changes"
    return verdict, f"Gap (same minus different): {', '.join(figures)}."


def _gap(run: Run, name: str, table: str) -> float | None:
    if name not in run.corpus.groupings:
        return None
    rows = run.latest.rows(np.arange(len(run.corpus.words)), table)
    cosines = group_cosines(rows, run.corpus.groupings[name].labels)
    return cosines.shown_gap if cosines else None


def _neighbours(before: Run, after: Run, table: str) -> Line | None:
    """A real text's clusters are found anew in each run, so their cosines do not compare."""
    words = [after.corpus.words[word] for word in after.corpus.map_words]
    shared = [word for word in words if word in before.corpus.ids]
    if len(shared) <= 2 * NEIGHBOURS:
        return None
    old, new = (
        nearest(run.latest.rows(np.array([run.corpus.ids[w] for w in shared]), table), NEIGHBOURS)
        for run in (before, after)
    )
    kept = (old[:, :, None] == new[:, None, :]).sum() / len(shared)
    return (
        f"words keep {kept:.1f} of their {NEIGHBOURS} nearest neighbours",
        "That is the mean over the map's words. Another seed would change some too.",
    )


def _spelled(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value:g}".replace("-", "−")
    return "automatic" if value is None else CHOICE_NAMES.get(value, str(value)[:30] or "none")
