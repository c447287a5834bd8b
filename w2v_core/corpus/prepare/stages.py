"""The stages of preparation, in order: tokens, filters, phrases, and the minimum count."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np

from w2v_core.corpus import sizes
from w2v_core.corpus.prepare.filters import apply_filters
from w2v_core.corpus.prepare.phrases import (
    DISCOUNT,
    NAME_ALLOWANCE,
    RAREST_PHRASE,
    Candidates,
    default_threshold,
    find_candidates,
    glue,
)
from w2v_core.corpus.prepare.receipt import Receipt
from w2v_core.corpus.prepare.stream import Stream
from w2v_core.corpus.prepare.tokens import Tokens, tokenise
from w2v_core.errors import InputError
from w2v_core.reading.documents import Reading
from w2v_core.settings import Settings
from w2v_core.steps import Steps, as_part, finish

T = TypeVar("T")


class Stages:
    """Remembers each stage in `done`, so that a changed setting redoes only what follows it."""

    def __init__(self, done: dict[str, Any]) -> None:
        self.done = done
        self.key: tuple[Hashable, ...] = ()

    def run(self, work: Callable[..., Steps[T]], *inputs: Any, **chosen: Hashable) -> Steps[T]:
        """A stage sees no setting but those in `chosen`, so they and all earlier ones key it."""
        self.key += tuple(chosen.items())
        last = self.done.get(work.__name__)
        if not last or last[0] != self.key:
            last = self.done[work.__name__] = self.key, (yield from work(*inputs, **chosen))
        return last[1]


def prepare(reading: Reading, settings: Settings) -> Steps[Receipt]:
    """Every stage up to the minimum count."""
    stages, texts = Stages(reading.prepared), [document.text for document in reading.documents]
    tokenising = stages.run(tokenise, texts, at_spaces=settings.tokens == "spaces")
    tokens = yield from as_part(tokenising, 0, 0.6)
    return (yield from as_part(filter_and_glue(tokens, settings, stages), 0.6, 1))


def filter_and_glue(tokens: Tokens, settings: Settings, stages: Stages) -> Steps[Receipt]:
    filters = stages.run(
        apply_filters,
        tokens,
        lowercase=settings.lowercase,
        numbers=settings.numbers,
        stop_words=settings.stop_words,
    )
    filtering = yield from as_part(filters, 0, 0.2)
    stream = filtering.stream
    threshold = settings.phrase_threshold or default_threshold(len(tokens.ids))
    min_count = settings.min_count or sizes.min_count(len(stream.ids))
    candidates: list[Candidates] = []
    if settings.phrases:
        least = threshold / NAME_ALLOWANCE if tokens.lean else 0  # the page lists the misses too
        first = yield from as_part(stages.run(find_candidates, stream, least=least), 0.2, 0.55)
        uses = max(min_count, DISCOUNT + 1, round(RAREST_PHRASE * len(stream.ids)))
        gluing = stages.run(
            glue_passes, stream, first, passes=settings.phrases, threshold=threshold, uses=uses
        )
        stream, candidates = yield from as_part(gluing, 0.55, 1)
    return Receipt(tokens, settings, filtering, stream, candidates, min_count, threshold)


def glue_passes(
    stream: Stream, first: Candidates, passes: int, threshold: float, uses: int
) -> Steps[tuple[Stream, list[Candidates]]]:
    """Glue pairs that have so many uses, then pairs that hold a new phrase, and so on."""
    candidates, found = [], first
    for done in range(passes):
        start, middle, end = ((done + part) / passes for part in (0, 0.5, 1))
        if done:
            found = yield from as_part(find_candidates(stream, len(found.words)), start, middle)
        candidates.append(found.used_at_least(uses))
        stream = yield from as_part(glue(stream, candidates[-1], threshold), middle, end)
    return stream, candidates


def without_rare_words(name: str, receipt: Receipt) -> Stream:
    """What trains. Its words are numbered commonest first, ties in alphabetical order."""
    check_trainable(name, receipt)
    stream = receipt.stream
    common = np.flatnonzero(stream.counts >= receipt.min_count).tolist()
    by_spelling = np.array(sorted(common, key=stream.words.__getitem__))
    stream = stream.only(by_spelling[np.argsort(-stream.counts[by_spelling], kind="stable")])
    if np.diff(stream.offsets).max() < 2:
        raise InputError(
            f"In {name}, no two words that are used {receipt.min_count} times or more "
            "share a sentence. Lower the minimum count, or add more text."
        )
    return stream


def check_trainable(name: str, receipt: Receipt) -> None:
    """Say why a text has nothing to teach, if it has not."""
    most_uses = receipt.stream.counts.max(initial=0)
    if not receipt.read:
        problem = "has no words, only punctuation or symbols. Choose a text with sentences."
    elif not most_uses:
        problem = "has no words left. Shorten the stop list, or keep numbers."
    elif receipt.read == len(receipt.tokens.documents):
        problem = (
            "has one word to a line or sentence, so no word has a context. "
            "Use running text, or put each sentence on one line."
        )
    elif most_uses == 1 and receipt.settings.min_count != 1:
        problem = (
            "uses every word only once, and a word is learned from its repeated uses. "
            "Add more text, or set the minimum count to 1."
        )
    elif np.count_nonzero(receipt.stream.counts) < 2:
        problem = "has only one word, over and over. Choose a text with sentences."
    elif np.count_nonzero(receipt.stream.counts >= receipt.min_count) < 2:
        problem = (
            f"has fewer than two words that are used {receipt.min_count} times or more. "
            "Lower the minimum count, or add more text."
        )
    else:
        return
    raise InputError(f"{name} {problem}")


def warm_up() -> None:
    """Compile the loops, or load them from numba's cache, so that no upload has to wait."""
    tokens = finish(tokenise(["a b " * 2 * DISCOUNT]))
    finish(filter_and_glue(tokens, Settings(phrase_threshold=1.0), Stages({})))
