"""Skip-gram against CBOW: the time each takes, and how well each places rare and frequent words.

Quality needs words that are known to belong together. Where a text has none, some are made:
half the uses of a word, chosen at random, are given to a twin. Twins mean exactly the same, so
quality is the share of them that find their own twin nearest.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.corpus.corpus import Corpus
from w2v_core.errors import InputError
from w2v_core.grouping import NO_GROUP, Grouping
from w2v_core.measures.quality import by_frequency, gap, score_groups
from w2v_core.measures.retraining import sample
from w2v_core.settings import Resolved, Settings, later_seed
from w2v_core.steps import Steps, as_part
from w2v_core.theory.variants import variant
from w2v_core.training.run import Run

ARCHITECTURES = ("skipgram", "cbow")
TWINS = "twins"
ALL = "all"  # in place of "rare" and "frequent", where the words are equally common
MOST_TWINS = 100  # of each kind, rare and frequent
FEWEST_USES = 10  # before the split


@dataclass(frozen=True, eq=False)
class Contest:
    """Each table has a row for skip-gram, a row for CBOW, and a column for each seed."""

    seconds: Floats
    quality: dict[tuple[str, str], Floats]  # by grouping, and "rare", "frequent" or ALL


def contenders(settings: Resolved, rates: Mapping[str, float], seeds: int) -> list[Settings]:
    """They take turns, so that a busy moment on the machine slows both."""
    return [
        variant(
            settings,
            architecture=name,
            learning_rate=rates[name],
            seed=later_seed(settings.seed, n),
            workers=1,
        )
        for n in range(seeds)
        for name in ARCHITECTURES
    ]


def contest(
    corpus: Corpus, entries: Sequence[Settings], groupings: Mapping[str, Grouping]
) -> Steps[Contest]:
    """A long text is sampled. Without a grouping that can be split in two, twins are used."""
    text = sample(corpus)
    halves = {
        (name, half): labels
        for name, grouping in groupings.items()
        if _can_be_halved(grouping.labels)
        for half, labels in (
            by_frequency(grouping.labels, corpus.counts) or {ALL: grouping.labels}
        ).items()
    }
    if not halves:
        text, halves[TWINS, "rare"], halves[TWINS, "frequent"] = with_twins(text)
    results = []
    for n, entry in enumerate(entries):
        run = Run(text, entry, snapshots=2)
        share = n / len(entries), (n + 1) / len(entries)
        yield from as_part(run.steps(), *share, f"Run {n + 1} of {len(entries)}")
        rows = run.latest.centre
        scores = [
            score_groups(rows, half, text.counts).purity if name == TWINS else gap(rows, half)
            for (name, _), half in halves.items()
        ]
        results.append([run.seconds, *scores])
    seconds, *quality = np.array(results).reshape(-1, len(ARCHITECTURES), 1 + len(halves)).T
    return Contest(seconds, dict(zip(halves, quality, strict=True)))


def _can_be_halved(labels: Ints) -> bool:
    """Each half needs two words of one group, and a word of another."""
    sizes = np.bincount(labels[labels != NO_GROUP])
    return bool(np.count_nonzero(sizes >= 2) >= 2 and sizes.max() >= 4)


def with_twins(corpus: Corpus) -> tuple[Corpus, Ints, Ints]:
    """The text with twins in it, and group labels that pair up the rare and the frequent ones."""
    by_count = np.argsort(-corpus.counts, kind="stable")
    usable = by_count[corpus.counts[by_count] >= FEWEST_USES]
    each, size = min(MOST_TWINS, len(usable) // 3), len(corpus.words)
    if each < 2:
        raise InputError("Too few words are repeated to compare rare with frequent. Add more text.")
    # The very commonest words are mostly subsampled away, and say little about meaning.
    frequent, rare = usable[each : 2 * each], usable[len(usable) - each :]
    split = np.concatenate([rare, frequent])
    twin_of = np.arange(size, dtype=np.int32)
    twin_of[split] = size + np.arange(len(split))
    heads = np.random.default_rng(0).integers(2, size=len(corpus.tokens), dtype=bool)
    tokens = np.where(heads, twin_of[corpus.tokens], corpus.tokens)
    words = corpus.words + tuple(f"{corpus.words[i]} (twin)" for i in split)

    def pair_up(ids: Ints) -> Ints:
        labels = np.full(len(words), NO_GROUP)
        labels[ids] = labels[twin_of[ids]] = np.arange(len(ids))
        return labels

    return Corpus(corpus.name, words, tokens, corpus.offsets), pair_up(rare), pair_up(frequent)
