"""Give each use of a word its vector in every layer. The transformer runs in a worker process."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.context import stored
from w2v_core.context.uses import MOST_USES, Use
from w2v_core.cosines import unit
from w2v_core.errors import InputError
from w2v_core.memory import BUDGET, reserved
from w2v_core.slurs import is_slur
from w2v_core.steps import Progress, Steps
from w2v_core.vectors import Match, highest
from w2v_core.workers import Caps, Workers

MOST_PIECES, MOST_PIECES_A_WORD = 1600, 12  # the uses share the first, which bounds the time
MOST_EACH_SIDE = 100
NEIGHBOURS = 6
NEEDED_BYTES = 450_000_000
CAPS = Caps(seconds=60, nbytes=2 * NEEDED_BYTES)
LABEL = "The transformer is reading"
WORKERS = Workers(1, patience=5, idle_bytes=CAPS.nbytes, failure="The transformer failed ({}).")

_under_way: set[object] = set()


@dataclass(frozen=True, eq=False)
class Placed:
    uses: tuple[Use, ...]
    vectors: Floats  # layer, use, number. Layer 0 is the table
    pieces: tuple[str, ...]  # of the word. Where there are several, its vector is their mean
    table_rows: int
    table_neighbours: tuple[Match, ...]

    @property
    def nbytes(self) -> int:
        return self.vectors.nbytes


def place(uses: Sequence[Use]) -> Steps[Placed]:
    if not 1 <= len(uses) <= MOST_USES:
        raise InputError(f"Give 1 to {MOST_USES} uses of the word, not {len(uses)}.")
    reading = WORKERS.run(CAPS, LABEL, read, stored.folder(), tuple(uses))
    if not (WORKERS.idle or _under_way):  # there is one copy, however many ask for it
        reading = reserved(NEEDED_BYTES, "The transformer", "Try again later.", reading)
    _under_way.add(reading)
    try:
        return (yield from reading)
    finally:
        _under_way.discard(reading)


def unload() -> bool:
    """Free the transformer's memory, unless it is at work. It loads again in a second."""
    was_loaded = bool(WORKERS.idle)
    WORKERS.close()
    return was_loaded


BUDGET.reclaimers.insert(0, unload)


def read(folder: Path, uses: tuple[Use, ...]) -> Steps[Placed]:
    """What the worker process does."""
    from w2v_core.context.transformer import LAYERS

    yield Progress(0, "Loading the transformer")
    model, tokenizer, lengths = load(folder)
    first, last, unknown = map(tokenizer.token_to_id, ("[CLS]", "[SEP]", "[UNK]"))

    def pieces(text: str) -> list[int]:
        text = text.strip("…")
        return tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids

    reach = min(MOST_PIECES // (2 * len(uses)), MOST_EACH_SIDE)
    sentences, spans, start = [], [], 0
    for use in uses:
        before = [first, *pieces(use.before)[-reach:]]
        word = pieces(use.word)
        if unknown in word or not 1 <= len(word) <= MOST_PIECES_A_WORD:
            raise InputError(
                f"The transformer cannot spell “{use.word[:60]}” from its pieces. "
                "It learned from English, so try an English word."
            )
        sentences.append([*before, *word, *pieces(use.after)[:reach], last])
        spans.append(slice(start + len(before), start + len(before) + len(word)))
        start += len(sentences[-1])

    layers = []
    for n, tokens in enumerate(model.read(sentences)):
        yield Progress(n / LAYERS, LABEL)
        layers.append([tokens[span].mean(axis=0) for span in spans])

    spelled = tuple(tokenizer.decode_tokens(pieces(uses[0].word)))
    cosines = model.table @ unit(layers[0][0]) / lengths
    near = [Match(tokenizer.id_to_token(int(i)), float(cosines[i])) for i in highest(cosines, 500)]
    near = [m for m in near if m.word.isalpha() and not (m.word in spelled or is_slur(m.word))]
    return Placed(uses, np.array(layers), spelled, len(model.table), tuple(near[:NEIGHBOURS]))


class Loaded(NamedTuple):
    model: Any
    tokenizer: Any
    lengths: Floats  # of the table's rows


@functools.lru_cache(maxsize=1)
def load(folder: Path) -> Loaded:
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    from w2v_core.context.transformer import Transformer

    try:
        tokenizer = Tokenizer.from_file(folder / stored.TOKENIZER)
        tokenizer.padding = tokenizer.truncation = None
        weights = load_file(folder / stored.WEIGHTS, backend="pread")  # a map would count twice
        model = Transformer({name.removeprefix("distilbert."): w for name, w in weights.items()})
        list(model.read([[0]]))  # which fails if a weight is missing, or of another shape
    except Exception as error:
        raise InputError(
            f"The transformer's files are damaged, or are not those of {stored.REPOSITORY}. "
            "Replace them."
        ) from error
    return Loaded(model, tokenizer.compile(), np.sqrt(np.vecdot(model.table, model.table)))
