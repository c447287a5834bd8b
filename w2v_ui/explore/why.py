"""Why two words are close: the contexts that they share, with sentences that show it."""

import streamlit as st

from w2v_core.numerals import printed
from w2v_core.queries.contexts import SharedContext, shared_contexts
from w2v_core.relatives.spellings import pieces_by_source
from w2v_core.slurs import is_slur
from w2v_core.training.run import Run
from w2v_core.vectors import Vectors
from w2v_ui.explore import figures
from w2v_ui.explore.subject import Subject
from w2v_ui.state.remembering import remembered
from w2v_ui.widgets import charts

QUOTED, PIECES, LONGEST_SOURCE = 3, 7, 16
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
    found = pieces_by_source(vectors, word)
    shown = found[:PIECES]
    names = [
        max(each.pieces, key=len) + f" +{len(each.pieces) - 1}" * (len(each.pieces) > 1)
        for each in shown
    ]
    shares = [each.share for each in shown]
    texts = [printed(share, "z.0%") for share in shares]
    sources = [", ".join(source[:LONGEST_SOURCE] for source in each.sources) for each in shown]
    figures.bars(
        names,
        [{"values": shares, "texts": texts, "colours": [charts.ORANGE] * len(shown)}],
        (min(0, *shares), max(shares)),
        "share of the vector",
        [
            f"{' '.join(each.pieces)}: {text}, from {', '.join(each.sources)}"
            for each, text in zip(shown, texts, strict=True)
        ],
        key="pieces",
        title=f"The pieces that built “{word}”",
        columns={"learned from": sources},
    )
    note = "`<` and `>` mark a word's ends."
    if more := next((len(each.pieces) - 1 for each in shown if len(each.pieces) > 1), 0):
        note += f" Pieces from the same words share a bar: “+{more}” is {more} more."
    if rest := found[PIECES:]:
        note += f" The others give {sum(each.share for each in rest):z.0%}."
    st.caption(f"{note} Pieces know only spelling, so a look-alike can mislead.")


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
