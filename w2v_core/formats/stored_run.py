"""A run, to and from the parts of a project file.

The token ids go with it, so its vectors stay right if a later release prepares the text otherwise.
"""

from dataclasses import replace

import numpy as np

from w2v_core.corpus.corpus import Corpus
from w2v_core.formats.project_file import Contents, StoredRun, StoredSnapshot
from w2v_core.grouping import NO_GROUP, Grouping
from w2v_core.settings import Settings
from w2v_core.training.models import model_of, resolve
from w2v_core.training.run import Run, Snapshot

WHOLE_PAST_BYTES = 4_000_000  # a larger past is kept for the map's words only, at half precision
HALF_LIMIT = np.finfo(np.float16).max


def store(run: Run) -> tuple[StoredRun, dict[str, np.ndarray]]:
    """The run as far as it has got. Its latest tables are kept exactly."""
    corpus, latest = run.corpus, run.latest
    past = [s for s in list(run.snapshots) if s.words_seen < latest.words_seen]
    is_small = len(past) * latest.nbytes <= WHOLE_PAST_BYTES
    snapshots = [*(s if is_small else s.only(corpus.map_words) for s in past), latest]
    arrays = {name: getattr(corpus, name) for name in ("tokens", "offsets", "counts", "map_words")}
    for n, grouping in enumerate(corpus.groupings.values()):
        arrays[f"grouping/{n}"] = grouping.labels
    for n, snapshot in enumerate(snapshots):
        for name, table in {"centre": snapshot.centre, "context": snapshot.context}.items():
            is_exact = is_small or snapshot is latest
            half = None if is_exact else table.clip(-HALF_LIMIT, HALF_LIMIT).astype(np.float16)
            arrays[f"{name}/{n}"] = table if half is None else half
    if latest.pieces is not None:
        arrays["pieces"] = latest.pieces
    described = [
        StoredSnapshot(
            s.progress, s.words_seen, float(s.positive_loss), float(s.negative_loss), s.ids is None
        )
        for s in snapshots
    ]
    names = {name: list(grouping.names) for name, grouping in corpus.groupings.items()}
    about = corpus.name, corpus.caption, corpus.synthetic, list(corpus.words), names
    return StoredRun(*about, run.settings.values(), described, len(past), run.seconds), arrays


def restore(contents: Contents, chosen: Settings, prepared: Corpus | None) -> Run:
    """`prepared` is the text as it is prepared today. It is used if it is what was trained on."""
    stored = contents.manifest.run
    with contents.checking():
        corpus = _corpus(contents)
        if prepared is not None and prepared.digest == corpus.digest:
            corpus = replace(prepared)
        ids = _within(contents.array("map_words", np.int64, -1), 0, len(corpus.words))
        if not all(snapshot.whole for snapshot in stored.snapshots):
            vars(corpus)["map_words"] = ids  # no other word has a past to play
        # Settings that came after the file take their defaults.
        settings = resolve(chosen, corpus).replace(**stored.settings | {"start": chosen.start})
        snapshots = []
        for n, each in enumerate(stored.snapshots):
            shape = len(corpus.words) if each.whole else len(ids), settings.dim
            tables = (contents.array(f"{t}/{n}", np.float32, *shape) for t in ("centre", "context"))
            moment = each.progress, each.words_seen, each.positive_loss, each.negative_loss
            snapshots.append(
                Snapshot(*moment, next(tables), next(tables), None if each.whole else ids)
            )
        latest = snapshots[stored.latest]
        if rows := model_of(settings).piece_rows(corpus):
            pieces = contents.array("pieces", np.float32, rows, settings.dim)
            latest = snapshots[stored.latest] = replace(latest, pieces=pieces)
    return Run.restored(corpus, chosen, settings, snapshots, latest, stored.seconds)


def _corpus(contents: Contents) -> Corpus:
    """Compiled code trusts these numbers, so each is checked."""
    stored, size = contents.manifest.run, len(contents.manifest.run.words)
    tokens = _within(contents.array("tokens", np.int32, -1), 0, size)
    offsets = contents.array("offsets", np.int64, -1)
    if (offsets[0], offsets[-1]) != (0, len(tokens)) or np.diff(offsets).min() < 0:
        raise ValueError
    groupings = {}
    for n, (name, groups) in enumerate(stored.groupings.items()):
        labels = contents.array(f"grouping/{n}", np.int32, size)
        groupings[name] = Grouping(tuple(groups), _within(labels, NO_GROUP, len(groups)))
    words = tuple(stored.words)
    return Corpus(
        stored.corpus, words, tokens, offsets, groupings, stored.caption, stored.synthetic
    )


def _within(numbers: np.ndarray, least: int, end: int) -> np.ndarray:
    if not least <= numbers.min() <= numbers.max() < end:
        raise ValueError
    return numbers
