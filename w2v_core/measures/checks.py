"""Six sanity checks for a word2vec implementation, each with the numbers behind its verdict.

Four look at the model and the sampler before training, and two at the result. A broken model
can pass most of them, which is worth seeing.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from w2v_core.corpus.corpus import Corpus
from w2v_core.cosines import GroupCosines, group_cosines
from w2v_core.numerals import printed
from w2v_core.start_file import RANDOM
from w2v_core.steps import Progress, Steps
from w2v_core.training.models import build_model
from w2v_core.training.run import Run, Snapshot
from w2v_core.training.sampling import draw_negatives
from w2v_core.training.start import first_snapshot

NO_STRUCTURE = 0.2  # an untrained mean cosine is nearer to 0 than this
CLEAR_GAP = 0.2
CLEAR_GAP_IN_REAL_TEXT = 0.03  # whose labels say only part of what a word means
CLEAR_FALL = 0.02  # of the untrained loss
BATCH = 7
ONE_NUMBER, BOTH_TABLES = "The loss is one number", "The gradient reaches both tables"
DRAWS, MOST_OFF = 100_000, 0.01  # luck alone is that far off less than once in 10⁸ tries


@dataclass(frozen=True)
class Check:
    name: str
    passed: bool | None  # None if it does not apply, as when the corpus has no groups to judge by
    text: str
    numbers: dict[str, float]
    fooled_by: str = ""  # why a pass proves nothing here


def check_run(run: Run, corpus: Corpus) -> Steps[list[Check]]:
    """Check a run that has ended against the corpus's groups. One that blew up fails two checks."""
    yield Progress(0.0, "Checking")  # importing torch can take seconds
    start = first_snapshot(corpus, run.settings)
    scalar_loss, both_tables = _one_batch(run, start)
    return [
        scalar_loss,
        _no_structure_at_first(run, corpus, start),
        _negatives_follow_the_counts(run),
        _loss_falls(run),
        _groups_form(run, corpus),
        both_tables,
    ]


def _one_batch(run: Run, start: Snapshot) -> tuple[Check, Check]:
    if not run.model.predicts:
        reason = f"{run.model.title} reads no batches of pairs"
        return Check(ONE_NUMBER, None, reason, {}), Check(BOTH_TABLES, None, reason, {})
    import torch

    model = build_model(run.settings, run.corpus.counts, start.centre, start.context)
    words = torch.arange(BATCH + 1) % len(run.corpus.words)
    positive, negative = model.loss(words[:-1], words[1:], torch.tensor(_negatives(run, BATCH)))
    loss = positive + negative
    loss.backward()
    centre, context = (
        0.0 if table.weight.grad is None else table.weight.grad.norm().item()
        for table in (model.centre, model.context)
    )
    return (
        Check(
            ONE_NUMBER,
            loss.dim() == 0 and bool(loss.isfinite()),
            f"{loss.item():.3f} for a batch of {BATCH} pairs",
            {"loss": loss.item(), "dimensions": loss.dim()},
        ),
        Check(
            BOTH_TABLES,
            centre > 0 and context > 0,
            f"its length is {centre:.2g} in the centre table, {context:.2g} in the context table",
            {"centre": centre, "context": context},
            "they are one" if model.centre.weight is model.context.weight else "",
        ),
    )


def _no_structure_at_first(run: Run, corpus: Corpus, start: Snapshot) -> Check:
    name = "There is no structure before training"
    if run.settings.start != RANDOM:
        return Check(name, None, "a head start is meant to have some", {})
    return _about_cosines(name, corpus, start, lambda both: max(map(abs, both)) < NO_STRUCTURE)


def _negatives_follow_the_counts(run: Run) -> Check:
    name = "Negatives are drawn, by count^exponent"
    if not run.model.draws_negatives:
        return Check(name, None, "this model draws no negatives", {})
    if run.settings.k == 0:
        return Check(name, False, "at k = 0 none are drawn", {})
    counts, exponent = run.corpus.counts, run.settings.exponent
    drawn = np.bincount(_negatives(run, DRAWS // run.settings.k).ravel(), minlength=len(counts))
    # Worked out afresh, so that a slip in the sampler's own formula shows. Running totals are
    # compared (the Kolmogorov–Smirnov distance), because most single words are seldom drawn.
    due = np.where(counts > 0, np.maximum(counts, 1.0) ** exponent, 0)
    off = float(np.abs(np.cumsum(drawn / drawn.sum() - due / due.sum())).max())
    text = f"the shares of {drawn.sum():,} draws are off by at most {off:.1%}"
    return Check(name, off < MOST_OFF, text, {"off": off})


def _loss_falls(run: Run) -> Check:
    name, first, last = "The loss falls", run.snapshots[0].loss, run.latest.loss
    if not run.done:
        return Check(name, False, f"it blew up from {first:.3f}", {"first": first})
    return Check(
        name,
        last < (1 - CLEAR_FALL) * first,
        f"from {first:.3f} to {last:.3f}",
        {"first": first, "last": last},
    )


def _groups_form(run: Run, corpus: Corpus) -> Check:
    """Any known grouping will do: a narrow window sorts words by role, and a wide one by topic."""
    name = "Words of one group end up closer than others"
    if not run.done:
        return Check(name, False, "training blew up", {})
    clear = CLEAR_GAP if corpus.synthetic else CLEAR_GAP_IN_REAL_TEXT
    return _about_cosines(name, corpus, run.latest, lambda cosines: cosines.gap > clear)


def _about_cosines(
    name: str, corpus: Corpus, snapshot: Snapshot, passes: Callable[[GroupCosines], bool]
) -> Check:
    """Judge the grouping that the vectors follow best."""
    found = {
        kind: cosines
        for kind, grouping in corpus.groupings.items()
        if (cosines := group_cosines(snapshot.centre, grouping.labels))
    }
    if not found:
        return Check(name, None, "this corpus has no known groups", {})
    kind, cosines = max(found.items(), key=lambda item: item[1].gap)
    same, different = (printed(cosine, "+z.2f") for cosine in cosines)
    text = f"cosine {same} within a {kind}, {different} between {kind}s"
    return Check(name, passes(cosines), text, cosines._asdict())


def _negatives(run: Run, pairs: int) -> np.ndarray:
    settings = run.settings
    return draw_negatives(run.corpus.counts, settings.exponent, (pairs, settings.k), settings.seed)
