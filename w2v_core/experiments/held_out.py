"""Overfitting: the loss on sentences that the model trains on, against sentences it never sees.

Both losses come from the torch definition, on pairs and negatives that are drawn once. So the two
curves differ only in their sentences, and a curve moves only because the model does.
"""

from dataclasses import dataclass, replace

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import InputError
from w2v_core.settings import Resolved, Settings
from w2v_core.steps import Progress, Steps
from w2v_core.training.models import build_model, engine_of, model_of, resolve
from w2v_core.training.run import Run, Snapshot
from w2v_core.training.sampling import draw_negatives, examples, keep_probability

HELD_OUT_SHARE = 0.2
FEWEST_SENTENCES = 5
SNAPSHOTS = 36
SCORED_TOKENS, SCORED_PAIRS, BATCH = 30_000, 8_000, 1_000
CLEAR_RISE = 0.02  # of the lowest held-out loss; less than this could be the luck of the sample

Examples = tuple[Ints, Ints, Ints]  # inputs, targets, negatives


@dataclass(frozen=True, eq=False)
class HeldOut:
    epochs: Floats
    training: Floats
    held_out: Floats
    training_sentences: int
    held_out_sentences: int
    unseen_share: float  # of held-out tokens: their words are never trained, so are not scored

    @property
    def best(self) -> int:
        return int(np.argmin(self.held_out))

    @property
    def overfits(self) -> bool:
        """Whether training went on improving its own loss while the other grew worse."""
        worse = self.held_out[-1] > self.held_out[self.best] * (1 + CLEAR_RISE)
        return bool(worse and self.training[-1] < self.training[self.best])


def split(corpus: Corpus, share: float, seed: int) -> tuple[Corpus, Corpus]:
    """A fifth of the sentences are held out, and `share` of the others are trained on."""
    count = corpus.sentence_count
    if count < FEWEST_SENTENCES:
        raise InputError(
            f"Holding sentences out takes at least {FEWEST_SENTENCES}, and this text has {count}. "
            "Use a longer text, or one with sentence ends."
        )
    places = np.random.default_rng(seed).permutation(count) - round(count * HELD_OUT_SHARE)
    trained = (places >= 0) & (places < max(1, round(share * (places.max() + 1))))
    return corpus.subset(trained), corpus.subset(places < 0)


def why_not(settings: Settings) -> str:
    """Empty if this model has a loss on held-out sentences."""
    model = model_of(settings)
    if model.predicts:
        return ""
    return (
        f"This scores how well a model predicts sentences that it never saw. {model.title} "
        "predicts nothing: it works from one table of counts."
    )


def held_out_losses(corpus: Corpus, settings: Settings, share: float = 1.0) -> Steps[HeldOut]:
    """Automatic settings follow the whole corpus, so that `share` changes nothing but the text."""
    if reason := why_not(settings):
        raise InputError(reason)
    training, held_out = split(corpus, share, settings.seed)
    run = Run(training, resolve(settings, corpus), SNAPSHOTS, always_whole=True)
    yield Progress(0.0, "Drawing pairs to score")
    samples = [_examples(part, training.counts, run.settings) for part in (training, held_out)]
    losses = {0.0: [mean_loss(run, run.latest, sample) for sample in samples]}
    steps = run.steps()
    while not run.done:
        yield next(steps, Progress(1.0, "Training"))
        if run.latest.progress not in losses:
            losses[run.latest.progress] = [mean_loss(run, run.latest, s) for s in samples]
    curves = np.array(list(losses.values()))
    return HeldOut(
        epochs=np.array(list(losses)) * run.settings.epochs,
        training=curves[:, 0],
        held_out=curves[:, 1],
        training_sentences=training.sentence_count,
        held_out_sentences=held_out.sentence_count,
        unseen_share=float(np.mean(training.counts[held_out.tokens] == 0)),
    )


def mean_loss(run: Run, snapshot: Snapshot, examples: Examples) -> float:
    import torch

    torch.set_num_threads(1)
    model = build_model(run.settings, run.corpus.counts, snapshot.centre, snapshot.context)
    batches = zip(*(torch.tensor(part).split(BATCH) for part in examples), strict=True)
    with torch.no_grad():
        total = sum(float(sum(model.loss(*batch))) * len(batch[0]) for batch in batches)
    return total / len(examples[0])


def _examples(part: Corpus, counts: Ints, settings: Resolved) -> Examples:
    """Pairs from some sentences, thinned and given negatives by the counts of the training text."""
    keep = keep_probability(counts, settings.subsample) * (counts > 0)
    every = int(keep[part.tokens].sum() // SCORED_TOKENS) + 1
    part = part.subset(np.arange(part.sentence_count) % every == 0)
    kept = np.random.default_rng(settings.seed).random(len(part.tokens)) < keep[part.tokens]
    offsets = np.concatenate([[0], np.cumsum(kept)])[part.offsets]
    if np.diff(offsets).max() < 2:
        raise InputError(
            "Too few trained words meet in these sentences to score them. "
            "Train on more of the text, or subsample less."
        )
    limit = 2 * SCORED_TOKENS  # a text may be a few enormous sentences
    thinned = replace(part, tokens=part.tokens[kept][:limit], offsets=offsets.clip(max=limit))
    radius = engine_of(settings).smallest_radius(settings)
    inputs, targets = examples(thinned, settings.replace(subsample=0), radius, settings.seed)
    inputs, targets = inputs[:SCORED_PAIRS], targets[:SCORED_PAIRS]
    size = (len(targets), settings.k)
    return inputs, targets, draw_negatives(counts, settings.exponent, size, settings.seed)
