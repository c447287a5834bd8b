"""Questions put to a set of vectors."""
