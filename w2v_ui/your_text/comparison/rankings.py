"""The words that differ most, as a list and as dots, beside the control."""

from collections.abc import Callable
from html import escape
from itertools import islice

import streamlit as st

from w2v_core.comparison import Comparison, figures, wording
from w2v_core.comparison.drawing import COLOURS
from w2v_core.slurs import is_slur
from w2v_ui.state.remembering import remembered
from w2v_ui.widgets import clickable, escaped, figure

LISTED, HEIGHT = 150, 400
ABOUT = {
    False: "A word is **used differently** when other words stand round it, however often it is "
    "used. Each dot is a word. It is *beyond chance* if random splits hardly ever give so clear a "
    "difference to any word at all.",
    True: "A word is **used more** when it takes a larger share of one side, whatever it means "
    "there. Each dot is a word. It is *beyond chance* if random splits hardly ever give so clear a "
    "difference to any word at all.",
}


def show(found: Comparison, more: bool, open_word: Callable[[str], None]) -> None:
    compared, hide_names = found.compared, found.notes.hide_names
    if cautions := found.cautions:
        st.info(escaped.markdown(" ".join(cautions)), icon=":material/info:")
    if not (found.used_more if more else found.words):
        st.markdown(wording.summary(compared, more))
        return
    ranking, picture = st.columns([1, 3], gap="small")
    with ranking, st.container(height=HEIGHT, border=False, key=f"compare_list_{more}"):
        rows = _used_more(found) if more else _used_differently(found)
        clickable.show(f'<table class="ranking">{rows}</table>', "compare_ranking", open_word)
    with picture:
        draw = figures.more if more else figures.differently
        drawn = remembered(compared, f"dots_{more}", hide_names, lambda: draw(compared, hide_names))
        figure.show(drawn, "compare_dots", open_word)
    st.caption(f"{ABOUT[more]} {escaped.markdown(wording.sides(compared))}.")


def _used_differently(found: Comparison) -> str:
    listed = islice((word for word in found.words if not is_slur(word.word)), LISTED)
    rows = (
        f"<tr><td>{n}</td><td>{clickable.word_button(word.word)}</td><td>{word.size:.2f}</td>"
        f"<td>{_mark('beyond' if word.differs else '', figures.MARKED)}</td></tr>"
        for n, word in enumerate(listed, 1)
    )
    return f"<tr><th></th><th>Word</th><th>Difference</th><th>Chance</th></tr>{''.join(rows)}"


def _used_more(found: Comparison) -> str:
    """The two sides take turns, or the one with more words of its own would fill the list."""
    words = [word for word in found.used_more[: 10 * LISTED] if not is_slur(word.word)]
    sides = [[word for word in words if word.side == side][: LISTED // 2] for side in (0, 1)]
    heads = (
        f'<th style="color: {colour}" dir="auto">More in {escape(name)}</th>'
        for name, colour in zip(found.names, COLOURS, strict=False)
    )
    rows = []
    for n in range(max(map(len, sides))):
        cells = (
            clickable.word_button(side[n].word) + _mark("", "") * (not side[n].differs)
            if n < len(side)
            else ""
            for side in sides
        )
        rows.append(f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>")
    return f"<tr>{''.join(heads)}</tr>{''.join(rows)}"


def _mark(said: str, colour: str) -> str:
    return f'<b style="color: {colour}">{said}</b>' if said else " <small>within chance</small>"
