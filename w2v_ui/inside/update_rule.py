"""The second step of one update as HTML, with every number needed to do it by hand."""

from collections.abc import Iterable, Sequence
from html import escape

from w2v_core.numerals import printed
from w2v_core.theory.update import Example, Update

NUMBER, ERROR = "+z.4f", "+z.3f"
V = '<span class="centre">v</span>'


def rule(update: Update) -> str:
    rate = f"{update.rate:g}"
    return (
        '<div class="inside"><p class="rule">'
        '<span>error = <span class="true">1 − σ(u·v)</span> if true, '
        '<span class="noise">0 − σ(u·v)</span> if negative</span><br>'
        f"<span>new u = u + {rate} × error × {V}</span> "
        f"<span>new {V} = {V} + {rate} × Σ error × u</span></p></div>"
    )


def first_numbers(words: Sequence[str], example: Example, update: Update) -> str:
    """The rule at work on each vector's first number. The others follow in the same way."""
    first = _change(update.v[0], update.v_after[0], NUMBER)
    rows = [_row(words[example.centre], "centre", "v", ["", first, ""])]
    for n, word in enumerate(example.contexts):
        cells = [
            printed(update.errors[n], ERROR),
            _change(update.u[n, 0], update.u_after[n, 0], NUMBER),
            _change(update.scores[n], update.scores_after[n], ERROR),
        ]
        rows.append(_row(words[word], "noise" if n else "true", "u", cells))
    heads = ["error", "first number → new", "score u·v → new"]
    return _table(heads, rows, "moves") + _worked(words, example, update)


def all_numbers(words: Sequence[str], example: Example, update: Update, moved: bool) -> str:
    names = [words[word] for word in (example.centre, *example.contexts)]
    roles = ["centre", "true", *["noise"] * len(example.negatives)]
    states = [("", [update.v, *update.u]), ("new ", [update.v_after, *update.u_after])]
    rows = [
        _row(name, role, when + ("u" if n else "v"), (printed(x, NUMBER) for x in vectors[n]))
        for n, (name, role) in enumerate(zip(names, roles, strict=True))
        for when, vectors in states[: 1 + moved]
    ]
    return _table(map(str, range(1, len(update.v) + 1)), rows, "vectors")


def _worked(words: Sequence[str], example: Example, update: Update) -> str:
    true, *negatives = example.contexts
    u, v, new = (printed(x, "z.4f") for x in (update.u[0, 0], update.v[0], update.u_after[0, 0]))
    sum_ = f"{u} + {update.rate:g} × {update.errors[0]:.3f} × {v} ≈ {new}"
    text = (
        "" if true in negatives else f'For <bdi class="true">{escape(words[true])}</bdi>: {sum_}.'
    )
    if len(set(example.contexts)) < len(example.contexts):
        text += " A word that is listed twice makes both moves, one after the other."
    return f'<div class="inside"><p class="worked">{text}</p></div>'


def _change(before: float, after: float, style: str) -> str:
    return f"{printed(before, style)} → {printed(after, style)}"


def _row(word: str, role: str, vector: str, cells: Iterable[str]) -> str:
    name = f'<th><bdi class="{role}">{escape(word)}</bdi> <small>{vector}</small></th>'
    return f"<tr>{name}{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>"


def _table(heads: Iterable[str], rows: Iterable[str], style: str) -> str:
    head = "".join(f"<th>{text}</th>" for text in ("", *heads))
    return (
        f'<div class="inside"><div class="wide"><table class="{style}">'
        f"<thead><tr>{head}</tr></thead>{''.join(rows)}</table></div></div>"
    )
