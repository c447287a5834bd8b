"""The parts of the Your text page: a text's themes, a search of it, and its preparation."""
