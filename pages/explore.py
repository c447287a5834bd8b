"""Explore: ask a trained model, or a file of vectors, what it knows, and take it away."""

from w2v_ui import shell
from w2v_ui.explore import source, tabs, typed

shell.enter()

subject = source.choose()
with typed.in_the_link(subject):
    if subject:
        tabs.show(subject)
