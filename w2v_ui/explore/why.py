"""Why two words are close: the contexts that they share, with sentences that show it."""

import streamlit as st

from w2v_core.queries.contexts import SharedContext, shared_contexts
from w2v_core.slurs import is_slur
from w2v_core.training.run import Run
from w2v_core.vectors import Vectors
from w2v_ui.explore import figures
from w2v_ui.explore.subject import Subject
from w2v_ui.state.remembering import remembered
from w2v_ui.widgets import charts

QUOTED, PIECES = 3, 10
COLOURS = (charts.BLUE, charts.ORANGE)


def explain(subject: Subject, run: Run, pair: tuple[str, str], is_example: bool) -> None:
    window, (first, second) = run.settings.window, map(subject.vectors.find, pair)
    within = f"within {window} word{'s' * (window > 1)} of both"
    contexts = remembered(
        subject, "contexts", pair, lambda: shared_contexts(run.corpus, first, second, window)
    )
    if is_example:
        contexts = [c for c in contexts if not any(map(is_slur, [c.word, *c.quotes]))]
    if not contexts:
        st.info(
            f"No word turns up {within} more often than chance. "
            "If they are close, it is through a longer chain of words, or by luck."
        )
        return
    chart, quotes = st.columns(2, gap="medium")
    with chart:
        _draw_contexts(pair, contexts)
        st.caption(
            "Words end up close when they keep the same company. "
            f"These turn up {within}, counted in the text itself."
        )
    quotes.html(_quotations(pair, contexts[:QUOTED]))


def explain_built(vectors: Vectors, word: str) -> None:
    """A word that was never read has no contexts. Its pieces are the reason instead."""
    pieces = vectors.spell(word)
    seen = [piece for piece in pieces if piece.words]
    shown = sorted(seen, key=lambda piece: -piece.share)[:PIECES]
    shares = [100 * piece.share for piece in shown]
    sources = [", ".join(vectors.words_with(piece.text, 2)) for piece in shown]
    series = {
        "name": "share",
        "values": shares,
        "texts": [f"{share:z.0f}%" for share in shares],
        "colours": [charts.BLUE] * len(shown),
    }
    names = [f"{piece.text} ({source})" for piece, source in zip(shown, sources, strict=True)]
    hints = [f"{piece.text} is in {piece.words:,} of the text's words" for piece in shown]
    limits, title = (min(0, *shares), max(1, *shares)), f"The pieces that built “{word}”"
    figures.bars(names, [series], limits, "share of the vector", hints, key="pieces", title=title)
    st.caption(
        f"The text has {len(seen)} of this word's {len(pieces)} pieces, "
        "in words such as those in brackets. `<` and `>` mark a word's ends. "
        "Pieces know only spelling, so a look-alike can mislead."
    )


def _quotations(pair: tuple[str, str], contexts: list[SharedContext]) -> str:
    """Each sentence once, with all the words that it was chosen for marked."""
    cards: dict[str, tuple[str, str, list[str]]] = {}
    for context in contexts:
        quoted = zip(pair, context.quotes, context.sources, COLOURS, strict=True)
        for word, sentence, source, colour in quoted:
            cards.setdefault(sentence, (colour, source, []))[2].extend([word, context.word])
    return "".join(
        figures.card(figures.quotation(sentence, marked, source), colour)
        for sentence, (colour, source, marked) in cards.items()
    )


def _draw_contexts(pair: tuple[str, str], contexts: list[SharedContext]) -> None:
    series = [
        {
            "name": f"near {word}",
            "values": lifts,
            "texts": [f"{lift:,.{int(lift < 10)}f}×" for lift in lifts],
            "colours": [colour] * len(contexts),
        }
        for word, colour, lifts in zip(
            pair, COLOURS, zip(*(c.lifts for c in contexts), strict=True), strict=True
        )
    ]
    hints = [
        f"{c.word}: sightings near {pair[0]} {c.counts[0]:,}, near {pair[1]} {c.counts[1]:,}"
        for c in contexts
    ]
    limits = (0, max(max(context.lifts) for context in contexts))
    words, measure = [context.word for context in contexts], "times more often than chance"
    title = f"Words that turn up near both “{pair[0]}” and “{pair[1]}”"
    figures.bars(words, series, limits, measure, hints, key="shared_contexts", title=title)
