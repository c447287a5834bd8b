"""The pictures that several tools share: ranked bars, colour strips and quotations."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from w2v_core.arrays import Floats
from w2v_core.measures.resampling import RESAMPLES
from w2v_core.numerals import printed
from w2v_core.reporting.quotations import cited, in_bold
from w2v_core.vectors import Match
from w2v_ui.player.component import last_request, mount
from w2v_ui.widgets import charts, escaped

LONGEST_LABEL, LONGEST_QUOTATION = 28, 1000


def label(word: str) -> str:
    return escaped.chart(word if len(word) <= LONGEST_LABEL else word[: LONGEST_LABEL - 1] + "…")


def word_rows(words: Sequence[str]) -> dict[str, Any]:
    """A y axis with a row for each word. By position, so that “1984” is not read as a number."""
    ticks = {"tickvals": list(range(len(words))), "ticktext": [label(word) for word in words]}
    return {**ticks, "range": [len(words) - 0.5, -0.5], "showgrid": False, "zeroline": False}


def height_for(rows: int, row: float = 2.3) -> int:
    """Room for the x axis, and for rows that are each `row` times the size of the type."""
    return 5 * charts.font_size() + rows * int(row * charts.font_size())


def bars(
    words: Sequence[str],
    series: Sequence[dict[str, Any]],
    limits: tuple[float, float],
    measure: str,
    hints: Sequence[str],
    *,
    key: str,
    title: str = "",
    on_click: Callable[[str], None] | None = None,
    columns: Mapping[str, Sequence[str]] | None = None,
    faded: Sequence[int] = (),
) -> None:
    """A row for each word. A series has `values`, `texts`, `colours` and perhaps a `name`.

    `title` heads the chart when it is saved. `columns` stand to the right of the bars, each above
    its name. `faded` lists rows.
    """
    data = {
        "name": key,
        "title": title or f"Words by {measure}",
        "words": list(words),
        "series": series,
        "columns": [{"name": name, "texts": texts} for name, texts in (columns or {}).items()],
        "faded": list(faded),
        "range": limits,
        "measure": measure,
        "hints": list(hints),
        "description": f"Bars of {measure}. " + "; ".join(hints),
        "clickable": on_click is not None,
    }

    def clicked() -> None:
        if on_click and (word := last_request(key).get("word", "")) in words:
            on_click(word)

    mount("bars", data, key, clicked)


def ranking(
    matches: Sequence[Match],
    measure: str,
    colours: Sequence[str],
    *,
    key: str,
    uses: Sequence[int] = (),
    held: Sequence[int | None] = (),
    **options: Any,
) -> None:
    """Cosines as bars, on a scale that always reaches 1, so that a weak match looks weak.

    Beside them stand each word's `uses` in the text, and in how many resamples it `held`.
    """
    cosines = [match.cosine for match in matches]
    texts = [printed(cosine) for cosine in cosines]
    words = [match.word for match in matches]
    columns = {
        "uses": [f"{count:,}" for count in uses],
        "holds": ["" if times is None else f"in {times} of {RESAMPLES}" for times in held],
    }
    columns = {name: cells for name, cells in columns.items() if cells}
    hints = [
        ", ".join(
            [f"{word}: {texts[n]}", *(f"{name} {c[n]}" for name, c in columns.items() if c[n])]
        )
        for n, word in enumerate(words)
    ]
    faded = [n for n, times in enumerate(held) if times is not None and times <= RESAMPLES / 2]
    series = [{"values": cosines, "texts": texts, "colours": list(colours)}]
    limits = (min([0, *cosines]), 1)
    bars(words, series, limits, measure, hints, key=key, columns=columns, faded=faded, **options)


def strips(names: Sequence[str], rows: Floats, *, key: str) -> None:
    """Each vector as a row of colours: blue above zero, red below."""
    # Late, since the tab that the page opens on does without it.
    import plotly.graph_objects as go

    reach = float(np.abs(rows).max()) or 1.0
    cells = go.Heatmap(
        z=rows,
        x0=1,
        zmin=-reach,
        zmax=reach,
        colorscale=[[0, "#b2381c"], [0.5, "#f4f4f4"], [1, "#14609c"]],
        ygap=4,
        colorbar={"thickness": 12, "tickfont": {"size": charts.font_size()}},
        hovertemplate="number %{x}: %{z:.3f}<extra></extra>",
    )
    across = {"title": "position in the vector", "dtick": 1 if rows.shape[1] <= 16 else None}
    figure = go.Figure(cells, {"xaxis": across, "yaxis": word_rows(names)})
    alt = f"The {rows.shape[1]} numbers of each of these, as colours: {', '.join(names)}."
    charts.show(figure, alt, key=key, height=height_for(len(names), 3.4 if len(names) < 9 else 2.3))


def quotation(sentence: str, marked: Sequence[str], source: str = "") -> str:
    """A sentence from the text as HTML, with some of its words in bold, over its source."""
    return in_bold(sentence[:LONGEST_QUOTATION], marked) + cited(source)


def card(content: str, colour: str) -> str:
    style = f"border-left:3px solid {colour};padding-left:.6rem;margin:0 0 .5rem"
    return f'<p dir="auto" style="{style};overflow-wrap:anywhere">{content}</p>'
