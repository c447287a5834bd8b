"""The guided tour: a sentence, its window, a pull, a push and the map, all from the real run."""

from typing import Any

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.measures.over_time import neighbours
from w2v_core.training.run import Run
from w2v_ui.playground import slider_pictures
from w2v_ui.playground.slider_pictures import chip

Step = dict[str, Any]


def suits(run: Run) -> bool:
    return run.model.draws_negatives and run.settings.mistake == "none"


def steps(run: Run) -> list[Step]:
    """`lit` are words to pick out on the map. The first is joined to the others by `links`."""
    corpus, settings = run.corpus, run.settings
    sentence, middle = slider_pictures.example(corpus)
    around = np.delete(sentence, middle)[
        max(middle - settings.window, 0) : middle + settings.window
    ]
    centre = int(sentence[middle])
    partner = int(max(around, key=lambda word: (word != centre, word), default=centre))  # rarest
    words = [corpus.words[word] for word in sentence]
    word = words[middle]
    near = [corpus.words[i] for i in neighbours(run.latest, centre, "centre", 3)[0]]
    return [
        {
            "title": "A sentence",
            "text": f"The model sees only text: {corpus.sentence_count:,} sentences such as this "
            "one. It is never told what a word means.",
            "chips": [chip(each, "plain") for each in words],
            "lit": words,
        },
        {
            "title": "Its window",
            "text": f"Each word takes a turn at the centre. The words up to {settings.window} "
            f"away from “{word}” are its window: the company that it keeps.",
            "chips": slider_pictures.window(run)["chips"],
            "lit": [word, *(corpus.words[each] for each in around)],
            "slider": "window",
        },
        _pull(run, centre, partner),
        _push(run, centre, partner, sentence),
        {
            "title": "The map",
            "text": f"Training went through all {len(corpus.tokens):,} words like this, "
            f"{'once' if settings.epochs == 1 else f'{settings.epochs} times'}. Words in the same "
            f"company were pulled the same way. These ended up most like “{word}”:",
            "chips": [chip(each, "plain") for each in near],
            "replays": True,
        },
    ]


def _pull(run: Run, centre: int, partner: int) -> Step:
    word, other = run.corpus.words[centre], run.corpus.words[partner]
    before, after = guesses_round_a_step(run, centre, np.array([partner]))[:, 0]
    return {
        "title": "A pull",
        "text": f"The model guesses from their vectors whether “{other}” is real company for "
        f"“{word}”. It is, so both are nudged. One more pull would take this run's guess "
        f"{_from_to(before, after)}.",
        "chips": [chip(word, "centre"), chip("→ ←", "plain"), chip(other, "context")],
        "lit": [word, other],
        "links": "spokes",
    }


def _push(run: Run, centre: int, partner: int, sentence: Ints) -> Step:
    words, drawn = run.corpus.words, slider_pictures.drawn_negatives(run)
    step = {"title": "A push", "slider": "k"}
    if not len(drawn):
        text = "This run has no negatives, so nothing pushes words apart. Raise k to add some."
        return step | {"text": text, "chips": []}
    before, after = guesses_round_a_step(run, centre, np.append(partner, drawn))[:, 1:]
    # A word of the sentence can be drawn too, but would be a confusing example.
    most = int(np.argmax(before - after - np.isin(drawn, sentence)))
    return step | {
        "text": "Pulls alone would make all words alike. So each comes with pushes against random "
        f"words, the negatives. One push would take the guess for “{words[drawn[most]]}” "
        f"{_from_to(before[most], after[most])}.",
        "chips": [chip(words[centre], "centre"), chip("← →", "plain")]
        + [chip(words[each], "negative") for each in drawn],
        "lit": [words[centre], *(words[each] for each in drawn)],
        "links": "lines",
    }


def _from_to(before: float, after: float) -> str:
    """With as many decimals as it takes to show the change.

    >>> _from_to(0.228, 0.294), _from_to(0.0011, 0.0009)
    ('from 23% to 29%', 'from 0.11% to 0.09%')
    """
    for decimals in range(5):
        old, new = f"{before:.{decimals}%}", f"{after:.{decimals}%}"
        if old != new:
            return f"from {old} to {new}"
    return f"hardly any further than its {before:.0%}"


def guesses_round_a_step(run: Run, centre: int, others: Ints) -> Floats:
    """σ(v · u) for each other word, before and after one step. The first is the true context."""
    from w2v_core.training.fast.engine import sgd_step

    v, u = run.latest.centre[[centre]], run.latest.context[others]  # copies
    before = u @ v[0]
    sgd_step(v, u, 0, 0, np.arange(1, len(others)), run.settings.learning_rate)
    return (1 + np.tanh(np.array([before, u @ v[0]]) / 2)) / 2
