"""The parts of the Playground page, apart from the player."""
