"""The Compare view: how two sides of the text use their words."""

from w2v_ui.your_text.comparison.view import show
from w2v_ui.your_text.comparison.work import as_last_chosen

__all__ = ["as_last_chosen", "show"]
