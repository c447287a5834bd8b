"""The player: a run as a moving map, with its loss and its cosines. assets/player/ draws it."""

from w2v_ui.player.live import show_player

__all__ = ["show_player"]
