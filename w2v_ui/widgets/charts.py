"""One look for every chart: colours, type size, a camera button and a text alternative."""

import textwrap
import tomllib
from typing import TYPE_CHECKING, Any

import streamlit as st

from w2v_ui.paths import ROOT
from w2v_ui.state.visitor import me
from w2v_ui.widgets import escaped

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

# The theme holds the colours, because the player reads them from there too.
_THEME = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))["theme"]
PALETTE: tuple[str, ...] = tuple(_THEME["chartCategoricalColors"])
BLUE, ORANGE, GREEN, PINK, RED = PALETTE[:5]
GREY = "#8b929c"
SAVED_WIDTH, SAVED_LEAST_HEIGHT = 900, 360


def colour(group: int) -> str:
    """The colour of a group; grey for a word that has none."""
    return GREY if group < 0 else PALETTE[group % len(PALETTE)]


def see_through(hex_colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(hex_colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def font_size() -> int:
    return 19 if me().view.large else 14


def show(figure: "Figure", alt: str, *, key: str, height: int = 360, **options: Any) -> Any:
    """Draw a still chart. `alt` says what it shows, for those who cannot see it."""
    font = {"size": font_size()}
    top = font_size() * 3 if figure.layout.title.text or figure.layout.annotations else 12
    figure.update_layout(
        height=height,
        font=font,
        colorway=PALETTE,
        legend={"font": font, "orientation": "h", "y": 1, "yanchor": "bottom", "x": 0},
        margin={"l": 8, "r": 8, "t": figure.layout.margin.t or top, "b": 8},
    )
    figure.update_xaxes(tickfont=font, title_font=font, automargin=True)
    figure.update_yaxes(tickfont=font, title_font=font, automargin=True)
    saved = _saved_layout(figure, alt, height)
    download = {"format": me().view.pictures, "filename": key, "scale": 2}
    download |= {side: saved[side] for side in ("width", "height")}
    figure.layout.meta = {"saved": {"layout": saved, "download": download}}
    config = {"displaylogo": False, "modeBarButtons": [["toImage", "resetScale2d"]]}
    return st.plotly_chart(figure, key=key, alt=alt, config=config, **options)


def _saved_layout(figure: "Figure", alt: str, height: int) -> dict[str, Any]:
    """Away from its page a chart needs a title and a key. assets/saved_charts.js adds them."""
    size = font_size()
    lines = [escaped.chart(line) for line in textwrap.wrap(alt, int(1.8 * SAVED_WIDTH / size))]
    if figure.layout.title.text:
        lines.insert(0, f"<b>{figure.layout.title.text}</b>")
    top = round(1.3 * size * (len(lines) + 3))
    font = {"size": size, "weight": "normal"}
    corner = {"x": 0.01, "xref": "container", "xanchor": "left", "yref": "container"}
    return {
        "width": SAVED_WIDTH,
        "height": top + max(height, SAVED_LEAST_HEIGHT),
        "margin": {"l": 20, "r": 20, "t": top, "b": 20},
        "title": {"text": "<br>".join(lines), "font": font, "y": 0.94, "yanchor": "top", **corner},
        "showlegend": any(trace.name for trace in figure.data),
        "legend": {"font": font, "orientation": "h", "y": 0, "yanchor": "bottom", **corner},
    }
