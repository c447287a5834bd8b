"""The words that differ most, as a list and as dots, beside the control."""

from collections.abc import Callable, Iterator
from html import escape
from itertools import groupby, islice, zip_longest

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
    "difference to any word at all. A rare word needs a larger difference, so the words within "
    "chance are listed by how near they came.",
    True: "A word is **used more** when it takes a larger share of one side, whatever it means "
    "there. Each dot is a word. It is *beyond chance* if random splits hardly ever give so clear a "
    "difference to any word at all.",
}


def show(found: Comparison, more: bool, open_word: Callable[[str], None]) -> None:
    compared, hide_names = found.compared, found.notes.hide_names
    if cautions := found.cautions:
        with st.container(key="compare_cautions"):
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
    rows = ["<tr><th></th><th>Word</th><th>Difference</th></tr>"]
    for differs, alike in groupby(enumerate(listed, 1), lambda entry: entry[1].differs):
        rows.append(f'<tr><td colspan="3">{_mark(differs)}</td></tr>')
        look = f' style="color: {figures.MARKED}; font-weight: 600"' * differs
        rows += (
            f"<tr><td>{n}</td><td>{clickable.word_button(word.word)}</td>"
            f"<td{look}>{word.size:.2f}</td></tr>"
            for n, word in alike
        )
    return "".join(rows)


def _used_more(found: Comparison) -> str:
    """A column for each side, or the one with more words of its own would fill the list."""
    heads = (
        f'<th style="color: {colour}" dir="auto">More in {escape(name)}</th>'
        for name, colour in zip(found.names, COLOURS, strict=False)
    )
    rows = zip_longest(_more_in(found, 0), _more_in(found, 1), fillvalue="")
    cells = "".join(f"<tr><td>{first}</td><td>{second}</td></tr>" for first, second in rows)
    return f"<tr>{''.join(heads)}</tr>{cells}"


def _more_in(found: Comparison, side: int) -> Iterator[str]:
    words = (word for word in found.used_more if word.side == side and not is_slur(word.word))
    for differs, alike in groupby(islice(words, LISTED // 2), lambda word: word.differs):
        yield _mark(differs)
        yield from (clickable.word_button(word.word) for word in alike)


def _mark(differs: bool) -> str:
    if differs:
        return f'<small><b style="color: {figures.MARKED}">Beyond chance:</b></small>'
    return "<small>Within chance:</small>"
