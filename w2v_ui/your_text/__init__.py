"""The parts of the Your text page: bringing a text in, and preparing it."""
