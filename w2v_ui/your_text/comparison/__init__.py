"""The Compare view: how two sides of the text use their words."""

from w2v_ui.your_text.comparison.view import show

__all__ = ["show"]
