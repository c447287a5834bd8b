"""Experiments: what a setting really does, over several seeds and on unseen text."""

from w2v_ui import shell
from w2v_ui.experiments import compare, held_out, sweep
from w2v_ui.state.visitor import me
from w2v_ui.widgets.tab_bar import open_tab

shell.enter()

TABS = {"Sweep": sweep.show, "Compare": compare.show, "Overfitting": held_out.show}

with open_tab(TABS, "experiment") as title:
    for owner, slot in {"Sweep": sweep.SLOT, "Overfitting": held_out.SLOT}.items():
        if owner != title:
            me().jobs.stop(slot)
    TABS[title]()
