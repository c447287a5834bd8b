"""Relatives: what came before word2vec and after it, in four steps."""

from w2v_ui import shell
from w2v_ui.relatives import STEPS, open_step
from w2v_ui.widgets.tab_bar import open_tab

shell.enter()

with open_tab(STEPS, "chapter") as title:
    open_step(title)
