"""Explore: ask a trained model, or a file of vectors, what it knows, and take it away."""

from w2v_ui import shell
from w2v_ui.explore import source, tabs

shell.enter()

if subject := source.choose():
    tabs.show(subject)
