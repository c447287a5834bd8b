"""The written half of one update, as HTML: the sentence, the scores and the two tables."""

from collections.abc import Mapping, Sequence
from html import escape

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.numerals import printed
from w2v_core.theory.update import Example, Update

MARGIN = 5  # words shown beyond each end of the window
LONGEST_SKIP = 3  # a longer run of subsampled words is shortened
MOST_CELLS = 48


def sentence(words: Sequence[str], example: Example) -> str:
    inside = sorted([example.middle, *example.window.tolist()])
    first, last = inside[0], inside[-1] + 1
    roles = {example.middle: "centre", example.partner: "true"}

    def stretch(start: int, stop: int) -> str:
        shown, skipped = [], 0
        for place in range(max(start, 0), min(stop, len(example.sentence))):
            skipped = 0 if example.kept[place] else skipped + 1
            role = roles.get(place, "skipped" if skipped else "")
            if skipped <= LONGEST_SKIP:
                word = escape(words[example.sentence[place]])
                shown.append(f'<bdi class="{role}">{word}</bdi>')
            elif skipped == LONGEST_SKIP + 1:
                shown.append("…")
        return " ".join(shown)

    key = (
        '<b class="centre">centre word, with vector v</b> '
        '<b class="true">true context word, with vector u</b> '
        f'<span class="window">window: up to {example.radius} each side this time</span>'
    )
    if not example.kept[max(first - MARGIN, 0) : last + MARGIN].all():
        key += ' <span class="skipped">skipped by subsampling</span>'
    before = "…" if first > MARGIN else ""
    after = "…" if last + MARGIN < len(example.sentence) else ""
    return (
        f'<div class="inside"><p class="sentence">{before} {stretch(first - MARGIN, first)} '
        f'<span class="window">{stretch(first, last)}</span> '
        f'{stretch(last, last + MARGIN)} {after}</p><p class="key">{key}</p></div>'
    )


def scores(words: Sequence[str], example: Example, update: Update) -> str:
    """The formula, and a row for each of its terms."""
    # Rounding the running total, not each term, makes the printed terms add up to the printed loss.
    totals = np.cumsum(update.terms).round(3)
    terms, rows = np.diff(totals, prepend=0), []
    for n, word in enumerate(example.contexts):
        score, role = update.scores[n], "noise" if n else "true"
        what = "negative" if n else "true"
        if n and example.really_neighbours[n - 1]:
            what += ' <mark title="Pushed away all the same">really a neighbour</mark>'
        chance = f"σ({_signed(-score if n else score)}) = {update.sigmoids[n]:.2f}"
        rows.append(
            f'<tr><th><bdi class="{role}">{escape(words[word])}</bdi> <small>{what}</small></th>'
            f"<td>{_signed(score)}</td><td>{chance}</td><td>{terms[n]:.3f}</td></tr>"
        )
    true, *noise = (f"{term:.3f}" for term in terms)
    filled = f'<span class="true">{true}</span>'
    filled += "".join(f' + <span class="noise">{term}</span>' for term in noise)
    return (
        '<div class="inside"><div class="wide"><table class="scores"><thead><tr>'
        f"<th><bdi class='centre'>{escape(words[example.centre])}</bdi> is scored with</th>"
        "<th>score u·v<small>dot product</small></th>"
        "<th>sigmoid σ<small>chance of being right</small></th>"
        f"<th>−log σ<small>loss term</small></th></tr></thead>{''.join(rows)}</table></div>"
        '<p class="formula">loss = <span class="true">−log σ(u<sub>true</sub>·v)</span> '
        '<span class="noise">− Σ log σ(−u<sub>negative</sub>·v)</span><br>'
        f"= {filled} = <b>{totals[-1]:.3f}</b></p></div>"
    )


def changed_rows(example: Example, update: Update) -> dict[int, int]:
    """For each word whose u changed, its first place in `example.contexts`."""
    ids, places = np.unique(example.contexts, return_index=True)
    changed = (update.u_after != update.u).any(axis=1)
    return {int(i): int(place) for i, place in zip(ids, places, strict=True) if changed[place]}


def tables(words: Sequence[str], example: Example, update: Update) -> str:
    """Both tables from top to bottom, with the rows that changed lit up."""
    v_change, u_change = np.abs(update.v_after - update.v), np.abs(update.u_after - update.u)
    most = max(v_change.max(), u_change.max()) or 1
    centre = {example.centre: _row(words[example.centre], "centre", v_change / most)}
    context = {
        word: _row(words[word], "noise" if n else "true", u_change[n] / most)
        for word, n in changed_rows(example, update).items()
    }
    return (
        '<div class="inside"><div class="tables">'
        f"{_table('Centre table (v)', centre if v_change.any() else {}, len(words))}"
        f"{_table('Context table (u)', context, len(words))}</div>"
        '<p class="key">A row for each word. The stronger a cell\'s colour, the more that number '
        "changed.</p></div>"
    )


def _table(title: str, rows: Mapping[int, str], size: int) -> str:
    parts, last = [], -1
    for word in [*sorted(rows), size]:
        if same := word - last - 1:
            label = f"{same:,} rows unchanged" if same > size / 4 else ""
            parts.append(f'<div class="same" style="flex-grow:{same}"><small>{label}</small></div>')
        parts.append(rows.get(word, ""))
        last = word
    return f"<section><h6>{title}</h6><div>{''.join(parts)}</div></section>"


def _row(word: str, role: str, change: Floats) -> str:
    pieces = np.array_split(change, min(len(change), MOST_CELLS))
    cells = "".join(f'<i style="opacity:{np.sqrt(piece.max()):.2f}"></i>' for piece in pieces)
    return (
        f'<div class="row"><bdi class="{role}">{escape(word)}</bdi>'
        f'<span class="cells {role}">{cells}</span></div>'
    )


def _signed(number: float) -> str:
    return printed(number, "+.2f")
