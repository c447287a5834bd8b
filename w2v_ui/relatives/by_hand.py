"""Step 1's text: what each table is, and one of its cells worked out by hand."""

from html import escape

import streamlit as st

from w2v_core.cosines import unit
from w2v_core.numerals import printed
from w2v_core.relatives.excerpt import DIRECTIONS, Excerpt
from w2v_core.settings import Resolved
from w2v_ui.widgets import choices, escaped

SMALL_PRODUCT = 0.04


def decimal(value: float) -> str:
    return printed(value, "z.2f")


def short_count(value: float) -> str:
    """
    >>> short_count(9_999), short_count(123_456), short_count(2_500_000)
    ('9999', '123k', '2.5M')
    """
    if value < 1e4:
        return f"{value:.0f}"
    return f"{value / 1e3:.0f}k" if value < 1e6 else f"{value / 1e6:.1f}M"


def _quoted(word: str) -> str:
    return f"“<bdi>{escape(word)}</bdi>”"


def _working(*lines: tuple[str, str]) -> None:
    rows = "".join(f"<tr><td>{words}</td><th>{number}</th></tr>" for words, number in lines)
    st.html(
        f"<table class='working'><caption>Click any cell to work it out</caption>{rows}</table>"
    )


def _onwards(label: str, stage: str) -> None:
    st.button(label, type="primary", on_click=choices.put, kwargs={"stage": stage})


def counts(found: Excerpt, settings: Resolved, size: int, row: int, column: int) -> None:
    word, context = _quoted(found.words[row]), _quoted(found.words[column])
    cell = found.cells[row][column]
    st.markdown(
        f"This is a corner of a table of {size:,} × {size:,} words, in which "
        f"{1 - found.filled:.1%} of the cells are 0. Counts have a flaw: common words meet "
        "everything, so a large count need not say much."
    )
    _working(
        (f"Times {word} has {context} within {settings.window} words", f"{cell.together:,.0f}"),
        (f"Times {word} has any word there: its whole row", f"{cell.row_total:,.0f}"),
    )
    _onwards("Compare each count with chance", "ppmi")


def ppmi(found: Excerpt, settings: Resolved, size: int, row: int, column: int) -> None:
    word, context = _quoted(found.words[row]), _quoted(found.words[column])
    cell = found.cells[row][column]
    smoothed = (
        "A word's share is its row's total over the whole table's. The counts model can first "
        "raise each total to a power, the smoothing, as word2vec does for its negatives. Here it "
        f"is {settings.smoothing:g}."
    )
    st.markdown(
        "**Pointwise mutual information (PMI)** asks how much more often two words meet than "
        "chance would have it. **PPMI** keeps only the positive answers.",
        help=smoothed,
    )
    share, expected = f"{cell.context_share:.4g}", f"{cell.expected:,.5g}"
    _working(
        (f"{word} meets {context}", f"{cell.together:,.0f}"),
        (f"{word} meets any word", f"{cell.row_total:,.0f}"),
        (_share_of(found, column, settings.smoothing), share),
        (f"Meetings by chance: {cell.row_total:,.0f} × {share}", expected),
        (
            f"PMI = ln({cell.together:,.0f} ÷ {expected})",
            decimal(cell.pmi) if cell.together else "−∞",
        ),
        ("PPMI = max(PMI, 0)", decimal(cell.ppmi)),
    )
    _onwards("Squeeze the rows into vectors", "svd")


def _share_of(found: Excerpt, column: int, smoothing: float) -> str:
    context, own = _quoted(found.words[column]), found.cells[column][column]
    if smoothing != 1 or not own.row_total:
        return f"The smoothed share of {context} in all meetings"
    meetings = own.row_total / own.context_share
    return f"Share of {context} in all meetings: {own.row_total:,.0f} ÷ {meetings:,.0f}"


def svd(found: Excerpt, settings: Resolved, size: int, row: int, column: int) -> None:
    st.markdown(
        f"**Singular value decomposition (SVD)** squeezes each row of {size:,} numbers into "
        f"{settings.dim}, which keep {found.explained:.0%} of the table. Each is a weighted sum of "
        "the row, with the same weights for every word."
        + f" The first {DIRECTIONS} are shown."
        * (settings.dim > DIRECTIONS)
    )
    total, terms = float(found.vectors[row, column]), found.terms[row][column]
    # In a large table the sum is of thousands of tiny products.
    digits = 2 if terms and abs(terms[0].ppmi * terms[0].weight) > SMALL_PRODUCT else 4
    lines = [
        (
            f"PPMI with {_quoted(context)} × its weight: "
            f"{ppmi:.2f} × {printed(weight, f'z.{digits + 1}f')}",
            round(ppmi * weight, digits),
        )
        for context, ppmi, weight in terms
    ]
    rest = round(total, digits) - sum(product for _, product in lines)
    lines.append((f"The other {size - len(terms):,} products", rest))
    lines.append((f"Number {column + 1} of {_quoted(found.words[row])}", total))
    _working(*((words, printed(number, f"z.{digits}f")) for words, number in lines))
    if len(found.words) > 1:
        first, second = map(escaped.markdown, found.words[:2])
        met, (a, b) = found.cells[0][1].together, unit(found.vectors[:2])
        st.markdown(
            f"“{first}” and “{second}” {'keep the same company' if met else 'never meet'}, "
            f"{'and' if met else 'yet'} their vectors have a cosine of **{decimal(a @ b)}**."
        )


STAGES = {"counts": counts, "ppmi": ppmi, "svd": svd}
