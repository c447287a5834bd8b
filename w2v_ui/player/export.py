"""The player as one HTML file that needs no server and no network."""

import base64
import html
import json
from collections.abc import Mapping

import numpy as np

from w2v_core.corpus.typed_groups import typed_ids
from w2v_core.cosines import nearest, unit
from w2v_core.grouping import Grouping
from w2v_core.training.run import Run
from w2v_ui.player.component import FOLDER, STYLE, encode
from w2v_ui.player.details import NEIGHBOURS, heatmap
from w2v_ui.player.reel import Reel, usable
from w2v_ui.state.view import CURVES, View

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
:root {{ --st-font: system-ui; --st-primary-color: #1f7fc4;
  --st-text-color: #262730; --st-background-color: #ffffff; }}
@media (prefers-color-scheme: dark) {{
  :root {{ --st-text-color: #fafafa; --st-background-color: #0e1117; }} }}
body {{ margin: 0.75rem; font: 1rem system-ui; color: var(--st-text-color);
  background: var(--st-background-color); }}
h1 {{ margin: 0 0 0.5rem; font-size: 1.2rem; }}
{style}
</style>
<h1>{title}</h1>
<script type="importmap">{modules}</script>
<script type="module">
import player from "w2v/player.js";
player({{ parentElement: document.body, data: new TextEncoder().encode({data}) }});
</script>
</html>
"""


def animation_html(
    run: Run, view: View | None = None, groupings: Mapping[str, Grouping] | None = None
) -> str:
    """The run in PCA, as far as it has got. It holds the map's words, and none of the sentences."""
    view = usable(view or View(), run)
    groupings = run.corpus.groupings if groupings is None else groupings
    reel = Reel(run, view, added=typed_ids(groupings))
    reel.catch_up()
    data = reel.data(groupings) | {
        "state": "done" if reel.finished else "stopped",
        "view": {"projection": "pca", "axes": view.axes, "table": view.table, "word": ""}
        | view.values(CURVES),
        "heatmap": heatmap(reel, groupings),
        "offline": _all_neighbours(reel),
    }
    return PAGE.format(
        title=html.escape(str(data["title"])),
        style=STYLE,
        modules=json.dumps({"imports": _modules()}),
        data=json.dumps(encode(data)).replace("<", "\\u003c"),  # no word can end the script
    )


def _all_neighbours(reel: Reel) -> dict[str, object]:
    """With no server to ask, every map word's nearest map words go along, for every frame."""
    ids, cosines = [], []
    for frame in range(len(reel.frames)):
        directions = unit(reel.frames.rows(frame))
        ids.append(nearest(directions, NEIGHBOURS))
        cosines.append(np.einsum("wd,wnd->wn", directions, directions[ids[-1]]))
    return {
        "count": ids[0].shape[1],
        "neighbours": np.array(ids, np.int16),
        "cosines": np.rint(100 * np.array(cosines)).astype(np.int8),
        "whole": len(reel.frames.ids) == len(reel.run.corpus.words),
    }


def _modules() -> dict[str, str]:
    """Each module as a data: address. Those have no folder, so imports go by name."""
    modules = {}
    for path in FOLDER.glob("*.js"):
        source = path.read_bytes().replace(b'from "./', b'from "w2v/')
        encoded = base64.b64encode(source).decode()
        modules[f"w2v/{path.name}"] = f"data:text/javascript;base64,{encoded}"
    return modules
