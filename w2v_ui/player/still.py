"""A still map of words, drawn by the same code as the player's moving one."""

from collections.abc import Callable, Sequence

import numpy as np

from w2v_core.arrays import Floats, Ints
from w2v_core.grouping import NO_GROUP
from w2v_ui.player.component import last_request, mount
from w2v_ui.player.reel import groups
from w2v_ui.widgets.charts import PALETTE


def word_map(
    words: Sequence[str],
    points: Floats,
    grouping_labels: Ints | None = None,
    group_names: Sequence[str] = (),
    *,
    key: str,
    height: int = 420,
    shape_labels: Ints | None = None,
    shape_names: Sequence[str] = (),
    arrows: Sequence[tuple[int, int]] = (),
    lines: Sequence[tuple[int, int]] = (),
    highlight: Sequence[int] = (),
    faded: Sequence[int] = (),
    axes: tuple[str, str] | None = None,
    min_span: float = 0.0,
    title: str = "",
    description: str = "",
    legend: bool = True,
    labels: bool = True,
    errors: Floats | None = None,
    on_click: Callable[[str], None] | None = None,
    palette: Sequence[str] = (),
    on_region: Callable[[int], None] | None = None,
    picked_region: int = NO_GROUP,
) -> None:
    """Draw words at `points` (2-D or 3-D), with labels that never overlap.

    Everything is indexed by position in `words`, and earlier words get their labels first.
    `grouping_labels` sets colours and `shape_labels` shapes; NO_GROUP is grey. `arrows` and dashed
    `lines` join pairs of words. `axes` names x and y, draws them through zero and lets each take
    its own scale. The map zooms to fit, but to no less than `min_span`, so that words which have
    collapsed to a point look it. `description` is the text alternative. No text needs escaping.

    `errors` is the reach of each word's error bars along x and y. `on_click` gets a clicked word.
    With `on_region`, each group has a tinted region and a large name, which can be clicked.
    """
    data = {
        "words": list(words),
        "points": np.asarray(points, np.float32),
        "dimensions": np.shape(points)[1],
        "colours": None if grouping_labels is None else groups(grouping_labels, group_names),
        "shapes": None if shape_labels is None else groups(shape_labels, shape_names),
        "palette": list(palette or PALETTE),
        "regions": on_region is not None,
        "pickedGroup": picked_region,
        "arrows": np.asarray(arrows, int).tolist(),
        "lines": np.asarray(lines, int).tolist(),
        "highlight": np.asarray(highlight, int).tolist(),
        "faded": np.asarray(faded, int).tolist(),
        "axes": axes,
        "minSpan": min_span,
        "height": height,
        "title": title,
        "description": description or f"A map of {len(words)} words. Similar words lie close.",
        "legend": legend,
        "labels": labels,
        "errors": [] if errors is None else errors.tolist(),
        "clickable": on_click is not None,
    }

    def clicked() -> None:
        request = last_request(key)
        if on_click and request.get("word") in words:
            on_click(request["word"])
        elif on_region and request.get("group") in range(len(group_names)):
            on_region(request["group"])

    mount("still", data, key, clicked)
