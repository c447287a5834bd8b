"""The player: a run as a moving map, with its loss and its cosines. assets/player/ draws it."""
