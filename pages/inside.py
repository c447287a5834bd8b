"""Inside: the algorithm opened up, one section at a time."""

from w2v_ui import shell
from w2v_ui.inside import SECTIONS, open_section
from w2v_ui.widgets.tab_bar import open_tab

shell.enter()

with open_tab(SECTIONS, "section") as title:
    open_section(title)
