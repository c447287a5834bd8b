"""After a head start: what was borrowed, and which words this text moved furthest."""

import html
from functools import partial

import streamlit as st

from w2v_core import english
from w2v_core.arrays import Ints
from w2v_core.measures.moves import Move, MoveVerdict, furthest_moved
from w2v_core.start_file import ENGLISH, RANDOM
from w2v_core.training.head_start import is_borrowed
from w2v_core.training.run import Run
from w2v_ui.paths import ASSETS
from w2v_ui.state.remembering import remembered
from w2v_ui.state.visitor import me
from w2v_ui.widgets import escaped, start_picker, trust

STYLE = (ASSETS / "moves.css").read_text(encoding="utf-8")
SHOWN_MOVES = 8


def say_what_is_borrowed(run: Run) -> None:
    corpus, start = run.corpus, run.settings.start
    if start == RANDOM:
        return
    borrowed = remembered(run, "borrowed", None, lambda: is_borrowed(corpus.words, start))
    known, words = int(borrowed[corpus.map_words].sum()), len(corpus.map_words)
    text = (
        f"**Head start:** {known:,} of the map's {words:,} words are borrowed from {_lender(run)}"
    )
    if known < words:
        text += f", and {words - known:,} guessed from context"
    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        st.markdown(f"{text}.", width="content")
        if me().shows("start"):
            back = partial(me().change, start=RANDOM)
            st.button("Start from random", icon=":material/undo:", type="tertiary", on_click=back)
    if start == ENGLISH and not corpus.synthetic and not english.is_english(corpus):
        start_picker.offer(corpus)


def show_moves(run: Run) -> None:
    if run.settings.start == RANDOM:
        return
    st.subheader("What this text moved furthest", anchor=False)
    verdict = trust.verdict_on(run)
    confirmed = isinstance(verdict, MoveVerdict) and verdict.grade != "poor"
    among = verdict.held if verdict and confirmed else None
    find = partial(furthest_moved, run, SHOWN_MOVES, among)
    if not run.done:
        st.caption("The words appear when training ends.")
    elif moves := remembered(run, "moves", confirmed, find):
        st.caption(
            "Only moves that separate halves of the text agree on are listed."
            if confirmed
            else "No check has confirmed these moves, so they may be luck."
        )
        st.html(f"<style>{STYLE}</style>{_table(run, moves)}")
    else:
        st.caption("None of the borrowed words on the map has a move to show.")
    if run.settings.start == ENGLISH:
        st.caption(f"The head start is general English. {english.CREDIT}")


def _lender(run: Run) -> str:
    if run.settings.start == ENGLISH:
        return "general English"
    return escaped.markdown(run.settings.start)


def _table(run: Run, moves: list[Move]) -> str:
    def spelled(ids: Ints | list[int]) -> str:
        return ", ".join(f"<bdi>{html.escape(run.corpus.words[i])}</bdi>" for i in ids)

    rows = "".join(
        f'<tr><th>{spelled([move.id])}</th><td><div class="bar" role="img" '
        f'aria-label="{move.distance:.2f} lengths of a typical vector" '
        f'style="width: {move.distance / (moves[0].distance or 1):.0%}"></div></td>'
        f"<td>{spelled(move.before)}</td><td>{spelled(move.after)}</td></tr>"
        for move in moves
    )
    names = "Word", "How far", "Nearest on the map at the start", "Nearest now"
    heads = "".join(f"<th>{name}</th>" for name in names)
    return f'<table class="moves"><thead><tr>{heads}</tr></thead><tbody>{rows}</tbody></table>'
