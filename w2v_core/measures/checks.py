"""Six sanity checks for a word2vec implementation, each with the numbers behind its verdict.

Four look at the model and the sampler before training, and two at the result. A broken model
can pass most of them, which is worth seeing.
"""

from dataclasses import dataclass

import numpy as np

from w2v_core.corpus.corpus import Corpus
from w2v_core.cosines import GroupCosines, group_cosines
from w2v_core.steps import Progress, Steps
from w2v_core.training.models import build_model
from w2v_core.training.run import Run, Snapshot
from w2v_core.training.sampling import draw_negatives

NO_STRUCTURE = 0.2  # an untrained mean cosine is nearer to 0 than this
CLEAR_GAP = 0.2
CLEAR_FALL = 0.02  # of the untrained loss
BATCH = 7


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
    start = run.model.untrained(corpus, run.settings)
    scalar_loss, both_tables = _one_batch(run, start)
    return [
        scalar_loss,
        _no_structure_at_first(corpus, start),
        _negatives_are_words(run),
        _loss_falls(run),
        _groups_form(run, corpus),
        both_tables,
    ]


def _one_batch(run: Run, start: Snapshot) -> tuple[Check, Check]:
    import torch

    model = build_model(run.settings, run.corpus.counts, start.centre, start.context)
    words = torch.arange(BATCH + 1) % len(run.corpus.words)
    positive, negative = model.loss(words[:-1], words[1:], torch.tensor(_negatives(run)))
    loss = positive + negative
    loss.backward()
    centre, context = (
        0.0 if table.weight.grad is None else table.weight.grad.norm().item()
        for table in (model.centre, model.context)
    )
    return (
        Check(
            "The loss is one number",
            loss.dim() == 0 and bool(loss.isfinite()),
            f"{loss.item():.3f} for a batch of {BATCH} pairs",
            {"loss": loss.item(), "dimensions": loss.dim()},
        ),
        Check(
            "The gradient reaches both tables",
            centre > 0 and context > 0,
            f"its length is {centre:.2g} in the centre table, {context:.2g} in the context table",
            {"centre": centre, "context": context},
            "they are one" if model.centre.weight is model.context.weight else "",
        ),
    )


def _no_structure_at_first(corpus: Corpus, start: Snapshot) -> Check:
    cosines = _cosines(corpus, start)
    passed = cosines is not None and max(map(abs, cosines)) < NO_STRUCTURE
    return _about_cosines("There is no structure before training", passed, cosines)


def _negatives_are_words(run: Run) -> Check:
    name = "Each pair gets k negatives from the vocabulary"
    if not run.model.draws_negatives:
        return Check(name, None, "a softmax draws no negatives", {})
    negatives, k, words = _negatives(run), run.settings.k, len(run.corpus.words)
    valid = int(np.count_nonzero((negatives >= 0) & (negatives < words)))
    return Check(
        name,
        negatives.shape == (BATCH, k) and valid == BATCH * k,
        f"{BATCH} pairs at k = {k} need {BATCH * k} real words, and got {valid}",
        {"asked": BATCH * k, "drawn": valid},
        "" if k else "k is 0",
    )


def _loss_falls(run: Run) -> Check:
    name, first, last = "The loss falls", run.untrained_loss, run.latest.loss
    if not run.done:
        return Check(name, False, f"it blew up from {first:.3f}", {"first": first})
    return Check(
        name,
        last < (1 - CLEAR_FALL) * first,
        f"from {first:.3f} to {last:.3f}",
        {"first": first, "last": last},
    )


def _groups_form(run: Run, corpus: Corpus) -> Check:
    name = "Words of one topic end up closer than others"
    if not run.done:
        return Check(name, False, "training blew up", {})
    cosines = _cosines(corpus, run.latest)
    return _about_cosines(name, cosines is not None and cosines.gap > CLEAR_GAP, cosines)


def _about_cosines(name: str, passed: bool, cosines: GroupCosines | None) -> Check:
    if cosines is None:
        return Check(name, None, "this corpus has no known topics", {})
    same, different = (f"{cosine:+z.2f}".replace("-", "−") for cosine in cosines)
    text = f"cosine {same} within a topic, {different} between topics"
    return Check(name, passed, text, cosines._asdict())


def _cosines(corpus: Corpus, snapshot: Snapshot) -> GroupCosines | None:
    grouping = corpus.groupings.get("topic") or next(iter(corpus.groupings.values()), None)
    return group_cosines(snapshot.centre, grouping.labels) if grouping else None


def _negatives(run: Run) -> np.ndarray:
    settings = run.settings
    return draw_negatives(run.corpus.counts, settings.exponent, (BATCH, settings.k), settings.seed)
