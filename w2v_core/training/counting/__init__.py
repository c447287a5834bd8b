"""Vectors from a table of counts: PPMI with an SVD, and GloVe."""
