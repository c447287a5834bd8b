"""Documents to token ids, and the corpora that are built in."""
